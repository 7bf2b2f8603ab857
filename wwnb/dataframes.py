"""A game as data frames."""

from functools import lru_cache

import geopandas
import pandas
import shapely
from shapely.geometry.base import BaseGeometry

from wwnb.engine.board import Board
from wwnb.engine.errors import BadFile
from wwnb.engine.scenario import Scenario
from wwnb.engine.scene import Card, Forecast, Ledger
from wwnb.engine.session import Session
from wwnb.files.survey import is_tactical
from wwnb.geo import dateline

CRS = "EPSG:4326"
HEX_COLUMNS = ("terrain", "country", "place", "settlement", "fortress", "feature")
_FIELDS = {"sea": "coast"}
_UNIT_COLUMNS = (
    *("name", "side", "power", "army", "corps", "kind", "size", "hex", "place", "front", "status"),
    *("arrives", "historical_place", "provenance", "source", "note"),
)


@lru_cache(maxsize=4)
def _hexes(board: Board) -> geopandas.GeoDataFrame:
    columns = (*HEX_COLUMNS, *("level", "building") * is_tactical(board))
    if board.fronts:
        columns = ("front", *columns, "region", "coast", "port")
    if dateline.is_world(board):
        columns = (*columns, "land", "region", "zone", "sea", "section", "coarse")
    data = {
        column: [getattr(each, _FIELDS.get(column, column)) for each in board.hexes]
        for column in columns
    }
    table = pandas.DataFrame(data, index=pandas.Index(list(board.index), name="hex"))
    if "section" in table:
        table["section"] = table["section"].astype("Int64").where(table["section"] >= 0)
    marks = {(place.hex, place.name): place.provenance for place in board.places}
    table["provenance"] = [
        each.provenance or marks.get((each.id, each.place), board.provenance)
        for each in board.hexes
    ]
    table["source"] = [each.source for each in board.hexes]
    table["note"] = [each.note for each in board.hexes]
    return geopandas.GeoDataFrame(table, geometry=dateline.outlines(board), crs=CRS)


def hexes(session: Session) -> geopandas.GeoDataFrame:
    table = _hexes(session.position.board).copy()
    changed = session.display.terrain()
    table["terrain"] = [changed.get(each.id, each.terrain) for each in session.position.board.hexes]
    return table


@lru_cache(maxsize=4)
def hexsides(board: Board) -> geopandas.GeoDataFrame:
    """The geometry is the edge that the two hexes share."""
    columns = ["river", "major", "rail", "tracks", "terrain"]
    columns += ["way", "barrier"] * is_tactical(board)
    columns += ["way"] * (bool(board.fronts) or dateline.is_world(board))
    rows = [(s.a, s.b, *(getattr(s, column) for column in columns)) for s in board.hexsides]
    table = pandas.DataFrame(rows, columns=["hex_a", "hex_b", *columns])
    if board.fronts:
        table.insert(2, "front", [board[side.a].front for side in board.hexsides])
    table["provenance"] = [side.provenance or board.provenance for side in board.hexsides]
    table["source"] = [side.source for side in board.hexsides]
    table["note"] = [side.note for side in board.hexsides]
    shared = (dateline.hexside(board, side.a, side.b) for side in board.hexsides)
    edges: list[BaseGeometry] = [
        shapely.LineString(ends if len(ends) > 1 else None) for ends in shared
    ]
    if dateline.is_world(board):
        edges = [*map(dateline.cut, edges)]
    return geopandas.GeoDataFrame(table, geometry=edges, crs=CRS)


def units(session: Session) -> geopandas.GeoDataFrame:
    position, display = session.position, session.display
    order = {unit.id: number for number, unit in enumerate(position.scenario.units)}
    roster = sorted(position.roster, key=lambda unit: order.get(unit.id, len(order)))
    sites = [position.board[position.hex[u.id]] if u.id in position.hex else None for u in roster]
    rows = [
        {
            "name": unit.name,
            "side": position.side(unit.id),
            "power": unit.power,
            "army": unit.army,
            "corps": unit.corps,
            "kind": unit.kind,
            "size": unit.size,
            "hex": site.id if site else None,
            "place": site.place if site else None,
            **({"front": site.front if site else None} if position.board.fronts else {}),
            **display.columns(unit.id),
            "arrives": unit.arrives or None,
            "historical_place": unit.place,
            "provenance": unit.provenance,
            "source": unit.source,
            "note": unit.note,
        }
        for unit, site in zip(roster, sites, strict=True)
    ]
    table = pandas.DataFrame(rows, index=pandas.Index([unit.id for unit in roster], name="unit"))
    if not rows:  # A new scenario may have none yet.
        columns = [each for each in _UNIT_COLUMNS if each != "front" or position.board.fronts]
        table = table.reindex(columns=columns).astype("string")
    points = pandas.Series([site and shapely.Point(site.centre) for site in sites], table.index)
    return geopandas.GeoDataFrame(table, geometry=points, crs=CRS)


def log(session: Session) -> pandas.DataFrame:
    """A row for each note, or for the order itself where it left none."""
    rows: list[tuple[object, ...]] = []
    for step in session.history.now.line():
        for turn, text, rule, die, modifier in step.notes or [
            (step.turn, step.text, "", None, None)
        ]:
            rows.append(
                (
                    step.depth,
                    turn,
                    step.kind,
                    step.side,
                    step.text,
                    text,
                    rule,
                    die,
                    modifier,
                    step.why,
                )
            )
    columns = ["step", "turn", "kind", "side", "order", "text", "rule", "die", "modifier", "why"]
    return pandas.DataFrame(rows, columns=columns).astype({"die": "Int64", "modifier": "Int64"})


def plans(scenario: Scenario) -> pandas.DataFrame:
    if faults := scenario.plans.faults:
        raise BadFile("\n".join(faults))
    rows = [
        (
            *(each.plan, each.power, each.army, each.since, each.posture),
            " | ".join(each.places),
            *(each.provenance, each.source, each.note),
        )
        for each in scenario.plans.directives
    ]
    columns = ["plan", "power", "army", "date", "posture", "objectives"]
    return pandas.DataFrame(rows, columns=[*columns, "provenance", "source", "note"])


def cards(cards: list[Card]) -> pandas.DataFrame:
    """Those whose faces can be seen."""
    rows = [
        (each.id, each.side, each.pile, " / ".join(face.name for face in each.faces), each.text)
        for each in cards
        if each.id
    ]
    return pandas.DataFrame(rows, columns=["card", "side", "pile", "uses", "text"]).set_index(
        "card"
    )


def ledger(panel: Ledger) -> pandas.DataFrame:
    """By its first column. Any other that holds only whole numbers and gaps becomes numbers."""
    frame = pandas.DataFrame(list(panel.rows), columns=list(panel.columns), dtype="str")
    frame = frame.set_index(panel.columns[0]) if panel.columns else frame
    for name, cells in frame.items():
        if any(cells) and cells.str.fullmatch(r"(-?[0-9]{1,15})?").all():
            frame[name] = pandas.array([int(each) if each else None for each in cells], "Int64")
    series = {name: list(line) for name, line in panel.series.items()}
    frame.attrs = {"text": panel.text, "measure": panel.measure, "series": series}
    return frame


def odds(forecast: Forecast) -> pandas.DataFrame:
    rows = [
        (
            r.name,
            "attacker" if r.attacking else "defender",
            forecast.odds,
            r.loss,
            r.retreat,
            r.eliminated,
            r.note,
        )
        for r in forecast.risks
    ]
    table = pandas.DataFrame(
        rows,
        columns=["name", "role", "odds", "loss", "retreat", "eliminated", "note"],
        index=pandas.Index([risk.unit for risk in forecast.risks], name="unit"),
    )
    if any(risk.suppressed is not None for risk in forecast.risks):
        table.insert(4, "suppressed", [risk.suppressed for risk in forecast.risks])
        table.insert(5, "broken", table["loss"] - table["eliminated"])
    table.attrs["modifiers"] = [f"{each.text} (rule {each.rule})" for each in forecast.modifiers]
    return table
