"""The floor is iOS 15.5. biome.json and tsconfig.json catch most of what is newer, and this the rest."""

import re

import pytest

from tests.support.server import ROOT

# Each with an example, which shows that the pattern can match.
TOO_NEW = [
    ("css", r"\d(cq(w|h|i|b|min|max)|r?lh|rex|rch|cap)\b", "width: 1.5cqw"),
    ("css", r"@container|container-(type|name)", "@container (min-width: 9em)"),
    ("css", r"\b(color-mix|light-dark|round|mod|abs)\(", "color: color-mix(in srgb, red, blue)"),
    ("css", r"@media[^{]*[<>]", "@media (width < 30em) {"),
    ("css", r"(?m)^\s*&", "a {\n  &:hover {"),
    ("css", r"subgrid|overflow(-[xy])?: clip", "grid-template-columns: subgrid"),
    ("js", r"\(\?<[=!]", r"/(?<=\d)x/"),
    ("js", r"\buserActivation\b", "navigator.userActivation?.isActive"),
    ("js", r"\bstatic \{", "class Pad { static {"),
]


@pytest.mark.parametrize(("suffix", "pattern", "example"), TOO_NEW)
def test_no_file_uses_what_came_after_the_floor(suffix, pattern, example):
    assert re.search(pattern, example)
    files = (ROOT / "static").rglob(f"*.{suffix}")
    assert [file.name for file in files if re.search(pattern, file.read_text("utf-8"))] == []
