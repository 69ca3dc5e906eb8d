"""Odds, worked out in other processes so that the table never waits for them."""

import asyncio
import multiprocessing
from collections import Counter
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TYPE_CHECKING, Any

from sawbones.commands import FightStart
from sawbones.engine.command import Command
from sawbones.errors import Refused

if TYPE_CHECKING:
    from sawbones.odds import Scenario

MOST_WAITING = 3
HAVE_ODDS = ("hit", "attack", FightStart.words)


def _work_out(scenario: "Scenario", command: Command) -> dict[str, Any]:
    """Bars for the headline, and sentences for the rest."""
    from sawbones import odds
    from sawbones.odds.answers import percent

    if isinstance(command, FightStart):
        fight = odds.fight(scenario, surprised=command.surprised, quick=True)
        chances = {"party wins": fight.party_wins, "wipe-out": fight.wipe_out}
        chances["a death"], sentences = fight.any_death_if_abandoned, fight.sentences()
    else:
        hit = odds.before(scenario, command)
        chances, sentences = hit.chances, hit.sentences()[1:]
    return {"bars": [(name, p, percent(p)) for name, p in chances.items() if p], "sentences": sentences}


class Chances:
    """Fights and single hits each have a worker, so that a long fight never holds up a hit."""

    def __init__(self) -> None:
        self._workers: dict[bool, ProcessPoolExecutor] = {}
        self._waiting = Counter[tuple[int, bool]]()

    async def of(self, scenario: "Scenario", command: Command, role: int) -> dict[str, Any]:
        fight = isinstance(command, FightStart)
        if self._waiting[role, fight] >= MOST_WAITING:
            raise Refused("Still working out the last odds. Ask again in a moment.")
        if fight not in self._workers:
            from sawbones.odds.workers import follow_parent

            self._workers[fight] = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), follow_parent)
        self._waiting[role, fight] += 1
        try:
            return await asyncio.wrap_future(self._workers[fight].submit(_work_out, scenario, command))
        except BrokenExecutor:
            self._workers.pop(fight, None)
            raise Refused("The odds could not be worked out. Ask again.") from None
        finally:
            self._waiting[role, fight] -= 1

    def close(self) -> None:
        for worker in self._workers.values():
            # Python 3.14 has terminate_workers() for this. Without it, Ctrl-C would wait for a long fight.
            for process in list(worker._processes.values()):
                process.terminate()
            worker.shutdown(cancel_futures=True)
