"""Every way that Sawbones says no. Whichever is raised, nothing has changed."""

from collections.abc import Sequence


class SawbonesError(Exception):
    """The base of all our errors. Its text is written for the user."""


class Invalid(SawbonesError):
    """A value that makes no sense in any game: broken dice notation, a negative score."""


class BadFile(SawbonesError):
    """A file that cannot be read or written, or whose content is wrong."""


class Refused(SawbonesError):
    """A well-formed command that the rules do not allow just now."""


class NameTrouble(Refused):
    """What was `typed` does not point at one character."""

    def __init__(self, message: str, typed: str = "") -> None:
        super().__init__(message)
        self.typed = typed


class UnknownName(NameTrouble):
    """No character has this name."""


class Ambiguous(NameTrouble):
    """A shortened name fits several characters."""


class Forbidden(Refused):
    """A player tried something that is the GM's, or another player's."""


class Stale(Refused):
    """An undo or redo was aimed at a campaign that has since moved on."""


class WouldKill(Refused):
    """Passing this much time lets someone die. Repeat with `yes` to go ahead."""

    def __init__(self, message: str, names: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.names = tuple(names)


class NeedDie(SawbonesError):
    """The command needs one more real die. Repeat it with that face added to its rolls."""

    story: tuple[str, ...] = ()
    """What has happened up to this die, as whoever gave the command may read it."""
    rolled: int = 0
    """The face to add instead, to leave this one die to the program."""

    def __init__(self, label: str, sides: int) -> None:
        super().__init__(f"{label}, d{sides}")
        self.label = label
        self.sides = sides
