"""Path search on sets of hexes held as the bits of an int.

Links are grouped by how far apart their two ends are numbered, so that one shift moves a whole set
along every link of a group. That is fast on grids, which have few groups. The links of an irregular
graph that fall outside its largest groups are followed one hex at a time.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from wwnb.engine.board import Board, Hexside

_MOST_GROUPS = 16


class Links:
    """One-way links between hexes, given as pairs of hex numbers."""

    def __init__(self, pairs: Iterable[tuple[int, int]]) -> None:
        self.pairs = tuple(pairs)
        groups: dict[int, list[int]] = defaultdict(list)
        for start, end in self.pairs:
            groups[end - start].append(start)
        gaps = sorted(groups, key=lambda gap: -len(groups[gap]))
        starts = {gap: _packed(groups[gap]) for gap in gaps[:_MOST_GROUPS]}
        self._odd: dict[int, list[int]] = defaultdict(list)
        for gap in gaps[_MOST_GROUPS:]:
            for start in groups[gap]:
                self._odd[start].append(start + gap)
        self._odd_starts = _packed(list(self._odd)) if self._odd else 0
        self._onward: dict[int, int] = {}
        """From single hexes, as they are asked for. All of them would take quadratic memory."""
        self._up = [(mask, gap) for gap, mask in starts.items() if gap > 0]
        self._down = [(mask, -gap) for gap, mask in starts.items() if gap < 0]

    @classmethod
    def where(cls, board: Board, wanted: Callable[[Hexside, str], object]) -> "Links":
        """The crossings of a board that `wanted(hexside, direction)` accepts."""
        index = board.index
        return cls(
            (index[start], index[end])
            for start, around in board.neighbours.items()
            for end, side in around.items()
            if wanted(side, board.direction(start, end))
        )

    def __bool__(self) -> bool:
        return bool(self.pairs)

    @cached_property
    def reverse(self) -> "Links":
        return Links((end, start) for start, end in self.pairs)

    def step(self, hexes: int) -> int:
        """Every hex one link on from `hexes`."""
        number = hexes.bit_length() if hexes.bit_count() == 1 and hexes > 0 else 0
        if number and (known := self._onward.get(number)) is not None:
            return known
        found = 0
        for mask, gap in self._up:
            found |= (hexes & mask) << gap
        for mask, gap in self._down:
            found |= (hexes & mask) >> gap
        odd = self._odd_starts and hexes & self._odd_starts
        while odd:
            start = odd.bit_length() - 1
            odd ^= 1 << start
            for end in self._odd[start]:
                found |= 1 << end
        if number:
            self._onward[number] = found
        return found

    def rings(self, start: int, within: int = -1, limit: int = -1, until: int = 0) -> list[int]:
        """`start`, then the hexes first reached after one link, two links and so on.

        Only hexes `within` are entered. It ends after `limit` links, or on touching `until`.
        """
        found = [start]
        unseen = within & ~start
        while len(found) - 1 != limit and not found[-1] & until:
            ring = self.step(found[-1]) & unseen
            if not ring:
                break
            unseen ^= ring
            found.append(ring)
        return found

    def fill(self, start: int, within: int = -1, limit: int = -1) -> int:
        return union(self.rings(start, within, limit))

    def path(self, rings: Sequence[int], end: int) -> list[int]:
        """A path with one hex in each ring, to a hex of `end` in the last."""
        found = [lowest(rings[-1] & end)]
        for ring in reversed(rings[:-1]):
            found.append(lowest(self.reverse.step(found[-1]) & ring))
        return found[::-1]

    def shortest(self, start: int, goal: int, within: int = -1, limit: int = -1) -> list[int]:
        """A shortest path from `start` to `goal`, or an empty list."""
        rings = self.rings(start, within, limit, until=goal)
        return self.path(rings, goal) if rings[-1] & goal else []


class Costs:
    """Movement at whole-number costs: one for the hex entered, plus one for the side crossed.

    Leaving a hex of `sticky` costs one more.
    """

    def __init__(
        self, crossings: dict[int, Links], entries: dict[int, int], sticky: int = 0
    ) -> None:
        self._crossings = [(extra, crossings[extra]) for extra in sorted(crossings)]
        self._crossings = [(extra, links) for extra, links in self._crossings if links]
        self._entries = sorted((cost, hexes) for cost, hexes in entries.items() if hexes)
        self._sticky = sticky

    def step(self, hexes: int) -> int:
        return union([links.step(hexes) for _, links in self._crossings])

    def search(
        self, start: int, budget: int, within: int, stop: int = 0, first: int = -1, until: int = 0
    ) -> list[int]:
        """For each cost from 0 to `budget`, the hexes whose cheapest route costs that.

        Routes keep `within`, end on entering `stop`, and take their first step into `first`.
        The list ends early at the cost of the nearest hex of `until`.
        """
        if not (self._sticky or stop or until) and first == -1:
            return self._spread(start, budget, within)
        by_cost = [start] + [0] * budget
        unseen, sticky, entries = -1, self._sticky, self._entries
        room = budget - entries[0][0]
        for spent in range(budget + 1):
            here = by_cost[spent] = by_cost[spent] & unseen
            if not here:
                continue
            if here & until:
                return by_cost[: spent + 1]
            unseen ^= here
            if spent and stop:
                here &= ~stop
            allowed, slow = within if spent else within & first, here & sticky
            for hexes, paid in ((here ^ slow, spent), (slow, spent + 1)):
                for extra, links in self._crossings if hexes else ():
                    if paid + extra > room:
                        break
                    onward = links.step(hexes) & allowed
                    for cost, entered in entries:
                        if paid + extra + cost > budget:
                            break
                        by_cost[paid + extra + cost] |= onward & entered
        return by_cost

    def _spread(self, start: int, budget: int, within: int) -> list[int]:
        """`search` where only the ground matters. It saves about 5% of a whole random war."""
        by_cost = [start] + [0] * budget
        seen, room = 0, budget - self._entries[0][0]
        for spent in range(budget + 1):
            here = by_cost[spent]
            if not here:
                continue
            here = by_cost[spent] = here ^ here & seen
            seen |= here
            for extra, links in self._crossings:
                paid = spent + extra
                if paid > room:
                    break
                onward = links.step(here) & within
                for cost, entered in self._entries:
                    if paid + cost > budget:
                        break
                    by_cost[paid + cost] |= onward & entered
        return by_cost

    def route(self, by_cost: Sequence[int], end: int, stop: int = 0, first: int = -1) -> list[int]:
        """The hexes entered on a cheapest route to `end`, from the result of `search`."""
        found = []
        spent = next(cost for cost, hexes in enumerate(by_cost) if hexes & end)
        while spent:
            found.append(end)
            entry = next(cost for cost, hexes in self._entries if hexes & end)
            end, spent = next(self._origins(by_cost, end, spent - entry, stop, first))
        return found[::-1]

    def _origins(
        self, by_cost: Sequence[int], end: int, spent: int, stop: int, first: int
    ) -> Iterator[tuple[int, int]]:
        """The hexes from which the edge of `end` is reached at a cost, each with its own cost."""
        for extra, links in self._crossings:
            around = links.reverse.step(end)
            if not (self._sticky or stop) and first == -1:
                if spent >= extra and (origins := around & by_cost[spent - extra]):
                    yield lowest(origins), spent - extra
                continue
            for before, left in ((spent - extra, ~self._sticky), (spent - extra - 1, self._sticky)):
                if before > 0 or (before == 0 and end & first):
                    origins = around & by_cost[before] & left & (~stop if before else -1)
                    if origins:
                        yield lowest(origins), before


def _packed(numbers: list[int]) -> int:
    packed = bytearray(max(numbers) // 8 + 1)
    for number in numbers:
        packed[number >> 3] |= 1 << (number & 7)
    return int.from_bytes(packed, "little")


def union(sets: Iterable[int]) -> int:
    found = 0
    for each in sets:
        found |= each
    return found


def lowest(hexes: int) -> int:
    return hexes & -hexes


def nth(hexes: int, n: int) -> int:
    """The number of a set's `n`th hex, counting from 0."""
    above = hexes.bit_count() - n
    low, high = 0, hexes.bit_length()
    while high - low > 1:
        middle = (low + high) // 2
        if (hexes >> middle).bit_count() >= above:
            low = middle
        else:
            high = middle
    return low
