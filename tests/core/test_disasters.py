"""Kills, crowds, full disks and damaged files. No acknowledged command is lost, and none is half applied.

`SAWBONES_STRESS=1000` runs them at full size. Writers are forked, so that their time goes on writing.
"""

import os
import resource
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
import traceback
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from random import Random

import pytest
from support import cli

import sawbones
from sawbones import Batch
from sawbones.rulesets import grit

SIZE = int(os.environ.get("SAWBONES_STRESS", 40))
FILE = "camp.sawbones"
NOBODY = 65534
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


@contextmanager
def forked(work):
    """Run `work(say)` in a child. Gives its process id, and a file of the lines that it says."""
    reader, writer = os.pipe()
    if not (pid := os.fork()):
        try:
            work(lambda text: os.write(writer, f"{text}\n".encode()))
        except BaseException:
            os.write(writer, traceback.format_exc().encode())
        finally:
            os._exit(0)
    os.close(writer)
    try:
        with open(reader) as said:
            yield pid, said
    finally:
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)


@pytest.fixture
def campaign():
    """Closed, since a connection must not cross a fork."""
    for line in ("new camp --rules grit --seed 1", "add Twin --npc --grit 999 --count 2"):
        assert cli(line).status == 0
    assert cli("add Ada --grit 6 --brawn 12 --agility 11 --mind 10").status == 0


def sound():
    with closing(sqlite3.connect(FILE)) as db:
        return db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def write_for_ever(say):
    """Each step gives both twins the same notes, several pages long, and names them in its title."""
    with sawbones.open(FILE) as game:
        say(game.version)
        for turn in count():
            mark = str(game.version)
            edits = tuple(grit.Edit(twin, notes=f"{mark} {'x' * 6000}") for twin in ("Twin-1", "Twin-2"))
            step = {2: game.undo, 3: game.redo, 4: game.undo}.get(turn % 5)
            say((step() if step else game.do(Batch(mark, edits))).id)


def test_a_writer_killed_at_any_moment_leaves_each_command_wholly_done_or_undone(campaign):
    random, mid_write, unacknowledged = Random(1), 0, 0
    for _ in range(SIZE):
        with forked(write_for_ever) as (pid, said):
            began = said.readline()
            time.sleep(random.uniform(0, 0.03))
            os.kill(pid, signal.SIGKILL)
            acknowledged = int([began, *said][-1])
        mid_write += os.path.exists(f"{FILE}-journal")
        with sawbones.open(FILE) as game:
            assert game.version in (acknowledged, acknowledged + 1)
            unacknowledged += game.version - acknowledged
            standing = game.undoable()
            notes = {game.find(twin).notes.partition(" ")[0] for twin in ("Twin-1", "Twin-2")}
            assert notes == {standing.title if standing.command == "batch" else ""}
    assert sound()
    assert mid_write, "no kill came in the middle of a write, so nothing was shown"
    print(
        f"{SIZE} kills over {acknowledged} steps: {mid_write} in mid-write, {unacknowledged} just after one"
    )


def test_parallel_commands_on_one_file_all_land(campaign):
    def write(say):
        for _ in range(SIZE // 4):
            ran = cli("wait 1m --json")
            say(ran.err or ran.json["id"])

    def crowd(writers):
        with forked(write) as (_, said):
            return (crowd(writers - 1) if writers > 1 else []) + said.read().splitlines()

    total = 8 * (SIZE // 4)
    assert sorted(map(int, crowd(8))) == list(range(3, 3 + total))
    with sawbones.open(FILE) as game:
        assert game.state.table.now == 8 * 60 + total
    assert sound()


def test_of_several_who_make_one_campaign_at_once_only_one_does():
    line = [sys.executable, "-m", "sawbones", "new", "camp", "--rules", "grit"]
    makers = [subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) for _ in range(4)]
    assert (sorted(maker.wait() for maker in makers), os.listdir()) == ([0, 1, 1, 1], [FILE])


def within(size, line):
    """The status and complaint of a command that may not make any file larger than `size`."""

    def work(say):
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        ran = cli(line)
        say(f"{ran.status} {ran.err}")

    with forked(work) as (_, said):
        return said.read().strip()


def test_a_full_disk_refuses_the_command_and_loses_nothing(campaign):
    random, outcomes = Random(1), set()
    for turn in range(SIZE):
        before = cli("show --json").json
        size = max(os.path.getsize(FILE) + random.randint(-45_000, 45_000), 0)
        notes = f"{turn} {'x' * 9000}"
        outcome, after = within(size, ["edit", "Ada", "--notes", notes]), cli("show --json").json
        if outcome == "0":
            assert (after["version"], after["characters"][2]["notes"]) == (before["version"] + 1, notes)
        else:
            assert (outcome[0], "full" in outcome, after) == ("1", True, before)
        outcomes.add(outcome[0])
    assert (outcomes, sound()) == ({"0", "1"}, True)


def test_a_full_disk_leaves_no_half_made_campaign():
    assert "full" in within(5000, "new camp --rules grit")
    assert os.listdir() == []


@pytest.mark.parametrize(
    ("file_mode", "folder_mode", "shown"), [(0o444, 0o777, 0), (0o666, 0o555, 0), (0o000, 0o777, 1)]
)
def test_a_campaign_that_may_not_be_written_can_still_be_read(campaign, file_mode, folder_mode, shown):
    def work(say):
        os.chdir(folder)
        if os.getuid() == 0:
            os.setuid(NOBODY)
        for ran in map(cli, ("show", "hit Ada 1", "undo")):
            say(f"{ran.status} {ran.err.strip()}")

    cli("hit Ada 1")
    # pytest's own folders are closed to other users.
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, FILE)
        copy.write_bytes(Path(FILE).read_bytes())
        copy.chmod(file_mode)
        os.chmod(folder, folder_mode)
        with forked(work) as (_, said):
            lines = said.read().splitlines()
        copy.chmod(0o600)
        assert copy.read_bytes() == Path(FILE).read_bytes()
    assert [int(line[0]) for line in lines] == [shown, 1, 1], lines
    assert all("read-only" in line or "permissions" in line for line in lines[1:])


def other_database():
    with closing(sqlite3.connect("other.db")) as db:
        db.execute("CREATE TABLE state (key, value)")
    return Path("other.db").read_bytes()


@pytest.mark.parametrize(
    "content", [bytes, lambda: b"Ada,6,12\n" * 99, lambda: Random(1).randbytes(9000), other_database]
)
def test_a_foreign_file_is_refused_and_left_as_it_was(content):
    Path(FILE).write_bytes(data := content())
    for ran in map(cli, ("show", "hit Ada 1", "undo")):
        assert (ran.status, ran.err) == (1, f"{FILE} is not a Sawbones campaign.\n")
    assert Path(FILE).read_bytes() == data


def test_a_journal_left_by_a_deleted_campaign_cannot_spoil_a_new_one():
    Path(f"{FILE}-journal").write_bytes(b"old pages")
    assert "earlier campaign" in cli("new camp --rules grit").err


@pytest.fixture(params=["grit", "boxes"])
def played(request):
    assert cli(f"demo camp --rules {request.param}").status == 0
    return Path(FILE).read_bytes()


def test_a_truncated_file_is_refused_and_left_as_it_was(played):
    random = Random(1)
    for length in [len(played) - 1, len(played) - 4096, *random.sample(range(len(played)), SIZE)]:
        Path(FILE).write_bytes(played[:length])
        for ran in map(cli, ("show", "wait 1m")):
            assert ran.status == 1, length
            assert "is damaged" in ran.err or "is not a Sawbones campaign" in ran.err
        assert Path(FILE).read_bytes() == played[:length]


def test_a_corrupted_file_is_read_or_refused_with_no_traceback(played):
    random, statuses = Random(1), set()
    used = [at for at, byte in enumerate(played) if byte]
    for _ in range(SIZE):
        data = bytearray(played)
        for at in random.sample(used, random.choice([1, 10, 60])):
            data[at] = random.choice([random.randrange(256), data[at] ^ 1 << random.randrange(7)])
        Path(FILE).write_bytes(data)
        for line in (
            "show",
            "show Bo --json",
            "log --all",
            "log Zed",
            "hit Bo 30",
            "undo",
            "undo",
            "wait 9d -y",
        ):
            ran = cli(line)
            assert bool(ran.status) == bool(ran.err)
            statuses.add(ran.status)
    assert statuses >= {0, 1}
