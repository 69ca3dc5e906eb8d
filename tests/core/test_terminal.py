"""On a real pseudo-terminal: questions, colour, wrapping, and Tab in each shell."""

import os
import pty
import re
import select
import shutil
import subprocess
import sys
import termios
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import click
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import cli

from sawbones.cli import layout

PATIENCE = 20
# Only a session's leader can take a terminal as its own, which Ctrl-C and a shell's line editor both need.
# Tests run as a background job would pass on that they ignore Ctrl-C.
LEADER = (
    "import os, signal, sys; os.login_tty(0); signal.signal(signal.SIGINT, signal.SIG_DFL); "
    "os.execvp(sys.argv[1], sys.argv[1:])"
)


class Screen:
    def __init__(self, process, master):
        self.process, self.master, self.seen, self._from = process, master, b"", 0

    def _read(self):
        assert select.select([self.master], [], [], PATIENCE)[0], self.seen
        with suppress(OSError):
            self.seen += (more := os.read(self.master, 65536))
            return more

    def wait_for(self, text):
        while (at := self.seen.find(text.encode(), self._from)) < 0:
            assert self._read(), self.seen
        self._from = at + len(text)

    def answer(self, question, keys):
        self.wait_for(question)
        os.write(self.master, keys.encode())

    def finish(self):
        while self._read():
            pass
        return self.process.wait(), self.seen.decode().replace("\r", "")


@contextmanager
def terminal(program, columns=200, **variables):
    master, slave = pty.openpty()
    termios.tcsetwinsize(slave, (24, columns))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    variables = os.environ | {"PATH": path, "HOME": os.getcwd(), "LC_ALL": "C.UTF-8"} | variables
    process = subprocess.Popen([sys.executable, "-Sc", LEADER, *program.split()], stdin=slave, env=variables)
    os.close(slave)
    try:
        yield Screen(process, master)
    finally:
        process.kill()
        process.wait()
        os.close(master)


def test_ask_names_each_die_after_the_story_so_far_and_tells_nothing_twice(game):
    with terminal("sawbones hit Ada d12 --ask") as screen:
        screen.answer("Damage, d12", "9\n")
        screen.wait_for("Brawn 9")
        screen.answer("Brawn check, d20", "15\n")
        screen.wait_for("15 against 9")
        assert cli("hit Bo 1").status == 0, "the file is not held while the GM looks for a die"
        screen.answer("Location, d6", "2\n")
        screen.answer("Severity, d6", "4\n")
        screen.answer("d10", "5\n")
        screen.answer("d10", "\n")
        status, text = screen.finish()
    assert (status, text.count("15 against 9"), "unless tended" in text) == (0, 1, True)
    rolls = game.log(limit=1)[0].rolls
    assert ([roll.face for roll in rolls[:5]], rolls[5].typed) == ([9, 15, 2, 4, 5], False)


@pytest.mark.parametrize("key", ["\x03", "\x04"], ids=["ctrl-c", "ctrl-d"])
def test_leaving_a_question_changes_nothing(game, key):
    with terminal("sawbones hit Ada 9 --ask") as screen:
        screen.wait_for("rolls it): ")
        # Python misses a signal that lands between its prompt and its read, a gap too short for a person.
        time.sleep(0.3)
        screen.answer("", key)
        status, text = screen.finish()
    assert (status, "nothing has changed" in text, game.version) == (1, True, 5)


@pytest.mark.parametrize(("keys", "status", "state"), [("y\n", 0, "dead"), ("\n", 1, "critical")])
def test_time_that_would_kill_asks_first_and_the_default_is_no(dying, keys, status, state):
    with terminal("sawbones wait 2h") as screen:
        screen.answer("Ada would die at 09:00", keys)
        assert screen.finish()[0] == status
    assert dying.show("Ada")["state"] == state


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_no_color_is_set(dying, no_color, coloured):
    with terminal("sawbones show", NO_COLOR=no_color) as screen:
        assert ("\x1b[" in screen.finish()[1]) == coloured


def test_a_narrow_terminal_gets_the_same_words_in_lines_that_fit(dying):
    with terminal("sawbones log", columns=50) as screen:
        text = click.unstyle(screen.finish()[1])
    assert max(map(len, text.splitlines())) <= 50 < max(map(len, cli("log").out.splitlines()))
    assert text.split() == cli("log").out.split()


@given(st.lists(st.text("ab侍[]", min_size=1, max_size=6), min_size=1, max_size=40), st.integers(30, 90))
def test_wrapping_keeps_every_word_and_the_width(words, columns):
    rows = list(layout.wrapped(click.style(" ".join(words), bold=True), columns))
    assert click.unstyle(" ".join(rows)).split() == words
    assert max(map(layout.width, rows)) <= columns


SHELLS = {
    "bash": ("bash --norc", ""),
    "zsh": ("zsh -f", "autoload compinit; compinit -D -u; "),
    "fish": ("fish --no-config", ""),
}
AWKWARD = {
    "ze": "Zed O'Hara",
    "Ku": "Kurt, the Elder",
    "Ev": "Eve $(touch ran) & `touch ran`!",
    "St": "Star *",
    "É": "Émile",
    '"Old J': 'Old Jo "$HOME"',
    "'Mad M": "Mad Mo's",
}


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_commands_options_and_awkward_names(game, shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    for name in AWKWARD.values():
        cli(["add", name, "--npc", "--grit", "5"])
    Path("tab").write_text(cli(f"completion {shell}").out)
    program, setup = SHELLS[shell]
    lines = [f"hit {start}\t 1" for start in AWKWARD] + ["att\tAda Bandit-1 --wi\tcar\t--rolls 3"]
    with terminal(program, TERM="xterm") as screen:
        screen.answer("", f"{setup}source ./tab; expr 7000 + 77\n")
        for line in lines:
            screen.answer("7077", f"sawbones {line}; expr 7000 + 77\n")
        screen.wait_for("7077")
    grit = {name: game.show(name)["grit"]["current"] for name in [*AWKWARD.values(), "Bandit-1"]}
    assert grit == dict.fromkeys(AWKWARD.values(), 4) | {"Bandit-1": 54}, re.sub(
        rb"\x1b\[[\d;?]*.", b"", screen.seen
    )[-2500:]
    assert not Path("ran").exists()
