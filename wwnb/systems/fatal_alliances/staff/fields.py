"""The pull that places have on the hexes around them, fading with every step."""

import math

from wwnb.engine.board import Board
from wwnb.engine.paths import Links, lowest

_STRONGEST, _FAINTEST = 40.0, 0.02


class Field:
    """Each hex feels only its strongest pull. Values are rounded to powers of `fade`."""

    def __init__(
        self, board: Board, ways: Links, sources: dict[str, float], within: int, fade: float
    ) -> None:
        self._board, self._ways, self._fade = board, ways, fade
        self._starts: dict[int, int] = {}
        for hex_id, value in sources.items():
            if value > _FAINTEST:
                level = self._level(value)
                self._starts[level] = self._starts.get(level, 0) | board.bit[hex_id]
        self._rings: dict[int, int] = {}
        self.extent = ring = 0
        """All the hexes that feel any pull."""
        last = self._level(_FAINTEST)
        for level in range(min(self._starts, default=last), last):
            ring = (ring and ways.step(ring) & within) | self._starts.get(level, 0)
            if ring := ring & ~self.extent:
                self._rings[level] = ring
                self.extent |= ring

    def _level(self, value: float) -> int:
        return round(math.log(value / _STRONGEST, self._fade))

    def best(self, hexes: int) -> tuple[float, int]:
        """The strongest pull on any of some hexes, and those that feel it."""
        for level, ring in self._rings.items() if hexes & self.extent else ():
            if ring & hexes:
                return _STRONGEST * self._fade**level, ring & hexes
        return 0.0, 0

    def at(self, hex_id: str) -> float:
        return self.best(self._board.bit[hex_id])[0]

    def source(self, hex_id: str) -> str:
        """The place whose pull a hex of `extent` feels."""
        bit = self._board.bit[hex_id]
        level = next(level for level, ring in self._rings.items() if ring & bit)
        while not bit & self._starts.get(level, 0):
            level -= 1
            bit = lowest(self._ways.step(bit) & self._rings[level])
        return self._board.ids(bit)[0]
