"""A scenario's table `plans`."""

import datetime
from collections.abc import Iterable

from wwnb.engine import places
from wwnb.engine.board import Board
from wwnb.engine.errors import Error
from wwnb.engine.names import choose, fold
from wwnb.engine.plans import HISTORICAL, POSTURES, RESERVED, Directive, Plans
from wwnb.engine.scenario import Scenario
from wwnb.files.defaults import read_power
from wwnb.files.points import doubt, is_coordinates, read_point, waypoints
from wwnb.files.records import Reader, Source
from wwnb.files.tables import Row


def read_plans(source: Source, scenario: Scenario, others: Iterable[Row] = ()) -> Plans:
    """The file may be absent. `others` are the rows of faulty units."""
    reader = _Reader(scenario, others)
    optional = ("plan", "army", "date", "objectives")
    directives = reader.rows(source, ("power", "posture"), optional, reader.directives)
    return Plans(directives, tuple(reader.faults))


class _Reader(Reader):
    def __init__(self, scenario: Scenario, others: Iterable[Row]) -> None:
        super().__init__(scenario, others)
        self._spellings = {HISTORICAL: HISTORICAL}
        self._given: set[tuple[str, str, str, datetime.date]] = set()

    def directives(self, row: Row) -> list[Directive]:
        board, notes = self.board, self._notes(row)
        plan = self._spellings.setdefault(fold(row["plan"]) or HISTORICAL, row["plan"])
        if fold(plan) in RESERVED:
            self._found.append(f"a plan cannot be called {plan!r}, as a kind of player is.")
        since = self._date(row) or self.scenario.start
        power = self._try(row["power"], lambda: read_power(row["power"], self.scenario.powers))
        army = self._try(power and row["army"], lambda: self._army(power, row["army"])) or ""
        posture = self._try(row["posture"], lambda: choose("posture", row["posture"], POSTURES))
        if board is None:
            return []
        stops = list(filter(None, waypoints(row["objectives"])))
        hexes = [self._hex(board, each) for each in stops]
        if self._found:
            return []
        self._doubts = [doubt(board, s) for s in stops if s[:1].isalpha() and not s.endswith(")")]
        if (plan, power, army, since) in self._given:
            whom = f"{army} of {power}" if army else power
            self._found.append(f"an earlier row of the same plan also directs {whom} on {since}.")
        self._given.add((plan, power, army, since))
        aims = dict(zip(hexes, stops, strict=True))
        written = tuple(aims.values())
        return [Directive(plan, power, army, since, posture, tuple(aims), **notes, places=written)]

    def _hex(self, board: Board, text: str) -> str:
        """A point off the board stands for the nearest hex."""
        try:
            if is_coordinates(text):
                return places.nearest(board, -1, read_point(board, text))
            return places.find(board, text)
        except Error as error:
            self._found.append(str(error))
            return ""
