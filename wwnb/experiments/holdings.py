"""Who held each hex, and where the front ran, over the games of one variant."""

import numpy

from wwnb.engine.board import Board, Point
from wwnb.experiments.trials import Outcome

MOST_FRONTS = 100
"""More lines would make the band no clearer, and would take memory without end."""


class Holdings:
    def __init__(self, board: Board) -> None:
        self.games = 0
        self.counts = numpy.zeros((2, len(board.hexes)), int)
        """By side and hex."""
        self.fronts: dict[int, dict[str, list[list[Point]]]] = {}
        """By seed, for the lowest."""

    def add(self, seed: int, outcome: Outcome) -> None:
        self.games += 1
        for counts, held in zip(self.counts, outcome["held"], strict=True):
            packed = int(held, 16).to_bytes(len(counts) // 8 + 1, "little")
            bits = numpy.unpackbits(numpy.frombuffer(packed, numpy.uint8), bitorder="little")
            counts += bits[: len(counts)]
        self.fronts[seed] = outcome["fronts"]
        if len(self.fronts) > MOST_FRONTS:
            del self.fronts[max(self.fronts)]
