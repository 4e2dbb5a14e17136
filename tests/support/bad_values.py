"""What a field might be given by mistake. `SEED=N` picks others, and `TRIES=N` more of them."""

import os

SEED = int(os.environ.get("SEED", "8"))
TRIES = int(os.environ.get("TRIES", "6"))
TEXTS = [
    *("", " ", "\0", "a\0b", "-1", "0", "9", "1.5", "1e400", "NaN", "²", "٣", "9" * 30, "9" * 5000),
    *(
        "0001-01-01",
        "9999-12-31",
        "2026-02-30",
        "%s %(name)s {0}",
        "<b>",
        "'; --",
        "../..",
        "\u202e",
        "😀" * 50,
    ),
    *("true", "all", "up:99", "remove-0", "00000000-0000-0000-0000-000000000000"),
]
VALUES = [
    *TEXTS,
    None,
    True,
    -1,
    0,
    99,
    1.5,
    10**30,
    -(10**30),
    [],
    [[]],
    [None],
    {},
    {"": {}},
    "\ud800",
]
