"""A variant, from what a user types: other players, places, dates, tables or rules."""

import dataclasses
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas

from wwnb import lookup
from wwnb.editor import sites
from wwnb.engine.dates import read_date
from wwnb.engine.errors import Error, UnknownName
from wwnb.engine.names import choose, listed
from wwnb.engine.scenario import Scenario, Table
from wwnb.engine.session import Session
from wwnb.experiments.starts import Change, Source, Start
from wwnb.experiments.trials import Players, Trial
from wwnb.files import charts
from wwnb.files.cells import as_text
from wwnb.game import Game
from wwnb.players import command, spelt_out

KEYS = ("game", "players", "move", "arrive", "tables", "rules")
Variant = Mapping[str, Any] | Source


def read(base: Start, players: Players, variant: Variant) -> Trial:
    """A scenario or a game by itself stands for `{"game": that}`."""
    if isinstance(variant, str | os.PathLike | Game):
        variant = {"game": variant}
    if not isinstance(variant, Mapping):
        raise Error(f"A variant is a game, or a dict with {listed(KEYS, 'or')}, not {variant!r}.")
    given = {choose("part of a variant", key, KEYS): value for key, value in variant.items()}
    for key in given.keys() - {"game", "players"}:
        if not isinstance(given[key], Mapping):
            raise Error(f"`{key}` should be a dict, not {given[key]!r}.")
    start = Start.of(given["game"]) if "game" in given else base
    if given.get("tables") or given.get("rules"):
        scenario = start.session.origin.scenario
        tables = dict(_table(start, *each) for each in given.get("tables", {}).items())
        settings = scenario.settings | dict(given.get("rules", {}))
        start = under(
            start, dataclasses.replace(scenario, tables=scenario.tables | tables, settings=settings)
        )
    if changes := _changes(start.session, given):
        start = Start(start.session, "", changes)
    return Trial.of(start, _merged(start.session, players, given.get("players")))


def under(start: Start, scenario: Scenario) -> Start:
    """The same position, under other tables, settings or values."""
    old = start.session.origin
    system = type(old)(scenario)
    session = Session.start(system, 0)
    if not start.is_fresh:
        if session.position.to_dict() != Session.start(old, 0).position.to_dict():
            raise Error(
                "That change takes effect at set-up, so it cannot be made in a game under way. "
                "Start from the scenario instead."
            )
        session = Session.replay(system, start.session.history)
    return Start(session, "", start.changes)


def _merged(session: Session, usual: Players, own: Players) -> Players:
    """A variant's own players take the seats that they name, however those are spelt."""
    if not own or not usual or not isinstance(own, Mapping) or not isinstance(usual, str | Mapping):
        return own or usual
    taken = [command(session, who) for who in own]
    kept = {w: p for w, p in spelt_out(session, usual).items() if command(session, w) not in taken}
    return {**kept, **own}


def _table(start: Start, name: str, given: object) -> tuple[str, Table]:
    folder = start.session.origin.folder
    name = choose("table", name, charts.default_charts(folder))
    if not isinstance(given, pandas.DataFrame):
        return name, charts.read_chart(lookup.path(given), name, folder)
    with tempfile.TemporaryDirectory() as scratch:
        given.to_csv(path := Path(scratch, f"{name}.csv"), index=False)
        try:
            return name, charts.read_chart(path, name, folder)
        except Error as error:
            raise Error(str(error).replace(str(path), f"The table {name}")) from None


def _changes(session: Session, given: Mapping[str, Any]) -> tuple[Change, ...]:
    position, found = session.position, []
    for who, place in given.get("move", {}).items():
        found.append(("move", lookup.unit(session, who), sites.one_hex(position.board, place)))
    for who, date in given.get("arrive", {}).items():
        day = read_date(as_text(date))
        units = [unit for unit in _arrivals(session, who) if position.units[unit].arrives != day]
        found += [("arrive", unit, day) for unit in units]
    return tuple(found)


def _arrivals(session: Session, who: str) -> list[str]:
    """A unit, or those of an army or a corps that have still to come."""
    position = session.position
    try:
        army = command(session, who)
    except UnknownName as unknown:
        try:
            return [lookup.unit(session, who)]
        except Error as error:
            raise Error(f"{unknown} {error}") from None
    if isinstance(army, str):
        raise Error(f"Name the army, corps or unit of {who} that is to arrive on another date.")
    gone = position.hex.keys() | position.tables["fate"].keys()
    waiting = (unit for unit in position.roster if unit.arrives and unit.id not in gone)
    found = [u.id for u in waiting if {(u.power, u.army), (u.power, u.corps)} & army]
    if not found:
        raise Error(f"No unit of {who} has still to arrive. To delay one, name that unit.")
    return found
