"""Plans: dated objectives and a posture for each army, for the computer to follow."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass

HISTORICAL = "historical"
"""The name of the plan that the armies really had."""
COMPUTER, HUMAN, RANDOM, PASSIVE, MARCHING = RESERVED = (
    "computer",
    "human",
    "random",
    "passive",
    "marching",
)
"""The kinds of player. Any other name is that of a plan, for the computer to follow."""

POSTURES = ("attack", "advance", "hold", "withdraw", "halt", "free")
ATTACK, ADVANCE, HOLD, WITHDRAW, HALT, FREE = POSTURES
"""attack    makes for its objectives, and attacks what bars the way even at poor odds
advance   makes for them, and attacks only at good odds
hold      stands on or before them, or where it is, and strikes back only at very good odds
withdraw  falls back on them, or on its supply, and does not attack
halt      neither moves nor attacks, unless a rule makes it
free      plays to win"""


@dataclass(frozen=True, slots=True)
class Directive:
    """What an army is to do, from a date until its next directive."""

    plan: str
    power: str
    army: str
    """Or a corps. Empty for all of the power's units that have no directive of their own."""
    since: datetime.date
    posture: str
    objectives: tuple[str, ...] = ()
    """Hexes, in the order in which it is to take them, or along the line that it is to hold."""
    provenance: str = "user"
    source: str = ""
    note: str = ""
    places: tuple[str, ...] = ()
    """The objectives as they were written. A hex may be better known for another place."""


@dataclass(frozen=True, slots=True)
class Plans:
    directives: tuple[Directive, ...] = ()
    faults: tuple[str, ...] = ()
    """What is wrong in their file. The game opens all the same, but no plan can be followed."""

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(each.plan for each in self.directives))

    def in_force(self, plan: str, day: datetime.date) -> dict[tuple[str, str], Directive]:
        """By power and army. Each keeps to the historical plan until `plan` has a word for it."""
        found: dict[tuple[str, str], Directive] = {}
        for name in dict.fromkeys((HISTORICAL, plan)):
            given = (each for each in self.directives if each.plan == name and each.since <= day)
            found |= {(d.power, d.army): d for d in sorted(given, key=lambda each: each.since)}
        return found


def binding(
    given: Mapping[tuple[str, str], Directive], power: str, army: str, corps: str
) -> Directive | None:
    """Of those in force, a unit follows its corps's, or else its army's, or else its power's."""
    return next((given[power, name] for name in (corps, army, "") if (power, name) in given), None)
