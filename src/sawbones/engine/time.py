"""Passing time: whatever falls due happens in order."""

from collections.abc import Collection, Sequence
from typing import Annotated

from sawbones import clock
from sawbones.engine import wording
from sawbones.engine.command import Command
from sawbones.engine.fields import Field
from sawbones.engine.play import AnyPlay
from sawbones.engine.rounds import end_fight
from sawbones.errors import Invalid, WouldKill
from sawbones.words import listed

Resting = Annotated[
    Sequence[str], Field("Who rests. By default, the whole living party.", positional=True, kind="character")
]


def pass_time(play: AnyPlay, minutes: int, sheltered: Collection[int] = ()) -> None:
    """Move the clock. The `sheltered` ids spend the time well, whatever the ruleset takes that to mean."""
    ruleset, end = play.ruleset, play.now + minutes
    if play.yes is not True:
        doomed = {c.name: at for c in play.present if (at := ruleset.dies_at(c)) is not None and at <= end}
        if doomed.keys() - set(play.yes or ()):
            deaths = listed(f"{name} would die {clock.when(at, play.now)}" for name, at in doomed.items())
            raise WouldKill(f"{deaths}.", list(doomed))
    end_fight(play)
    while play.now < end:
        dues = {c.id: due for c in play.present if (due := ruleset.due(c)) is not None and due <= end}
        stop = max(min(dues.values(), default=end), play.now)
        ruleset.elapse(play, stop, sheltered)
        play.set_table(now=stop)
        for key, due in dues.items():
            if due <= stop:
                play.put(ruleset.fall_due(play, play.characters[key]))


class Wait(Command):
    """Let time pass, awake."""

    duration: Annotated[
        str | None, Field("Such as 45m, 2h or 3d.", positional=True, kind="duration", check=clock.duration)
    ] = None
    until: Annotated[
        str | None, Field("The next time the clock shows this.", kind="HH:MM", check=clock.time_of_day)
    ] = None

    words = "wait"
    topic = "time"
    example = "45m"
    passes_time = True

    def apply(self, play: AnyPlay) -> None:
        if self.duration and not self.until:
            minutes = clock.duration(self.duration)
        elif self.until and not self.duration:
            minutes = (clock.time_of_day(self.until) - play.now) % clock.DAY or clock.DAY
        else:
            raise Invalid("Give either a length of time, such as 45m, or --until HH:MM.")
        pass_time(play, minutes)
        play.tell(wording.waited, minutes=minutes, until=play.now)
