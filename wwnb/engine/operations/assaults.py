"""Choosing attacks: before the march, to gather for them, and after it, to make them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple

from wwnb.engine.frames import P
from wwnb.engine.operations.doctrine import FAR, Prospect, Weigher
from wwnb.engine.operations.posting import Posting
from wwnb.engine.operations.situation import Situation

WORTH_WHILE = 0.05
_EACH_UNIT = 0.01
"""So that no more join than help."""
_GROUND = 0.5
"""The worth of a hex that brings the attackers nearer to their aim."""
_ENVELOPING = 0.06
"""For each hex round the target that a post brings under the attackers' guns."""


class Assault(NamedTuple):
    gain: float
    target: str
    posts: dict[str, str]
    """Each attacker's hex."""
    prospect: Prospect


class Assaults(Generic[P]):
    """`postings` are those of the units that are willing to attack."""

    def __init__(self, situation: Situation[P], postings: Mapping[str, Posting[P]]) -> None:
        self.situation, self.postings = situation, postings
        self._weighers: dict[str, Weigher] = {}

    def weighed(self, target: str, posts: dict[str, str]) -> Assault:
        """The strongest attacker's temper and aim speak for all."""
        situation = self.situation
        if target not in self._weighers:
            weigher = situation.doctrine.weigher(situation.position, situation.side, target)
            self._weighers[target] = weigher
        prospect = self._weighers[target](posts)
        leader = max(map(self.postings.__getitem__, posts), key=lambda each: each.force.attack)
        aim, prize = leader.aim, leader.prize(target)
        if aim.way and aim.temper.forward:
            nearer = aim.way.cost.get(target, FAR) < aim.way.cost.get(posts[leader.unit], FAR)
            prize += _GROUND * nearer
        thrift = (aim.temper.thrift or 1) * situation.thrift(
            situation.position.units[leader.unit].power
        )
        gain = prospect.inflicted - thrift * prospect.suffered + prospect.clears * prize
        return Assault(gain - _EACH_UNIT * len(posts), target, dict(posts), prospect)

    # From where the units stand

    def best(
        self, target: str, able: Sequence[str], permits: Callable[[Sequence[str]], bool]
    ) -> Assault | None:
        hexes = self.situation.position.hex
        teams = (team for team in self._teams(able) if permits(team))
        found = (self.weighed(target, {unit: hexes[unit] for unit in team}) for team in teams)
        return max(found, key=lambda each: each.gain, default=None)

    def _teams(self, able: Sequence[str]) -> Iterator[list[str]]:
        """Each stack by itself, and the strongest stacks together, a unit at a time."""
        stacks: dict[str, list[str]] = defaultdict(list)
        for unit in sorted(able, key=lambda unit: -self.postings[unit].force.attack):
            stacks[self.situation.position.hex[unit]].append(unit)
        ranked = sorted(stacks.values(), key=lambda stack: -self._strength(stack))
        units = [unit for stack in ranked for unit in stack]
        yield from (units[:count] for count in range(1, len(units) + 1))
        yield from ranked[1:]
        yield from ([stack[-1]] for stack in ranked if len(stack) > 1)

    def _strength(self, units: Sequence[str]) -> float:
        return sum(self.postings[unit].force.attack for unit in units)

    # Before they march

    def planned(self, hexes: Mapping[str, int]) -> list[Assault]:
        """The attacks that pay for what the line loses by gathering for them, the best first.

        `hexes` are those that each unit may end its move in.
        """
        situation = self.situation
        board, step = situation.position.board, situation.doctrine.links.step
        reach, near = {}, defaultdict(list)
        for unit, posting in self.postings.items():
            reach[unit] = hexes[unit] & posting.supplied & posting.leash
            for target in board.ids(step(reach[unit]) & situation.hostile):
                near[target].append(unit)
        shifts: dict[str, float] = defaultdict(float)
        arrivals: dict[str, int] = defaultdict(int)
        tried = (self._gathered(h, units, reach, shifts, arrivals) for h, units in near.items())
        chosen: list[Assault] = []
        for first in sorted(filter(None, tried), key=lambda each: -each.gain):
            free = [unit for unit in near[first.target] if unit in reach]
            found = self._gathered(first.target, free, reach, shifts, arrivals) if chosen else first
            if found:
                chosen.append(found)
                for unit, post in found.posts.items():
                    del reach[unit]
                    self._shift(unit, post, shifts, arrivals)
        return chosen

    def _shift(
        self, unit: str, post: str, shifts: dict[str, float], arrivals: dict[str, int]
    ) -> None:
        posting = self.postings[unit]
        shifts[posting.here] -= posting.force.defence
        shifts[post] += posting.force.defence
        arrivals[post] += post != posting.here

    def _gathered(
        self,
        target: str,
        units: Sequence[str],
        reach: Mapping[str, int],
        shifts: dict[str, float],
        arrivals: dict[str, int],
    ) -> Assault | None:
        situation, postings = self.situation, self.postings
        doctrine, position = situation.doctrine, situation.position
        defence = situation.enemy[target].defence
        if self._strength(units) < defence:
            return None
        board, shifts, arrivals = position.board, shifts.copy(), arrivals.copy()
        ring = doctrine.links.step(board.bit[target])
        room = {each: doctrine.room(position, each) for each in board.ids(ring)}

        def keenness(unit: str) -> tuple[bool, bool, float]:
            here, force = postings[unit].here, postings[unit].force
            alone = situation.defence(here) + shifts[here] < force.defence + 0.01
            return here not in room, alone, -force.attack

        posts: dict[str, str] = {}
        best, balance, strength = None, 0.0, 0.0
        for unit in sorted(units, key=keenness):
            posting = postings[unit]
            worth = {
                each: posting.worth(each, shifts)
                for each in board.ids(reach[unit] & ring)
                if each == posting.here or arrivals[each] < room[each]
            }
            if not worth:
                continue
            taken = board.mask(posts.values())
            exits = ring & ~taken & ~doctrine.links.step(taken) if posts else 0
            shut = {
                h: (doctrine.links.fill(board.bit[h], limit=1) & exits).bit_count() for h in worth
            }
            post = max(worth, key=lambda each: worth[each] + _ENVELOPING * shut[each])
            going = unit in situation.pickets
            change = 0 if going else worth[post] - posting.worth(posting.here, shifts)
            if change < -max(1.0, situation.stakes.get(target, 0)) / 2:
                continue
            posts[unit], balance = post, balance + min(0, change)
            self._shift(unit, post, shifts, arrivals)
            if (strength := strength + posting.force.attack) >= defence:
                found = self.weighed(target, posts)
                if found.gain + balance > (best.gain if best else WORTH_WHILE):
                    best = found._replace(gain=found.gain + balance)
                if found.prospect.clears > 0.95 and found.prospect.suffered < 0.1:
                    break
        return best
