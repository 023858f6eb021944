"""The examples in the docs run, page by page, in an empty folder.

    sh       each line is run; it must succeed, unless it ends in `# exits N`
    console  the same for lines after `$`, and the output must match, with `...` for any text
    pycon    a doctest
    rules    must parse
A block whose language is followed by a file name is saved under that name.
"""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from helpers import ROOT, posix_only, screen

import roughsrm

README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").rglob("*.md"))
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def words(text):
    """The text apart from its layout, which differs a little between versions of rich."""
    return re.sub("─+", "─", " ".join(text.split()))


def shell(run, line):
    command, _, status = line.partition("# exits ")
    program, *arguments = shlex.split(command)
    if program == "cat":
        return Path(*arguments).read_text("utf-8")
    assert program == "roughsrm"
    is_redirected = arguments[-2:-1] == [">"]
    result = run(*arguments[: -2 if is_redirected else None])
    assert result.status == int(status or 0), (line, result.err)
    if is_redirected:
        Path(arguments[-1]).write_text(result.out, "utf-8")
    return "" if is_redirected else result.out


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: str(page.relative_to(ROOT)))
def test_examples(run, write, page):
    names = {}
    for language, name, text in BLOCK.findall(page.read_text("utf-8")):
        if name:
            write(name, text)
        if language == "rules":
            assert roughsrm.loads(text).rules
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert not doctest.DocTestRunner().run(example, clear_globs=False).failed
            names = example.globs
        elif language == "sh" and page != README:
            for line in text.splitlines():
                shell(run, line)
        elif language == "console":
            for line, expected in re.findall(r"^\$ (.*)\n((?:[^$].*\n|\n)*)", text, re.MULTILINE):
                pattern = ".*".join(re.escape(words(part)) for part in expected.split("..."))
                output = shell(run, line)
                assert re.fullmatch(pattern, words(output)), output


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: str(page.relative_to(ROOT)))
def test_links_and_pointers_to_the_source(page):
    text = page.read_text("utf-8")
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            assert re.search(rf"(?im)^#+ {anchor.replace('-', ' ')}$", path.read_text("utf-8"))
    for pointer in re.findall(r"(?s)\*\*In the source:\*\*(.*?)(?:\n\n|$)", text):
        for names, target in re.findall(r"(?s)(.*?)\[.*?\]\((.*?)\)", pointer):
            source = (page.parent / target).read_text("utf-8")
            assert all(f"def {name}(" in source for name in re.findall(r"`(\w+)`", names))


def test_every_public_name_is_documented():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    assert [name for name in roughsrm.__all__ if not re.search(rf"\b{name}\b", text)] == []


@posix_only
def test_the_readme_shows_a_real_screen():
    [shown] = [text for kind, _, text in BLOCK.findall(README.read_text("utf-8")) if kind == "text"]
    command, expected = shown.split("\n", 1)
    real = screen(*command.split()[2:], TERM="dumb")
    assert words(real) == words(expected)


def test_ci_runs_the_readmes_test_command():
    blocks = [text for kind, _, text in BLOCK.findall(README.read_text("utf-8")) if kind == "sh"]
    assert blocks[1].splitlines()[-1] in (ROOT / ".ci/run").read_text().splitlines()
