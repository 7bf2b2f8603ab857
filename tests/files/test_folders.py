"""Whole folders: other kinds of file in them, all their faults, their limits and their bounds."""

import csv
import datetime
import io
import os
import re
import zipfile

import geopandas
import openpyxl
import pytest
import shapely

import wwnb
from wwnb.check import check
from wwnb.files import limits
from wwnb.files.notices import Notice
from wwnb.files.scenarios import copy_bundled, read_bundled, read_folder

NAME = "tannenberg-1914"


@pytest.fixture
def folder(tmp_path):
    copy_bundled(NAME, tmp_path / "mine")
    for name in ("fronts.csv", "positions.csv", "plans.csv", "walkthrough.md"):
        (tmp_path / "mine" / name).unlink()
    return tmp_path / "mine"


def taken(path):
    rows = list(csv.reader(io.StringIO(path.read_text("utf-8"))))
    path.unlink()
    return rows


def append(path, text):
    path.write_text(path.read_text("utf-8") + text, "utf-8")


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def to_xlsx(rows, path):
    def typed(cell):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", cell):
            return datetime.date.fromisoformat(cell)
        return float(cell) if re.fullmatch(r"-?[\d.]*\d", cell) else cell or None

    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(list(map(typed, row)))
    book.save(path)


def test_units_from_a_workbook(folder):
    to_xlsx(taken(folder / "units.csv"), folder / "Units.XLSX")
    (folder / "~$Units.XLSX").write_text("Excel's lock")
    assert read_folder(folder).scenario.units == read_bundled(NAME).scenario.units
    (folder / "units.tsv").touch()
    with pytest.raises(wwnb.Error, match=r"Units\.XLSX and units\.tsv, and only one"):
        read_folder(folder)


def test_a_historians_own_spreadsheet_plays_and_says_what_was_assumed(folder):
    text = (
        "Order of battle;;;\n\nFormation;Nation;Location;Arrival;Men\n"
        "2nd Cavalry Brigade;Russian;Mława;-;2400\n"
        "6 Dywizja Piechoty;Rosja;Ostrołęka;13 sierpnia 1914;\n"
        "37th Division;German;Olsztyn;;\n"
    )
    (folder / "units.csv").write_bytes(text.encode("cp1250"))
    append(folder / "scenario.toml", '\n[files."units.csv"]\ncalendar = "Julian"\n')
    with pytest.warns(Notice):
        game = wwnb.load(folder)
    assert [(u.id, u.power, u.kind, u.size, u.arrives) for u in game._scenario().units] == [
        ("russia-2nd-cavalry-brigade", "Russia", "cavalry", "brigade", ""),
        ("russia-6-dywizja-piechoty", "Russia", "infantry", "division", "1914-08-26"),
        ("germany-37th-division", "Germany", "infantry", "division", ""),
    ]
    assert game.units.loc["germany-37th-division", "hex"] == game.find("Allenstein")
    said = check(str(folder))
    for words in ("is sound", "Windows-1250", "'Nation' as power", "column 'Men'"):
        assert words in said
    assert re.search(r"Note: .*cavalry in line 4.*\n(.*\n)*.*usual one is used: strength", said)


def test_units_positions_and_fronts_from_a_gis(folder):
    def layer(name, drawn, /, **fields):
        frame = geopandas.GeoDataFrame([fields], geometry=[drawn], crs=4326)
        frame.to_crs(32634).to_file(folder / name)

    (folder / "units.csv").unlink()
    here, line = shapely.Point(20.48, 53.78), [(20.0, 53.5), (21.0, 53.6), (24.0, 45.0)]
    values = {"kind": "infantry", "size": "division", "strength": 6, "movement": 4}
    layer("units.gpkg", here, id="a", name="37th", power="Germany", army="8th Army", **values)
    layer("positions.geojson", here, date="1914-08-26", power="Germany", army="8th Army")
    layer("fronts.shp", shapely.MultiLineString([line, line[:2]]), date="26.08.1914")
    scenario = read_folder(folder).scenario
    assert scenario.record.faults == ()
    assert scenario.units[0].point == scenario.record.stations[0].point == (20.48, 53.78)
    assert [list(each.line) for each in scenario.record.fronts] == [line, line[:2]]


def test_an_owners_chart_is_marked_wherever_it_goes(folder, tmp_path):
    (folder / "tables").mkdir()
    rows = taken(folder / "default-tables/terrain.csv")
    rows[1][1] = "2"
    to_xlsx(rows, folder / "tables/Terrain.xlsx")
    assert "your own terrain table" in check(str(folder))
    wwnb.load(folder).save(tmp_path / "game.wwnb")
    tables = wwnb.load(tmp_path / "game.wwnb")._scenario().tables
    clear, forest = tables["terrain"].rows[:2]
    assert (clear["cost"], clear["provenance"], clear["note"]) == ("2", "user", "")
    assert (forest["provenance"], tables["combat"].rows[0]["provenance"]) == (
        "user",
        "reconstructed",
    )


def faults_of(folder):
    with pytest.raises(wwnb.Error) as caught:
        check(str(folder))
    return str(caught.value)


@pytest.fixture
def faulty(folder):
    """With faults in every file but the board, and a pattern for each."""
    edit(folder / "scenario.toml", "title =", "titel =")
    (folder / "default-tables").rename(folder / "tables")
    (folder / "tables/victory.csv").rename(folder / "tables/vitcory.csv")
    (folder / "tables/powers.csv").write_text("power\n")
    (folder / "units.csv").write_text("name,power,arrives\nA,Prussia,03/04/1915\n,Russia,\n")
    (folder / "fronts.csv").write_text("date,line\n2014-08-26,Soldau|Neidenburg\n")
    (folder / "walkthrough.md").write_text("## One\n- Lok at: Soldau\n")
    return [
        "scenario.toml: title is missing; titel is not a known",
        "vitcory.csv: .*Did you mean 'victory'",
        "powers.csv needs a header row",
        "units.csv, line 2: .*1915-03-04 or 1915-04-03.*'Prussia'",
        "units.csv, line 3: name is empty",
        "fronts.csv, line 2: 2014-08-26 is far from 1914",
        "walkthrough.md, line 2: .*Did you mean 'Look at'",
    ]


def test_check_lists_the_faults_of_every_file(folder, faulty):
    edit(folder / "tables/terrain.csv", "clear,1", "clear,one")
    edit(folder / "tables/combat.csv", "\n1,", "\nx,")
    said = faults_of(folder)
    for pattern in (*faulty, "terrain.csv, line 2: cost", "combat.csv, line 2: strength"):
        assert re.search(pattern, said)


def test_check_lists_every_faulty_row_of_a_chart(folder):
    (folder / "tables").mkdir()
    rows = [["event", "points"], ["lost", "x"], ["objective", "1"], ["objective", "2"]]
    to_xlsx([*rows, ["surrendered", "2026-01-02"]], folder / "tables/victory.xlsx")
    (folder / "tables/terrain.csv").write_text("terrain,cost,die,open_to\nclear,1,0,all\n")
    (folder / "tables/powers.csv").write_text(
        "power,attack_per_supply,counterattack_per_supply,retreat_saves,single_track,"
        "entrains_in_zone\nGermany,8,2,yes,2,yes\nany other,4,2,yes,1,no,,stray\n"
    )
    said = faults_of(folder)
    for pattern in (
        "victory.xlsx, row 2: points is 'x'",
        r"victory.xlsx, row 4: an earlier row has the same event \(row 3\)",
        "victory.xlsx, row 5: .*made a date",
        "terrain.csv has no row for forest, .* or for wooded-rough",
        "powers.csv, line 3: there are more cells",
    ):
        assert re.search(pattern, said)
    assert "powers.csv has no row" not in said


def test_a_misspelt_setting_hides_no_other_fault(folder):
    append(
        folder / "scenario.toml",
        '\n[[rules.objectives]]\nside = "Russia"\nplaces = ["Soldua", "Neidenberg"]\n',
    )
    (folder / "units.csv").write_text("name,power,place,strength\nA,Russia,Mława,many\n")
    edit(folder / "board.toml", "hex_km", "hexkm")
    said = faults_of(folder)
    for words in ("'Soldua'", "'Neidenberg'", "line 2: strength is 'many'", "board.toml"):
        assert words in said


def test_settings_as_people_type_them(folder):
    start = read_bundled(NAME).scenario.start
    julian = start - datetime.timedelta(13)
    edit(folder / "scenario.toml", f"start = {start}", f'start = "{julian:%d %B %Y} O.S."')
    edit(folder / "scenario.toml", '["16f"]', '["16D"]\ntrenches = [910]')
    system = read_folder(folder)
    assert system.scenario.start == start
    assert (system.theatre.settings.optional, system.theatre.settings.trenches) == (
        ["16d"],
        ["910"],
    )
    edit(folder / "scenario.toml", f"{julian:%d %B %Y} O.S.", "03/04/1915")
    assert re.search("start is .*1915-03-04 or 1915-04-03", faults_of(folder))


def test_rows_with_one_fault_share_a_line(folder):
    (folder / "units.csv").write_text("name,power\nA,Prussia\nB,Saxony\nC,Prussia\n")
    assert re.search(r"lines 2 and 4: .*'Prussia'.*\n.*line 3: .*'Saxony'", faults_of(folder))


def test_a_unit_that_does_not_start_where_its_row_says_is_noted(folder):
    (folder / "units.csv").write_text(
        "id,name,power,place,lat,lon\na,A,Germany,Soldau,54.7,20.5\nb,B,Russia,,53,27\n"
    )
    said = check(str(folder))
    assert re.search(r"line 2: lat and lon were used, though they are 16\d km from Soldau", said)
    assert re.search(r"more than 3 hexes from the sites given for them: b \(", said)


def test_a_faulty_board_hides_no_fault_that_can_be_seen_without_it(folder, faulty):
    (folder / "board.json").write_text("{")
    said = faults_of(folder)
    for pattern in (*faulty, "board.json is not a board", "Check again"):
        assert re.search(pattern, said)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[files]\ncalendar = "Julian"', "declared for one file"),
        ('[files]\nencoding = "rot13"', "should be a character set"),
        ('[files.unit]\nsheet = "A"', "Did you mean 'units'"),
        ("[files]\ndates = “day first”", "straight quotes"),
        (f"[rules.x]\ny = {'[' * 50}{']' * 50}", "more than 40 deep"),
        (f"[rules.x]\ny = {'[' * 5000}{']' * 5000}", "more than 40 deep"),
        (f"[{'x.' * 50000}y]", "more than 40 deep"),
    ],
    ids=lambda each: each[:20],
)
def test_a_faulty_header(folder, text, words):
    append(folder / "scenario.toml", f"\n{text}\n")
    with pytest.raises(wwnb.Error, match=f"scenario.toml.*{words}"):
        read_folder(folder)


@pytest.mark.parametrize(
    ("limit", "most", "words"),
    [
        ("FILE_BYTES", 1000, "is larger than"),
        ("UNPACKED_BYTES", 1000, "units.xlsx unpacks to more than"),
        ("MEMBERS", 3, "more than 3 files"),
        ("ROWS", 50, "more than 50 rows"),
        ("ROWS", 5, "more than 5 rows"),
        ("CELLS", 500, "more than 500 cells"),
        ("UNITS", 50, "more than 50 units"),
        ("HEXES", 50, "50 hexes"),
    ],
)
def test_past_a_limit_it_is_refused(folder, monkeypatch, limit, most, words):
    read_bundled(NAME)
    to_xlsx(taken(folder / "units.csv"), folder / "units.xlsx")
    monkeypatch.setattr(limits, limit, most)
    with pytest.raises(wwnb.Error, match=words):
        read_folder(folder)


@pytest.mark.parametrize(
    "name",
    ["scenario.toml", "board.json", "units.csv", "fronts.csv", "walkthrough.md", "tables"],
)
def test_no_link_leads_out_of_the_folder(folder, tmp_path, name):
    (secret := tmp_path / "secret").write_text("name,power\nhidden,hidden\n## hidden")
    (folder / name).unlink(missing_ok=True)
    (folder / name).symlink_to(folder.parent if name == "tables" else secret)
    said = faults_of(folder)
    assert f"{name} leads out of" in said
    assert "hidden" not in said


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no such file")
def test_a_file_that_never_ends_is_not_opened(folder):
    (folder / "units.csv").unlink()
    os.mkfifo(folder / "units.csv")
    assert "not an ordinary file" in faults_of(folder)


def test_a_save_does_not_tell_where_its_folder_was(folder, tmp_path):
    (folder / "fronts.csv").write_text("date,line\nsoon,Soldau|Neidenburg\n")
    wwnb.load(folder).save(tmp_path / "game.wwnb")
    saved = zipfile.Path(tmp_path / "game.wwnb", "scenario.json").read_text(encoding="utf-8")
    assert '"fronts.csv, line 2' in saved
    assert tmp_path.name not in saved
