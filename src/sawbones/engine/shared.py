"""The commands that a ruleset gets by listing `*SHARED` among its own."""

from sawbones.engine.roster import Bring, Hide, Remove, Rename, Reveal
from sawbones.engine.rounds import FightEnd, FightNext, FightStart
from sawbones.engine.settings import Set
from sawbones.engine.time import Wait

SHARED = (FightStart, FightNext, FightEnd, Wait, Bring, Rename, Remove, Hide, Reveal, Set)
