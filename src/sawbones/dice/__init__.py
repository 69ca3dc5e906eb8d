"""Dice notation, and the seam through which every rule gets its dice."""

from sawbones.dice.notation import Notation, parse
from sawbones.dice.seam import Check, Dice, Roll, Rolled, Roller, RollTable, roll

__all__ = ["Check", "Dice", "Notation", "Roll", "RollTable", "Rolled", "Roller", "parse", "roll"]
