"""The examples in the README, the docs and each `--help` are run, so they cannot go stale.

A page runs top to bottom in an empty folder that holds a copy of `examples/`:

- `console`: each `$ sawbones ...` line is run, and must print the lines under it (stdout, then stderr).
  `...` matches anything. With no lines under it, it must succeed. `> FILE` works.
- `python`: executed, in one namespace for the page. A block with `>>>` is a doctest.
- A block that begins with a comment holding only a file name, or has `title="NAME"`, is written to that file.
"""

import doctest
import re
import shlex
import shutil
import textwrap
from pathlib import Path

import click
import pytest
from support import ROOT, cli

from sawbones import rulesets
from sawbones.cli.app import app
from sawbones.cli.session import Session
from sawbones.engine.fields import slots

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^( *)```(\w*)([^\n]*)\n(.*?)^\1```", re.MULTILINE | re.DOTALL)


def bring_examples():
    if (ROOT / "examples").is_dir():
        shutil.copytree(ROOT / "examples", "examples", dirs_exist_ok=True)


def matches(expected, printed):
    expected, printed = ("\n".join(map(str.rstrip, t.strip().splitlines())) for t in (expected, printed))
    # A line of dots may stand for no lines at all, so it takes its own line break with it.
    parts = re.split(r"^ *\.\.\.\n|\n *\.\.\.\Z|\.\.\.", expected, flags=re.MULTILINE)
    return re.fullmatch(".*?".join(map(re.escape, parts)), printed, re.DOTALL) is not None


def split(line):
    """The arguments of a `sawbones` line, and the file that its output goes to."""
    program, *words = shlex.split(line, comments=True)
    assert program == "sawbones", f"Only sawbones lines can be run. Put this in a `sh` block: {line}"
    return (words[:-2], words[-1]) if words[-2:-1] in ([">"], [">>"]) else (words, None)


def run_console(block, where):
    for step in re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        line, _, expected = step.partition("\n")
        words, target = split(line)
        ran = cli(words)
        if target:
            Path(target).write_bytes(ran.out.encode())
        printed = ran.err if target else ran.out + ran.err
        if not (matches(expected, printed) if expected.strip() else ran.status == 0):
            pytest.fail(f"{where}\n$ {line}\n--- the page says\n{expected}--- it printed\n{printed}", False)


def run_python(block, where, namespace):
    if ">>>" not in block:
        exec(compile(block, where, "exec"), namespace)
        return
    test, report = doctest.DocTestParser().get_doctest(block, namespace, where, None, 0), []
    doctest.DocTestRunner(optionflags=doctest.ELLIPSIS, verbose=False).run(
        test, out=report.append, clear_globs=False
    )
    namespace.update(test.globs)
    if report:
        pytest.fail("".join(report), False)


def run_page(text, name):
    namespace = {"__name__": "docs"}
    for fence in FENCE.finditer(text):
        language, info, block = fence[2], fence[3], textwrap.dedent(fence[4])
        where = f"{name}:{len(text[: fence.start()].splitlines()) + 1}"
        if file := re.search(r'title="([^"]+)"', info) or re.match(r"# ([\w./-]+\.\w+)\n", block):
            Path(file[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(file[1]).write_text(block, "utf-8")
        elif language == "console":
            run_console(block, where)
        elif language == "python":
            run_python(block, where, namespace)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page_run(page):
    bring_examples()
    run_page(page.read_text("utf-8"), page.name)


@pytest.mark.parametrize(
    "page",
    [
        "```console\n$ sawbones show\n```",
        "```console\n$ sawbones new a --rules grit\nMade b.sawbones...\n```",
        "```python\n>>> 1 + 1\n3\n```",
    ],
)
def test_a_wrong_example_is_caught(page):
    with pytest.raises(pytest.fail.Exception):
        run_page(page, "page")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_of_a_page_lead_to_files(page):
    targets = re.findall(r"\]\((?!\w+:)([^)#]+)[^)]*\)", FENCE.sub("", page.read_text("utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def leaves(group=app, words=()):
    context = click.Context(group, obj=Session())
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        # Where arguments come before the subcommand, as in `odds sweep`, the group is what gets typed.
        if isinstance(command, click.Group) and not any(
            isinstance(p, click.Argument) for p in command.params
        ):
            yield from leaves(command, (*words, name))
        else:
            yield " ".join((*words, name))


def test_every_command_is_on_the_commands_page():
    page = (ROOT / "docs/commands.md").read_text("utf-8")
    assert [words for words in leaves() if not re.search(rf"(`|sawbones ){words}\b", page)] == []


@pytest.mark.parametrize(
    "ruleset", [rulesets.named(name) for name in ("grit", "boxes")], ids=lambda r: r.name
)
def test_the_pages_give_each_ruleset_s_own_commands_with_options_that_exist(ruleset):
    page, library = ((ROOT / f"docs/{name}.md").read_text("utf-8") for name in ("commands", "library"))
    section = "".join(re.findall(rf"## Under (?:any ruleset|{ruleset.name})\n([^#]*(?:#\w[^#]*)*)", page))
    for command in ruleset.commands:
        usages = re.findall(rf"`{command.words}\b([^`]*)`", section)
        assert usages, f"`{command.words}` is not under {ruleset.name}"
        flags = {slot.flag for slot in slots(command).values()}
        assert set(re.findall(r"--([a-z-]+)", " ".join(usages))) <= flags
        assert f"`{command.__name__}`" in library


# Each stage follows the one before. An example has to work at one of them.
STAGES = {
    "grit": [
        [
            'add Ada --grit 6 --brawn 12 --agility 11 --mind 10 --weapon "carbine (d8, bulky)"',
            "add Bo --grit 5 --brawn 13 --agility 9 --mind 12",
            "add Bandit --npc --grit 5 --count 2",
            "add Wolf --bestiary --grit 4",
        ],
        [
            "fight start",
            "hide Bandit-1",
            "deprive Ada water",
            "hit Ada 9 --rolls 15,2,4,5,5",
            "hit Bo 1",
            "undo",
        ],
    ],
    "boxes": [
        [
            'add Bo --brawn 2 --will 1 --weapon "mace (2d6)"',
            "add Ada --brawn 1 --will 2",
            "add Rat --npc --health 4 --boxes 1",
            "add Bandit --npc --health 5 --count 2",
            "add Wolf --bestiary --health 4",
        ],
        ["fight start", "hide Bandit-1", 'hit Bo 99 --injury "cracked wrist"', "hit Rat 9"],
        ["hit Bo 99", "hit Bo 99", "hit Ada 1", "undo"],
    ],
}


@pytest.fixture(scope="module")
def stages(tmp_path_factory):
    """For each ruleset, a campaign file as it was when new and after each stage."""
    folder, files = tmp_path_factory.mktemp("stages"), {}
    for name, steps in STAGES.items():
        game = shlex.quote(str(folder / f"{name}.sawbones"))
        for lines in [[f"new {game} --rules {name} --seed 1"], *steps]:
            for line in lines:
                ran = cli(f"{line} -c {game}")
                assert ran.status == 0, ran.err
            files.setdefault(name, []).append((folder / f"{name}.sawbones").read_bytes())
    return files


def examples_work(words, campaigns, monkeypatch):
    home = Path.cwd()
    Path("game.sawbones").write_bytes(campaigns[0])
    lines = re.findall(r"^  (sawbones .*)", cli(f"{words} --help").out.partition("Example:")[2], re.MULTILINE)
    assert any(line.startswith(f"sawbones {words}") for line in lines), f"`{words} --help` has no example"
    for number, line in enumerate(lines):
        refusals = []
        for stage, campaign in enumerate(campaigns):
            (home / f"{number}-{stage}").mkdir()
            monkeypatch.chdir(home / f"{number}-{stage}")
            bring_examples()
            for file in Path("examples").rglob("*.*"):
                shutil.copy(file, ".")
            Path("game.sawbones").write_bytes(campaign)
            ran = cli(split(line)[0])
            if ran.status == 0:
                break
            refusals.append(ran.err)
        else:
            pytest.fail(f"$ {line}\n{''.join(refusals)}", False)


PLAYED = [(name, command.words) for name in STAGES for command in rulesets.named(name).commands]


@pytest.mark.parametrize(("ruleset", "words"), PLAYED)
def test_the_example_in_the_help_of_a_game_command_works(ruleset, words, stages, monkeypatch):
    examples_work(words, stages[ruleset], monkeypatch)


@pytest.mark.parametrize("words", [words for words in leaves() if words not in {w for _, w in PLAYED}])
def test_the_examples_in_the_help_of_any_other_command_work(words, stages, monkeypatch):
    if words == "serve":
        # It would run until stopped, so here its options are only read.
        monkeypatch.setattr(app.get_command(None, words), "callback", lambda **_: None)
    examples_work(words, stages["grit"][1:], monkeypatch)
