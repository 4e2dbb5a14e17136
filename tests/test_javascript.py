"""Runs the tests that are written in JavaScript. `node --test FILE` runs one by itself."""

import os
import re
import subprocess
import sys

import pytest

from tests.support.server import ROOT


@pytest.mark.parametrize(
    "file", sorted(ROOT.glob("tests/**/*.test.js")), ids=lambda file: file.name
)
def test_in_node(file):
    environment = os.environ | {"PYTHON": sys.executable}
    run = subprocess.run(
        ["node", "--test", "--test-force-exit", "--test-reporter=tap", file],
        env=environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == 0, run.stdout[-6000:] + run.stderr
    # Node counts a file with no tests in it as one that passed, under the file's name.
    passed = re.findall(r"(?m)^ok \d+ - (?!.*# SKIP)(.*)$", run.stdout)
    assert [name for name in passed if not name.endswith(file.name)], "no test ran"
