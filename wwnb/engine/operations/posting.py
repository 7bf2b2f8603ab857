"""What it is worth to have a unit in a hex, and so the best of those that it can reach."""

from collections.abc import Mapping
from functools import cached_property
from typing import Generic

from wwnb.engine.frames import P
from wwnb.engine.operations.aims import Aim
from wwnb.engine.operations.doctrine import FAR
from wwnb.engine.operations.situation import Line, Situation

_UNSUPPLIED = 0.7
_INERTIA = 0.02
_BEYOND = 0.6
"""For the danger of being cut off, in front of the line."""
_CROWD, _CROWDED_FROM = 0.03, 2
_LOST_IF_BEATEN = 0.75
"""The share of a hex's worth that goes with a defeat there."""
_OWN_OBJECTIVE = 1.0
_RINGS = 3


class Posting(Generic[P]):
    """One unit's view of the hexes."""

    def __init__(self, situation: Situation[P], unit: str, aim: Aim) -> None:
        doctrine, position = situation.doctrine, situation.position
        self.situation, self.unit, self.aim = situation, unit, aim
        self.here = position.hex.get(unit, "")
        self.force = doctrine.force(position, unit)
        self.size = max(0.2, self.force.defence)
        self.supplied = doctrine.supplied(position, unit)
        self._takes = -1 if doctrine.can_take(position, unit) else situation.held
        self._haste = aim.temper.haste * self.size / max(1, doctrine.pace(position, unit))
        self.leash = -1
        """Where it may go to attack. One that is to hold strikes only from its position."""
        if not aim.temper.forward:
            self._takes = situation.held
            self.leash = situation.held & (aim.way.rings[0] if aim.way else -1)

    @cached_property
    def _line(self) -> Line:
        return self.situation.line(self.aim.temper.forward)

    def _stake(self, hex_id: str) -> float:
        situation = self.situation
        stake, board = self._line.worth.get(hex_id, 0), situation.position.board
        if stake and (spacing := situation.doctrine.spacing) < 1:
            beside = (
                h for h in board.neighbours[hex_id] if h != self.here and h in self._line.worth
            )
            stake *= spacing if any(map(situation.defence, beside)) else 1
        if board.bit[hex_id] & self._takes:
            stake += self.prize(hex_id)
        return stake

    def prize(self, hex_id: str) -> float:
        stake = self.situation.stakes.get(hex_id, 0)
        return (
            max(stake, _OWN_OBJECTIVE) if hex_id == self.aim.hex else stake * self.aim.temper.greed
        )

    def worth(self, hex_id: str, shifts: Mapping[str, float] | None = None) -> float:
        """`shifts` are the divisions that are about to join or leave each stack."""
        situation, aim, own = self.situation, self.aim, self.force.defence
        others = situation.defence(hex_id) - own * (hex_id == self.here)
        others = round(others + (shifts.get(hex_id, 0) if shifts else 0), 6)
        risk = situation.risk(hex_id, others + own)
        before = situation.risk(hex_id, others) if others > 0 else 1 / _LOST_IF_BEATEN
        worth = self._stake(hex_id) * _LOST_IF_BEATEN * (before - risk)
        worth -= aim.temper.care * ((others + own) * risk - others * before)
        worth -= _CROWD * self.size * max(0, others + own - _CROWDED_FROM)
        if aim.way:
            worth -= self._haste * aim.way.cost.get(hex_id, FAR)
        bit = situation.position.board.bit[hex_id]
        if bit & self._line.beyond:
            exposure = situation.doctrine.line * min(1, situation.threat.get(hex_id, 0))
            worth -= aim.temper.care * exposure * self.size * _BEYOND
        if not bit & self.supplied:
            worth -= _UNSUPPLIED * self.size
        return worth + _INERTIA * (hex_id == self.here)

    def _worth_a_look(self, hexes: int) -> int:
        situation = self.situation
        found = hexes & (self._line.hexes | situation.at_stake)
        fed = hexes & self.supplied
        way = self.aim.way or situation.to_the_line
        for among, count in ((fed or hexes, _RINGS), (fed & ~situation.open, 1)):
            for ring in way.rings if way and among else ():
                if ring & among:
                    found |= ring & among
                    if not (count := count - 1):
                        break
        if self.here:
            found |= hexes & situation.doctrine.links.step(situation.position.board.bit[self.here])
        return found or hexes

    def best(self, hexes: int, may_stay: bool = True) -> str:
        found = self.situation.position.board.ids(self._worth_a_look(hexes))
        return max([self.here] * may_stay + found, key=self.worth)

    def leaves_a_gap(self, hex_id: str) -> bool:
        """Whether a step forward would open a line that nobody can close before the enemy moves."""
        situation, bit = self.situation, self.situation.position.board.bit
        if situation.doctrine.spacing < 1 or situation.defence(self.here) > self.force.defence:
            return False
        theirs = situation.land & ~situation.held & ~situation.position.occupied(situation.side)
        flanked = situation.doctrine.links.step(bit[self.here]) & theirs & ~bit[hex_id]
        return bool(flanked) and (hex_id not in situation.prizes or bool(situation.defence(hex_id)))

    def reason(self, hex_id: str) -> str:
        """The chief gain in going there."""
        situation, here, own = self.situation, self.here, self.force.defence
        bit, where = situation.position.board.bit, situation.doctrine.whereabouts(hex_id)
        if here and bit[hex_id] & self.supplied and not bit[here] & self.supplied:
            return "To get back into supply."
        there = situation.defence(hex_id)
        if hex_id in situation.stakes and bit[hex_id] & self._takes and not there:
            what = "objective" if hex_id in situation.prizes else "line of supply"
            return f"To {'guard' if bit[hex_id] & situation.held else 'take'} the {what} {where}."
        way = self.aim.way
        if way and way.cost.get(hex_id, FAR) < way.cost.get(here, FAR):
            return self.aim.why
        if hex_id in self._line.worth:
            return f"To {'strengthen' if there else 'hold'} the line {where}."
        if here and situation.risk(hex_id, there + own) < situation.risk(
            here, situation.defence(here)
        ):
            return "To draw back from a stronger enemy."
        return "To make room at the front."
