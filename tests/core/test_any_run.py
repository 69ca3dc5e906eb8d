"""Any run of commands keeps the invariants, undo restores identical state, and reopening equals memory."""

import os
import tempfile
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

import sawbones
from sawbones import Invalid, Refused, chat, rulesets
from sawbones.engine.fields import read, slots
from sawbones.engine.settings import settings as plain_settings
from sawbones.engine.settings import written

RUNS = int(os.environ.get("SAWBONES_RUNS", 12))
CAST = ["Ada", "Bo", "Cy", "Rat --npc", "Spy --npc --hidden", "Wolf --bestiary"]
TEXTS = {
    "creature": ["Wolf"],
    "dice": ["1", "4", "d8", "2d6", "9", "d4-2", "d8,d6", "none"],
    "duration": ["10m", "1h", "20h", "9d", "40d", "never"],
    "HH:MM": ["06:00", "22:30"],
    "weapon": ["axe (d8, bulky)", "none"],
    "weapon-name": ["axe", "carbine", "mace"],
}


def value_for(slot, game, random):
    """Something that a GM might give for this field, going only by its declaration."""
    field, state = slot.field, game.state
    if slot.type is bool:
        return True
    if slot.choices:
        return random.choice(slot.choices)
    if slot.type is not str:
        return min(max(random.choice([0, 1, 1, 2, 3, 8, 12]), field.low), field.high)
    if field.kind == "character":
        return random.choice([c.name for c in state.characters if not c.npc] * 3 + ["Rat", "Spy", "Wolf"])
    if field.kind == "KEY=VALUE":
        key = random.choice(plain_settings(state.rules))
        return f"{key.name}={written(random.choice([False, value_for(key, game, random)]))}"
    if field.offers:
        return random.choice(field.offers(state.rules))
    return random.choice(TEXTS.get(field.kind, ["Ada", "Dot", "Eli", "water"]))


def command_for(game, random):
    ruleset = game.ruleset
    kind = random.choice([*ruleset.commands, *[ruleset.command("hit")] * 8])
    values = {}
    for slot in slots(kind).values():
        if slot.required or random.random() < (0.7 if slot.field.positional else 0.2):
            value = value_for(slot, game, random)
            values[slot.name] = [value] if slot.many else value
    return read(kind, values)


def grit_holds(who):
    assert (who["state"] == "critical") == (who["dies_in_minutes"] is not None)
    assert who["exhaustion"] >= 0
    if who["state"] != "dead":
        assert who["grit" if who["npc"] else "brawn"]["current"] > 0
        assert all(i["heals_in_minutes"] is None or i["heals_in_minutes"] > 0 for i in who["injuries"])


def boxes_holds(who):
    assert who["health"]["current"] > 0
    assert who["state"] != "defeated" or who["out_of_scene"]


class Table(RuleBasedStateMachine):
    def __init__(self, name, landed):
        super().__init__()
        self.holds, self.landed = {"grit": grit_holds, "boxes": boxes_holds}[name], landed
        self.folder = tempfile.TemporaryDirectory()
        self.path = f"{self.folder.name}/run.sawbones"
        self.game = game = sawbones.new(name, self.path, seed=1)
        # Power cuts are not the subject here, and waiting for the disk is most of a step's time.
        game.store.db.execute("PRAGMA synchronous = OFF")
        self.past, self.future = [game.state], []
        scores = game.ruleset.add.sample(game.ruleset).split(" ", 2)[2]
        for who in CAST:
            chat.reply(game, f"add {who} {scores}")
            self.past.append(game.state)

    def teardown(self):
        self.game.close()
        self.folder.cleanup()

    @rule(seed=st.integers(0, 2**32))
    def give_commands(self, seed):
        random, game = Random(f"{seed}:{self.game.version}"), self.game
        for _ in range(6):
            version = game.version
            try:
                entry = game.do(command_for(game, random), yes=random.random() < 0.3)
            except (Refused, Invalid):
                assert game.snapshot() == (version, self.past[-1])
                continue
            assert entry.events, f"`{entry.title}` tells nothing"
            assert game.state.table.now >= self.past[-1].table.now
            hidden = [c.name for c in game.state.characters if c.hidden and c.name in ("Spy", "Wolf")]
            assert not [name for name in hidden if f"{name} " in game.public(entry)]
            if entry.id:
                self.landed.add(entry.command)
                self.past, self.future = [*self.past, game.state], []
            self.everyone_is_sound()

    @rule(steps=st.integers(1, 4))
    def undo(self, steps):
        for _ in range(min(steps, len(self.past) - 1 - len(CAST))):
            self.game.undo()
            self.future.append(self.past.pop())
            assert self.game.state == self.past[-1]

    @rule(steps=st.integers(1, 4))
    def redo(self, steps):
        for _ in range(min(steps, len(self.future))):
            self.game.redo()
            self.past.append(self.future.pop())
            assert self.game.state == self.past[-1]
        assert (self.game.redoable() is None) == (not self.future)

    @invariant()
    def reopening_equals_memory(self):
        with sawbones.open(self.path) as again:
            assert again.state == self.game.state == self.past[-1]
            assert hash(again.state) == hash(self.past[-1])
            assert chat.reply(again, "show") == chat.reply(self.game, "show")

    def everyone_is_sound(self):
        game = self.game
        everyone = game.show()["characters"]
        assert len({who["name"].casefold() for who in everyone}) == len(everyone)
        for who, character in zip(everyone, game.state.characters, strict=True):
            assert who["state"] in game.ruleset.states
            assert who["state"] != "dead" or who["turn"] == "none"
            assert who["dies_in_minutes"] is None or who["dies_in_minutes"] > 0
            assert all(0 <= m.current <= m.max for m in game.ruleset.sheet(character, game.state).meters)
            self.holds(who)


@pytest.mark.parametrize("name", ["grit", "boxes"])
def test_any_run_of_commands_keeps_the_invariants(name):
    landed = set()
    run_state_machine_as_test(
        lambda: Table(name, landed), settings=settings(max_examples=RUNS, stateful_step_count=50)
    )
    assert len(landed) > 0.8 * len(rulesets.named(name).commands), "most commands were really carried out"
