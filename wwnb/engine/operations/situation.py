"""One side's picture of one front: where the enemy threatens, and where the line should run."""

from collections import defaultdict
from functools import cache, cached_property, partial
from typing import Generic, NamedTuple

from wwnb.engine.frames import P
from wwnb.engine.operations import barrier
from wwnb.engine.operations.doctrine import Bearings, Doctrine

_SCREENED = 0.25
"""What is left of a threat to a hex that lies behind the line."""
_THINNEST, _DENSEST = 0.8, 1.5
"""A hex of the line is valued as facing no fewer divisions, and no more."""
_MANNED, _OUT_OF_REACH = 0.95, 1.3
"""The cost of a hex in the line, against that of one that troops can march to."""
_OWN_GROUND, _NEW_GROUND, _TROOPS = 0.15, 0.12, 0.5
"""The worth of having a hex, or a division, behind the line."""
_AN_ARMY, _SCATTERED = 25, 0.3
"""Among so many stacks or more, the share that touch no other."""
_STAGE, _VITAL = 0.4, 5


class Line(NamedTuple):
    hexes: int
    beyond: int
    """The hexes that it leaves open to the enemy."""
    worth: dict[str, float]


class Situation(Generic[P]):
    """It holds while the enemy stands still. The side's own stacks are read as they move."""

    def __init__(self, doctrine: Doctrine[P], position: P, side: str, front: int) -> None:
        self.doctrine, self.position, self.side = doctrine, position, side
        board, links = position.board, doctrine.links
        self.land = doctrine.land(position) & front
        self.hostile = doctrine.hostile(position, side) & front
        self.held = doctrine.held(position, side) & self.land & ~self.hostile
        self.enemy = {each: doctrine.seen(position, side, each) for each in board.ids(self.hostile)}
        self._stacks: dict[tuple[str, ...], float] = {}
        self._cover: dict[str, float] = {}
        self.ours = board.mask(filter(self.defence, board.ids(position.occupied(side) & front)))
        self.mobile = board.mask(each for each, force in self.enemy.items() if force.attack)
        self.open = links.step(links.fill(self.mobile, self.land & ~self.ours, doctrine.reach))
        """The hexes that the enemy could attack in his next move."""
        self.prizes = {
            each: worth
            for each, worth in doctrine.prizes(position, side).items()
            if board.bit[each] & self.land
        }
        self.threat: dict[str, float] = defaultdict(float)
        for hex_id, force in self.enemy.items():
            for there, share in doctrine.around(hex_id) if force.attack else ():
                self.threat[there] += share * force.attack
        for hex_id in board.ids(board.mask(self.threat) & ~self.open):
            self.threat[hex_id] *= _SCREENED
        self._lines: dict[bool, Line] = {}
        self.thrift = cache(partial(doctrine.thrift, position))
        self._ruled_out = 0
        self.pickets: dict[str, str] = {}
        """The units that are to man the line, each with its hex."""

    def defence(self, hex_id: str) -> float:
        """Of the side's own stack."""
        position = self.position
        stack = position.at.get(hex_id)
        if not stack:
            return 0
        if stack not in self._stacks:
            own = (unit for unit in stack if position.side(unit) == self.side)
            self._stacks[stack] = sum(self.doctrine.force(position, u).defence for u in own)
        return self._stacks[stack]

    def risk(self, hex_id: str, defence: float) -> float:
        """Roughly, the chance that so many divisions would be beaten there: a half at 4 to 1."""
        threat = self.threat.get(hex_id)
        if not threat:
            return 0
        if hex_id not in self._cover:
            self._cover[hex_id] = self.doctrine.cover(self.position, self.side, hex_id)
        return threat**2 / (threat**2 + (4 * defence * self._cover[hex_id]) ** 2)

    @cached_property
    def is_fluid(self) -> bool:
        """Whether the enemy is so scattered that a line against him would be wasted.

        With zones of control a line costs little, and is always kept.
        """
        stacks = self.mobile.bit_count()
        if self.doctrine.spacing < 1 or stacks < _AN_ARMY:
            return False
        return (
            self.mobile & ~self.doctrine.links.step(self.hostile)
        ).bit_count() > _SCATTERED * stacks

    @cached_property
    def _nearer(self) -> int:
        """The ground that the side would reach first, being the one to move."""
        step, ours, theirs = self.doctrine.links.step, self.ours, self.hostile
        free = self.land & ~ours & ~theirs
        for _ in range(self.doctrine.reach + 1):
            near, far = step(ours) & free, step(theirs) & free
            ours, theirs, free = ours | near, theirs | far & ~near, free & ~(near | far)
        return ours

    def line(self, forward: bool) -> Line:
        """A `forward` line may run halfway to the enemy. The other keeps to the side's ground."""
        if forward not in self._lines:
            is_needed = self.mobile and not (forward and self.is_fluid)
            self._lines[forward] = self._draw(forward) if is_needed else Line(0, 0, {})
        return self._lines[forward]

    def rule_out(self, hexes: int) -> None:
        """Draw the line again, without some hexes."""
        self._ruled_out |= hexes
        self._lines = {}

    def _draw(self, forward: bool) -> Line:
        doctrine, board = self.doctrine, self.position.board
        within = doctrine.links.fill(self.mobile, self.land, doctrine.raid)
        claimed = within & (self.held | self._nearer * forward)
        costs: dict[str, float] = {}
        values: dict[str, float] = {}
        kinds = (
            (claimed & self.ours, _MANNED, _OWN_GROUND),
            (claimed & ~self.ours & self._nearer & self.held, 1, _OWN_GROUND),
            (claimed & ~self.ours & ~self.held, 1, _NEW_GROUND),
            (claimed & ~self._nearer, _OUT_OF_REACH, _OWN_GROUND),
        )
        for hexes, cost, value in kinds:
            costs |= dict.fromkeys(board.ids(hexes & ~self._ruled_out), cost * doctrine.spacing)
            values |= dict.fromkeys(board.ids(hexes), value)
        for hex_id in board.ids(claimed & self.ours):
            values[hex_id] += _TROOPS * self.defence(hex_id)
        for hex_id in values.keys() & self.prizes.keys():
            values[hex_id] += self.prizes[hex_id]
        hexes, beyond = barrier.cheapest(board, doctrine.pairs, self.mobile, within, costs, values)
        faced = dict.fromkeys(board.ids(hexes), 0.0)
        for hex_id, force in self.enemy.items():
            posts = [each for each in doctrine.around(hex_id) if each[0] in faced]
            whole = max(1.0, sum(share for _, share in posts))
            for post, share in posts:
                faced[post] += force.attack * share / whole
        least = _THINNEST * doctrine.spacing**2
        worth = {h: doctrine.line * min(_DENSEST, max(least, n)) for h, n in faced.items()}
        return Line(hexes, beyond, worth)

    @cached_property
    def raidable(self) -> int:
        """Where the enemy's fastest units could strike, once the line is manned."""
        doctrine, line = self.doctrine, self.line(True).hexes
        near = doctrine.links.fill(self.ours, self.land & ~self.hostile, doctrine.reach)
        troops = sum(map(self.defence, self.position.board.ids(self.ours)))
        barred = self.ours | line & near * (troops >= line.bit_count() * doctrine.spacing)
        return doctrine.links.step(
            doctrine.links.fill(self.mobile, self.land & ~barred, doctrine.raid)
        )

    @cached_property
    def _within_a_dash(self) -> int:
        return self.doctrine.links.fill(self.mobile, self.land, self.doctrine.raid + 2)

    def exposure(self, hex_id: str) -> float:
        """The danger to one of the side's hexes if it is left empty. No line is trusted with a
        place that is vital."""
        bit = self.position.board.bit[hex_id]
        if self.is_fluid and self.prizes.get(hex_id, 0) <= _VITAL:
            return 0
        if bit & self.raidable:
            return 0.8 if bit & self.open else 0.4
        return 0.2 if self.prizes.get(hex_id, 0) > _VITAL and bit & self._within_a_dash else 0

    @cached_property
    def stakes(self) -> dict[str, float]:
        """The worth of standing on each objective: all of it, unless it is safely held."""
        board, found = self.position.board, {}
        stages = self.doctrine.stages(self.position, self.side) & self.land
        for hex_id, worth in (dict.fromkeys(board.ids(stages), _STAGE) | self.prizes).items():
            if board.bit[hex_id] & self.held:
                worth *= self.exposure(hex_id)
            if worth:
                found[hex_id] = worth
        return found

    @cached_property
    def vital(self) -> list[str]:
        """The places that must not be left empty."""
        held = (h for h in self.stakes if self.position.board.bit[h] & self.held)
        return [each for each in held if self.prizes.get(each, 0) > _VITAL]

    @cached_property
    def at_stake(self) -> int:
        return self.position.board.mask(self.stakes)

    @cached_property
    def to_the_line(self) -> Bearings | None:
        line = self.line(True).hexes or self.hostile
        return self.doctrine.survey(line, self.land) if line else None
