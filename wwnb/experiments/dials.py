"""A scenario with one group of its reconstructed values made lower or higher."""

import dataclasses
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from wwnb.engine.errors import Error
from wwnb.engine.scenario import Scenario, Table
from wwnb.engine.system import Dial, System

SHARE = 0.25
"""By which a value is changed. It changes by 1 at least, but not to nothing, nor from it."""
Turner = Callable[[int], Scenario]
"""Given -1 or 1."""


def turned(value: int, way: int) -> int:
    size = max(1, abs(value) + way * max(1, round(SHARE * abs(value))))
    return 0 if not value else size if value > 0 else -size


def dials(system: System[Any]) -> dict[str, Turner]:
    """By name. Only those that would change something."""
    found = (each for dial in system.dials for each in _turners(system, dial))
    scenario = system.scenario
    same = scenario.tables, scenario.settings, scenario.units
    return {
        name: turn
        for name, turn in found
        if any((each.tables, each.settings, each.units) != same for each in map(turn, (-1, 1)))
    }


def _turners(system: System[Any], dial: Dial) -> Iterator[tuple[str, Turner]]:
    scenario = system.scenario
    if dial.table:
        yield dial.name, partial(_table, scenario, dial)
    elif dial.setting:
        for side in scenario.sides:
            yield f"{dial.name}, {side}", partial(_setting, scenario, dial, side)
    else:
        for side in scenario.sides:
            yield f"{dial.name}, {side}", partial(_units, system, dial, side)


def _table(scenario: Scenario, dial: Dial, way: int) -> Scenario:
    """Only rows that are marked as reconstructed: never the book's, nor the user's."""

    def row(cells: dict[str, str]) -> dict[str, str]:
        wanted = (
            c for c in cells if re.fullmatch(dial.column, c) and re.fullmatch(r"-?\d+", cells[c])
        )
        changed = {column: str(turned(int(cells[column]), way)) for column in wanted}
        return cells | changed if cells["provenance"] == "reconstructed" else cells

    table = scenario.tables[dial.table]
    new = Table(table.origin, tuple(map(row, table.rows)))
    return dataclasses.replace(scenario, tables=scenario.tables | {dial.table: new})


def _setting(scenario: Scenario, dial: Dial, side: str, way: int) -> Scenario:
    """The numbers that lie under a side's name or a power's, or beside it under `dial.column`."""
    names = {side, *(power for power, its in scenario.powers.items() if its == side)}

    def walk(value: Any, is_theirs: bool, key: str = "") -> Any:
        if isinstance(value, list):
            return [walk(each, is_theirs, key) for each in value]
        if isinstance(value, dict):
            is_theirs |= value.get("side", value.get("power")) in names
            top = key == dial.setting
            return {k: walk(v, is_theirs or (top and k in names), k) for k, v in value.items()}
        wanted = is_theirs and type(value) is int and dial.column in ("", key)
        return turned(value, way) if wanted else value

    if dial.setting not in scenario.settings:
        return scenario
    changed = walk(scenario.settings[dial.setting], False, dial.setting)
    return dataclasses.replace(scenario, settings=scenario.settings | {dial.setting: changed})


def _units(system: System[Any], dial: Dial, side: str, way: int) -> Scenario:
    """A unit keeps its value if the rules do not allow the new one."""
    scenario, units = system.scenario, []
    for unit in scenario.units:
        value = unit.values.get(dial.column)
        try:
            if scenario.powers[unit.power] == side and type(value) is int:
                values = unit.values | {dial.column: turned(value, way)}
                unit = system.checked(dataclasses.replace(unit, values=values))
        except Error:
            pass
        units.append(unit)
    return dataclasses.replace(scenario, units=tuple(units))
