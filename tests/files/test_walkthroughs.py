import datetime
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wwnb
from tests.lesson import WALKTHROUGH, lesson
from wwnb.check import check
from wwnb.engine.armies import Commands, army_name
from wwnb.engine.scenario import Script
from wwnb.files.scenarios import copy_bundled
from wwnb.ui.prose import prose
from wwnb.ui.walkthrough import Walkthrough


@pytest.fixture(scope="module")
def galicia(tmp_path_factory):
    return wwnb.load(lesson(tmp_path_factory.mktemp("lesson") / "mine"), seed=1)


def read(game, text=None):
    script = game._scenario().walkthrough if text is None else Script("w.md", text, "user")
    return Walkthrough(script, game._session)


def test_steps_have_their_directions_and_text(galicia):
    walkthrough = read(galicia)
    ground, dankl, russians, happened, reading = walkthrough.stops
    assert (walkthrough.title, walkthrough.faults) == ("A lesson", [])
    assert [sight.kind for sight in ground.pointed] == ["place", "river", "feature"]
    assert ground.markdown == "**Galicia** lies beyond the mountains."
    ((side, points, planned),) = dankl.arrows
    assert (side, points[1], planned) == ("Austria-Hungary", (22.2, 50.9), True)
    assert (russians.overlay, russians.rules) == ("Supply: Russia", ["G7.2"])
    assert happened.pointed[0].points == ((25.2, 50.1),)
    assert (reading.markdown[:9], reading.view) == ("- Stone: ", happened.view)


def test_counters_appear_army_by_army_and_give_way_to_history(galicia):
    units = galicia.units
    first = set(units.query("power == 'Austria-Hungary' and army == '1st Army'").index)
    eighth = set(units.query("power == 'Russia' and army == '8th Army'").index)
    shown = [stop.units for stop in read(galicia).stops]
    assert shown == [set(), first, first | eighth, set(), set(units.index)]


@pytest.mark.parametrize(
    ("name", "kind", "label"),
    [
        ("lwow", "place", "Lemberg"),
        ("Stryj", "place", "Stryj"),
        ("the Stryj", "river", "Stryj"),
        ("river san", "river", "San"),
        ("8th Army", "force", "Russian 8th Army"),
        ("the Russian XIV Corps", "force", "Russian XIV Corps"),
        ("Russian 11th Division", "force", "Russian 11th Infantry Division"),
        ("Russian 9th Army", "expected", "Russian 9th Army, from"),
        ("49,84 24,03", "place", ""),
        ("49.84°N, 24.03°E", "place", ""),
    ],
)
def test_what_can_be_pointed_out(galicia, name, kind, label):
    (sight,) = read(galicia, f"## A\n- Point out: {name}").stops[0].pointed
    assert sight.kind == kind
    assert sight.label.startswith(label)
    assert label or sight.points == ((24.03, 49.84),)


def test_an_army_takes_in_the_units_that_an_ally_has_lent_it(tmp_path):
    folder = lesson(tmp_path / "mine")
    rows = {
        "units.csv": "lent,Lent Division,L,Germany,1st Army,,infantry,division,2,3,,Rzeszów\n",
        "positions.csv": "1914-08-19,Austria-Hungary,1st Army,Dankl,Nisko\n",
    }
    labels = []
    for name, row in rows.items():
        with (folder / name).open("a", encoding="utf-8") as file:
            file.write(row)
        (stop,) = read(wwnb.load(folder), "## A\n- Deploy: German 1st Army").stops
        labels.append((stop.deployed[0].label, len(stop.units) > 1, "lent" in stop.units))
    assert labels == [("German 1st Army", False, True), ("Austro-Hungarian 1st Army", True, True)]


def test_a_step_on_a_world_board_takes_the_shorter_way_round():
    steps = ["Sydney; Apia", "London; New York", "the whole map"]
    text = "".join(f"## A\n- Look at: {each}\n" for each in steps)
    text += "## B\n- Date: 1914-10-31\n- Arrow: Germany: Jaluit > Papeete > Coronel"
    pacific, atlantic, whole, spee = read(wwnb.load("world-1914"), text).stops
    spans = [[lon for lon, _ in each.corners] for each in (pacific, atlantic, whole, spee)]
    expected = [[151, 188], [-74, 0], [-180, 180], [170, 287]]
    assert spans == [pytest.approx(each, abs=4) for each in expected]
    assert atlantic.as_seen() is atlantic

    # The map centres on 131° W, so Jaluit and Tsingtao are drawn to the west of that.
    seen = spee.as_seen()
    assert [lon for lon, _ in seen.arrows[0].points] == pytest.approx([-190, -150, -73], abs=1)
    sites = {each.commander: each.point[0] for each in seen.history.stations}
    assert (sites["Kamio"], sites["Spee"]) == pytest.approx((-240, -73), abs=1)


def test_an_army_of_a_world_war_is_not_taken_for_its_ally_s():
    for name in ("world-1914", "world-1917"):
        scenario = wwnb.load(name)._scenario()
        commands = Commands(scenario)
        for unit in (each for each in scenario.units if each.army):
            assert list(commands.above(unit)) == [army_name(unit.power, unit.army)]


def keyed(replacement):
    return lambda text: re.sub(r"(?m)^- (?!Stone|Golovin)([\w ]+): ", replacement, text).encode()


@pytest.mark.filterwarnings("ignore:.*Windows-1252")
@pytest.mark.parametrize(
    "retype",
    [
        keyed(r"* \1: "),
        keyed(r"  • \1 :  "),
        keyed(r"-\1:"),
        keyed(r"\1: "),
        keyed(r"- **\1:** "),
        keyed(r"* **\1**: "),
        keyed(r"\n- \1: "),
        keyed(lambda found: f"- {found[1].upper()}: "),
        lambda text: text.replace("## ", "##").replace(" > ", " -> ").encode(),
        lambda text: text.replace("Lemberg; San; ", "Lemberg, San;\n    ").encode(),
        lambda text: text.replace("1914-08-19", "19 August 1914").encode(),
        lambda text: text.replace("## Dankl", "<!-- Later:\n## Kummer\n-->\n## Dankl").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
    ],
)
def test_as_people_type_and_save_it(galicia, tmp_path, retype):
    (lesson(tmp_path / "mine") / "walkthrough.md").write_bytes(retype(WALKTHROUGH))
    theirs, ours = read(wwnb.load(tmp_path / "mine", seed=1)), read(galicia)
    assert (theirs.faults, theirs.stops) == ([], ours.stops)


def test_every_fault_is_reported_with_its_line_and_the_game_still_loads(tmp_path):
    lines = [
        ("## One", ""),
        ("- Look at: Lembreg; Lublin", "Did you mean 'Lemberg'"),
        ("- Point out: Vistulla", "Did you mean 'Vistula'"),
        ("- Deploy: Russian 18th Army", "no army or unit .*Did you mean 'Russian 8th Army'"),
        ("- Deploy: 4th Army", "could mean Austro-Hungarian 4th Army or Russian 4th Army"),
        ("- Point out: Russian 1st Grenadeer Division", "'Russian 1st Grenadier Division'"),
        ("- Overlay: Suply: Russia", "Did you mean 'Supply: Russia'"),
        ("- Rules: G7.99", "no rule called 'G7.99'"),
        ("- Date: 1914-08-20", "nothing for 1914-08-20.*1914-08-19 or 1914-08-21"),
        ("- Date: 1914-08-19", "only one Date"),
        ("- Arow: Russia: Dubno > Brody", "Did you mean 'Arrow'"),
        ("- Arrow: Dubno > Brody", "begins with its side"),
        ("- Arrow: Prussia: Dubno > Brody", "Did you mean 'Russia'"),
        ("- Plan: Russia: Dubno", "at least two"),
        ("- Look at: 24.03 49.84", "swapped"),
        ("- Look at:", "nothing follows"),
        ("## Two", ""),
        ("- Lok at: Lublin", "Did you mean 'Look at'"),
        ("## Three", ""),
        ("- Look at Lublin", "needs a colon"),
        ("## Four", ""),
        ("- Zoom: Lublin", "no direction called 'Zoom'"),
        ("- Look at: Lublin", ""),
    ]
    folder = lesson(tmp_path / "mine")
    (folder / "walkthrough.md").write_text("\n".join(line for line, _ in lines), encoding="utf-8")
    with pytest.raises(wwnb.Error) as caught:
        check(str(folder))
    expected = [f"walkthrough.md, line {n}: .*{f}" for n, (_, f) in enumerate(lines, 1) if f]
    expected.append("^Note: the rules start these units more than 3 hexes from")
    for pattern, line in zip(expected, str(caught.value).splitlines(), strict=True):
        assert re.search(pattern, line)
    game = wwnb.load(folder)
    assert read(game).stops[0].view == read(game).stops[3].view


def test_a_file_with_no_step_says_so(galicia):
    assert "there is no step" in read(galicia, "# Title\nOnly text.").faults[0]


PIECES = ["## ", "\n", "- ", "Look at", "Arrow", "Date", "Deploy", ":", ";", ">", "Russia", "San"]
PIECES += ["**", "```", "<!--", "-->", "1914-08-19", "49.8 24", ", ", "|", "[a](", "\t", "1. "]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30))
def test_any_text_gives_steps_that_can_be_shown(galicia, pieces):
    for stop in read(galicia, "## A\n- " + "".join(pieces)).stops:
        assert stop.view
        assert isinstance(prose(stop.markdown), list)


def test_it_is_model_compiled_until_it_is_edited(tmp_path):
    copy_bundled("ypres-1914", tmp_path / "mine")
    game = wwnb.load(tmp_path / "mine")
    assert game._scenario().walkthrough.provenance == "model-compiled"
    with (tmp_path / "mine/walkthrough.md").open("a", encoding="utf-8") as file:
        file.write("\n## My own step\n")
    assert game._scenario().walkthrough.provenance == "user"
    assert read(game).stops[-1].title == "My own step"


def test_a_save_holds_the_walkthrough_and_history_but_not_their_folder(galicia, tmp_path):
    galicia.save(tmp_path / "game.wwnb")
    opened = wwnb.load(tmp_path / "game.wwnb")
    assert read(opened).stops == read(galicia).stops
    assert opened._scenario().record == galicia._scenario().record
    saved = zipfile.Path(tmp_path / "game.wwnb", "scenario.json").read_text(encoding="utf-8")
    assert galicia._folder.parent.name not in saved


@pytest.mark.parametrize("name", wwnb.scenarios().index)
def test_every_bundled_scenario_has_a_faultless_walkthrough_and_history(name):
    assert re.search(
        r"history for \d+ dates?, (\d plans?, )?a walk-through of \d\d steps", check(name)
    )
    game = wwnb.load(name)
    scenario, stops = game._scenario(), read(game).stops
    is_campaign = scenario.days_per_turn > 0
    assert scenario.record.fronts
    days = scenario.start, *map(scenario.last_day, range(1, scenario.turns + 1))
    for day in {min(each, datetime.date(1918, 11, 11)) for each in days if is_campaign}:
        if name == "near-east-1914":
            day = min(day, datetime.date(1918, 10, 31))
        assert scenario.record.on(day).fronts, day
        assert scenario.record.on(day).stations or name in ("europe-1914", "great-war-1914"), day
    rows = (*scenario.record.fronts, *scenario.record.stations)
    assert {row.provenance for row in rows} <= {"model-compiled", "sourced"}
    assert all(row.source for row in rows if row.provenance == "sourced")
    assert all(stop.markdown for stop in stops)
    assert any(stop.history for stop in stops) == is_campaign
    assert any(stop.deployed for stop in stops)
