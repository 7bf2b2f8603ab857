"""Edits, and how the rules answer them."""

import geopandas
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

import wwnb
from wwnb.editor import sites
from wwnb.files.boards import board_from_json
from wwnb.files.scenarios import read_bundled
from wwnb.resources import SCENARIOS


@pytest.fixture
def galicia():
    return wwnb.load("galicia-1914", seed=1)


def painted(game):
    return [side for side in game._session.position.board.hexsides if side.provenance == "user"]


def test_a_changed_unit_is_the_users_and_keeps_its_old_source():
    game = wwnb.load("tannenberg-1914", seed=1)
    old = game.units.loc["ru-28"]
    game.study.change("ru-28", name="28th Rifles", strength=4, source="RGVIA 2106", note="Weak")
    new = game.units.loc["ru-28"]
    assert (new["name"], new["strength"], new["provenance"]) == ("28th Rifles", 4, "user")
    assert new["source"] == f"{old['source']}; RGVIA 2106"
    assert list(game.log["text"][-2:]) == ["Source: RGVIA 2106", "Note: Weak"]


def test_a_unit_given_a_date_waits_and_then_comes_on(tmp_path):
    game = wwnb.load("tannenberg-1914", seed=1)
    game.study.change("ru-28", arrives="22 August 1914", place="Białystok")
    game.study.add("Guard Division", "Grodno", power="Russia", arrives="1914-08-22")
    for each in (game, wwnb.load(game.study.write(tmp_path / "late"), seed=1)):
        assert each.units.loc[["ru-28", "study-1"], "hex"].isna().all()
        while each._session.position.turn < 2:
            each.play(each.legal_actions()[-1])
        assert list(each.units.loc[["ru-28", "study-1"], "place"]) == ["Białystok", "Grodno"]


def test_a_change_of_kind_reaches_the_stacking_rules(galicia):
    position = galicia._session.position
    alone = next(
        s[0] for s in position.at.values() if [position.units[u].kind for u in s] == ["infantry"]
    )
    galicia.study.change(alone, kind="cavalry", steps=1)
    bit = position.board.bit[position.hex[alone]]
    assert (position.holding("cavalry") & bit, position.holding("infantry") & bit) == (bit, 0)


def test_painted_terrain_costs_what_the_chart_says(galicia):
    while not (
        galicia.decision.actions.moves and galicia._session.position.track["phase"] == "Operations"
    ):
        galicia.play(galicia.legal_actions()[-1])
    session = galicia._session
    unit, near = next(
        (unit, hex_id)
        for unit in galicia.decision.actions.moves
        for hex_id, cost in session.costs(unit).items()
        if cost == 1
    )
    galicia.study.paint(near, terrain="forest")
    assert session.costs(unit)[near] == 2


def test_supply_follows_a_painted_railway(galicia):
    before = galicia.supply("Russia")["supplied"]
    lines = [(s.a, s.b) for s in galicia._session.position.board.hexsides if s.rail]
    galicia.study.paint(lines, railway=False)
    assert not galicia.supply("Russia")["supplied"].any()
    galicia.study.paint(["0151", "Rovno"], railway=True)
    assert galicia.supply("Russia").loc[galicia.find("Rovno"), "supplied"]
    galicia._session.seek(0)
    assert galicia.supply("Russia")["supplied"].equals(before)


def test_an_objective_scores_at_once():
    game = wwnb.load("tannenberg-1914", seed=1)
    game.study.set_objective("Allenstein", side="Germany", points=7)
    assert game._session.display.status().points["Germany"] == 30 + 7
    game.study.clear_objective("Allenstein")
    assert game._session.display.status().points["Germany"] == 30


def test_new_track_belongs_to_whoever_holds_it():
    game = wwnb.load("tannenberg-1914", seed=1)
    board, tables = game._session.position.board, game._session.position.tables
    bare = next(
        h for h, s in tables["control"].items() if s == "Russia" and h not in tables["railway"]
    )
    game.study.paint([bare, "Białystok"], railway=2)
    assert game._session.position.working("Russia") & board.bit[bare]
    game.study.paint(bare, control="Germany")
    assert game._session.position.working("Germany") & board.bit[bare]


def test_an_area_is_painted_from_a_gis_file_in_any_crs(galicia, tmp_path):
    area = shapely.Point(24.03, 49.84).buffer(0.3)
    geopandas.GeoSeries([area], crs=4326).to_crs(3857).to_file(tmp_path / "marsh.gpkg")
    galicia.study.paint(tmp_path / "marsh.gpkg", terrain="marsh")
    hexes = galicia._session.position.board.hexes
    inside = {each.id for each in hexes if area.contains(shapely.Point(each.centre))}
    assert {each.id for each in hexes if each.provenance == "user"} == inside
    assert set(galicia.hexes.loc[list(inside), "terrain"]) == {"marsh"}


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.lists(st.floats(49, 51), min_size=2, max_size=5))
def test_a_line_gives_an_unbroken_river_and_an_unbroken_railway(lats):
    line = shapely.LineString([(21.5 + 0.7 * n, lat) for n, lat in enumerate(lats)])
    board = read_bundled("galicia-1914").scenario.board
    for on in ("hexside", "route"):
        pieces = [
            {board[a].centre, board[b].centre}
            if on == "route"
            else set(board[a].corners) & set(board[b].corners)
            for a, b in sites.from_shapes(board, [line], on, False)
        ]
        whole = shapely.MultiLineString([sorted(each) for each in pieces])
        assert whole.buffer(1e-6).geom_type == "Polygon"
        assert whole.hausdorff_distance(line) < 0.4


def test_a_painted_building_blocks_sight():
    game = wwnb.load("rossignol-1914", seed=1)

    def hidden():
        (region,) = game._session.display.overlay("Line of sight: E5").regions
        return game._session.position.board.ids(region.hexes)

    assert "E7" not in hidden()
    game.study.paint("E6", terrain="building")
    assert "E7" in hidden()


def test_a_new_units_name_stands_in_for_its_kind_and_size(galicia):
    galicia.study.add("9th Hussar Brigade", "50.62 26.25", power="Russian")
    new = galicia.units.loc["study-1"]
    assert list(new[["power", "kind", "size", "place"]]) == [
        "Russia",
        "cavalry",
        "brigade",
        "Rovno",
    ]
    assert "taken to be cavalry brigade" in galicia.log["order"].iloc[-1]


def test_rows_of_the_games_own_tables_are_painted_as_they_are(galicia):
    sides = galicia.hexsides
    rows = sides[sides["rail"] & (sides["river"] == "San")]
    galicia.study.paint(rows, railway=False, river="Sian")
    assert {(s.a, s.b, s.rail) for s in painted(galicia)} == {
        (a, b, False) for a, b in zip(rows["hex_a"], rows["hex_b"], strict=True)
    }
    assert "in place of the San" in galicia.log["order"].iloc[-1]


def test_a_line_over_two_fronts_is_laid_on_each():
    path = SCENARIOS / "europe-1914/board.json"
    board = board_from_json(path.read_bytes(), "")
    line = shapely.LineString([(13.2, 46.0), (14.5, 46.05)])  # From Udine to Laibach.
    found = sites.from_shapes(board, [line], "route", False)
    assert {(board[a].front, board[b].front) for a, b in found} == {
        ("Italian", "Italian"),
        ("Eastern", "Eastern"),
    }
    with pytest.raises(wwnb.Error, match="one front at a time"):
        sites.from_names(board, ["Paris", "Warsaw"], "route", False)


@pytest.mark.parametrize(
    ("name", "edit", "message"),
    [
        ("galicia-1914", lambda s: s.paint("Kovel", terrain="forrest"), "Did you mean 'forest'"),
        ("galicia-1914", lambda s: s.paint("Kovel", level=2), "no paint on this board"),
        ("galicia-1914", lambda s: s.move("ru-11", "24.70 51.21"), "off the board"),
        ("galicia-1914", lambda s: s.change("ru-11", hex="Kovel"), "takes name, .* not 'hex'"),
        ("galicia-1914", lambda s: s.paint("Kovel"), "Say what to paint"),
        ("galicia-1914", lambda s: s.paint([], terrain="marsh"), "Say where"),
        ("galicia-1914", lambda s: s.paint("Kovel", railway=True), "places that it runs through"),
        ("galicia-1914", lambda s: s.paint("Kovel/Brody", river="Styr"), "share no side"),
        ("galicia-1914", lambda s: s.paint("0150/0151", major=True), "no river"),
        ("galicia-1914", lambda s: s.paint("Lemberg", terrain="sea"), "railway runs through"),
        ("galicia-1914", lambda s: s.paint(shapely.Point(49.8, 24), terrain="marsh"), "swapped"),
        ("galicia-1914", lambda s: s.paint(shapely.Point(3e6, 6e6), terrain="marsh"), "degrees"),
        ("galicia-1914", lambda s: s.paint("nowhere.gpkg", terrain="marsh"), "nowhere.gpkg"),
        ("galicia-1914", lambda s: s.change("ru-11", ter=9), "ter is 9"),
        ("galicia-1914", lambda s: s.change("ru-11", ter=3), "changes nothing"),
        ("galicia-1914", lambda s: s.change("ru-11", power="Germany"), "cannot change sides"),
        ("galicia-1914", lambda s: s.change("ru-11", name="18th Infantry Division"), "already"),
        ("galicia-1914", lambda s: s.change("ru-11", arrives="1915-01-01"), "after the last turn"),
        ("galicia-1914", lambda s: s.change("ru-11", place="Kovel"), "Move"),
        ("galicia-1914", lambda s: s.set_objective("Kovel", points=3), "not points"),
        ("galicia-1914", lambda s: s.clear_objective("Kovel"), "not an objective"),
        ("rossignol-1914", lambda s: s.paint("B1", terrain="bridge"), "no road"),
        ("rossignol-1914", lambda s: s.paint("G8", terrain="water"), "could not stand"),
        ("rossignol-1914", lambda s: s.paint("B1", control="France"), "Only objectives"),
        ("rossignol-1914", lambda s: s.set_objective("D6", number=2), "two objectives share"),
        ("rossignol-1914", lambda s: s.clear_objective("D6"), "always five"),
    ],
)
def test_a_bad_edit_is_refused_and_changes_nothing(name, edit, message):
    game = wwnb.load(name, seed=1)
    before = game.to_dict(), game._session.system, game._session.history
    with pytest.raises(wwnb.Error, match=message):
        edit(game.study)
    assert (game.to_dict(), game._session.system, game._session.history) == before
