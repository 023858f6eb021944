"""What several test files share."""

import itertools
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

import roughsrm

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the public tables are not here")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")

COMMAND = [sys.executable, "-m", "roughsrm"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT)}


def process(*arguments, env=None, **options):
    """Run the command line in a process of its own."""
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, env=ENVIRONMENT | (env or {}), **options)


def random_table(seed, rows=12, attributes=4, gaps=True):
    """A small text table. Most are inconsistent, and some have gaps or a single class."""
    dice = random.Random(seed)
    names = [f"a{i}" for i in range(dice.randint(1, attributes))]
    domains = [
        ["p", "q", "r"][: dice.randint(1, 3)] + ["?"] * (gaps and dice.random() < 0.2)
        for _ in names
    ]
    classes = "xyz"[: dice.choice([1, 2, 2, 2, 3, 3])]
    body = [
        [*map(dice.choice, domains), dice.choice(classes)] for _ in range(dice.randint(2, rows))
    ]
    return roughsrm.make_table(body, [*names, "d"], use=names)


def made_table(rows, attributes, value, label, seed=0):
    """A table whose cells are `value(dice)` and whose classes are `label(cells, dice)`."""
    dice, body = random.Random(seed), []
    for _ in range(rows):
        cells = [value(dice) for _ in range(attributes)]
        body.append([*cells, str(label(cells, dice))])
    return roughsrm.make_table(body, [*(f"a{i}" for i in range(attributes)), "d"])


def flag(dice):
    return dice.choice(["no", "yes"])


def number(dice):
    return round(dice.random(), 3)


def subsets(items):
    items = list(items)
    return [frozenset(c) for k in range(len(items) + 1) for c in itertools.combinations(items, k)]


def accuracy(model, table):
    return 1 - model.errors(table) / len(table)


def damaged(text, dice, scraps):
    """`text` with a few pieces cut, swapped or inserted."""
    for _ in range(dice.randint(1, 3)):
        a, b, c = sorted(dice.randrange(len(text) + 1) for _ in range(3))
        text = dice.choice(
            [
                text[:a] + text[a + dice.randint(1, 8) :],
                text[:c],
                text[:a] + text[b:c] + text[a:b] + text[c:],
                text[:b] + dice.choice(scraps) + text[b:],
            ]
        )
    return text


def screen(*arguments, **env):
    """What a command writes to a terminal of 80 columns."""
    import pty

    ours, theirs = pty.openpty()
    env = ENVIRONMENT | {"COLUMNS": "80", "TERM": "xterm", "PYTHONIOENCODING": "utf-8"} | env
    with subprocess.Popen([*COMMAND, *arguments], stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        chunks = []
        try:
            while chunk := os.read(ours, 65536):
                chunks.append(chunk)
        except OSError:  # how Linux says that the other end has closed
            pass
    os.close(ours)
    return b"".join(chunks).decode()
