"""One side's picture of one front: where the enemy threatens, and where the line should run."""

from collections import defaultdict
from functools import cached_property
from typing import Generic

from wwnb.engine.frames import P
from wwnb.engine.operations.doctrine import Bearings, Doctrine

_SCREENED = 0.25
"""What is left of a threat to a hex that lies behind the line."""
_DENSEST = 1.5
"""A hex of the line is worth no more for facing more divisions than this."""
_STAGE = 0.4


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
        rings = links.rings(self.mobile, self.land & ~self.ours, doctrine.raid)
        self.open = links.step(sum(rings[: doctrine.reach + 1]))
        """The hexes that the enemy could attack in his next move."""
        self.raidable = links.step(sum(rings))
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
        self._lines: dict[bool, tuple[int, dict[str, float]]] = {}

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
    def _claims(self) -> tuple[int, int]:
        """The ground that each side would reach first. Its holder wins a tie."""
        step, ours, theirs = self.doctrine.links.step, self.ours, self.hostile
        free = self.land & ~ours & ~theirs
        for _ in range(self.doctrine.reach + 2):
            near, far = step(ours) & free, step(theirs) & free
            near &= ~far | self.held
            ours, theirs, free = ours | near, theirs | far & ~near, free & ~(near | far)
        return ours, theirs

    def line(self, forward: bool) -> tuple[int, dict[str, float]]:
        """The hexes that bar the enemy's way, and the worth of each.

        A `forward` line runs halfway to the enemy. The other keeps to the side's own ground.
        """
        if forward not in self._lines:
            doctrine, board = self.doctrine, self.position.board
            ours, theirs = self._claims
            if not forward:
                ours, theirs = ours & self.held, theirs | ours & ~self.held
            hexes = ours & doctrine.links.step(theirs)
            faced = dict.fromkeys(board.ids(hexes), 0.0)
            for hex_id, force in self.enemy.items():
                posts = [each for each in doctrine.around(hex_id) if each[0] in faced]
                whole = max(1.0, sum(share for _, share in posts))
                for post, share in posts:
                    faced[post] += force.attack * share / whole
            worth = {h: doctrine.line * min(_DENSEST, n) for h, n in faced.items() if n}
            self._lines[forward] = board.mask(worth), worth
        return self._lines[forward]

    @cached_property
    def stakes(self) -> dict[str, float]:
        """The worth of standing on each objective: all of it, unless it is safely held."""
        board, found = self.position.board, {}
        stages = self.doctrine.stages(self.position, self.side) & self.land
        for hex_id, worth in (dict.fromkeys(board.ids(stages), _STAGE) | self.prizes).items():
            bit = board.bit[hex_id]
            if bit & self.held:
                worth *= 0.8 if bit & self.open else 0.4 if bit & self.raidable else 0
            if worth:
                found[hex_id] = worth
        return found

    @cached_property
    def at_stake(self) -> int:
        return self.position.board.mask(self.stakes)

    @cached_property
    def to_the_line(self) -> Bearings | None:
        line = self.line(True)[0] or self.hostile
        return self.doctrine.survey(line, self.land) if line else None
