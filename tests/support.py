"""Ways to play, shared by all tests."""

import io
import json
import shlex
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from sawbones import cli as command_line
from sawbones.cli import grammar

ROOT = Path(__file__).parent.parent


def play(game, line, **options):
    """One typed command through the library. A die that `--rolls` does not give raises NeedDie."""
    command, rolls, yes = grammar.parse(game.ruleset, shlex.split(line))
    return game.do(command, **{"rolls": rolls, "yes": yes, "ask": True} | options)


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


def cli(line, stdin=""):
    """Run `sawbones LINE` in this process, with no terminal."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="", write_through=True) for _ in range(2))
    typed = io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8")
    with redirect_stdout(out), redirect_stderr(err), mock.patch.object(sys, "stdin", typed):
        status = command_line.run(shlex.split(line) if isinstance(line, str) else line)
    return Ran(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())
