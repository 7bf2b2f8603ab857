"""The Tannenberg scenario: its order of battle, and the game recorded in its notebook."""

import nbformat
import pytest

import wwnb
from wwnb.resources import NOTEBOOKS

CENTRE = ["ru-1", "ru-36", "ru-6", "ru-8", "ru-2"]
"""XIII and XV Corps, and the 2nd Division."""


@pytest.fixture(scope="module")
def opening():
    return wwnb.load("tannenberg-1914", seed=1)


@pytest.fixture(scope="module")
def turns():
    """The recorded game at the start, and as the notebook draws it after each turn."""
    notebook = nbformat.read(NOTEBOOKS / "5-tannenberg-1914.ipynb", as_version=4)
    names, games = {"wwnb": wwnb}, []
    for cell in notebook.cells:
        if "record" in cell.metadata.get("tags", ()):
            exec(cell.source, names)
            games.append(names["replay"].copy())
    return games


@pytest.mark.parametrize(
    ("power", "corps", "divisions"),
    [
        ("Russia", "I Corps", {"22nd", "24th"}),
        ("Russia", "II Corps", {"26th", "43rd"}),
        ("Russia", "III Corps", {"25th", "27th"}),
        ("Russia", "IV Corps", {"30th", "40th"}),
        ("Russia", "VI Corps", {"4th", "16th"}),
        ("Russia", "XIII Corps", {"1st", "36th"}),
        ("Russia", "XV Corps", {"6th", "8th"}),
        ("Russia", "XX Corps", {"28th", "29th"}),
        ("Russia", "XXIII Corps", {"2nd", "3rd Guard"}),
        ("Germany", "I Corps", {"1st", "2nd"}),
        ("Germany", "XVII Corps", {"35th", "36th"}),
        ("Germany", "XX Corps", {"37th", "41st"}),
        ("Germany", "I Reserve Corps", {"1st Reserve", "36th Reserve"}),
    ],
)
def test_each_corps_has_its_real_divisions(opening, power, corps, divisions):
    found = opening.units.query("power == @power and corps == @corps and kind == 'infantry'")
    assert set(found["name"].str.replace("( Infantry)? Division", "", regex=True)) == divisions


def test_eight_russian_cavalry_divisions_face_one_german(opening):
    cavalry = opening.units.query("kind == 'cavalry'")
    assert cavalry["power"].value_counts().to_dict() == {"Russia": 8, "Germany": 1}


def test_it_is_small_enough_for_a_lesson(opening):
    assert (opening.units["movement"] > 0).sum() <= 55


def test_everyone_starts_within_a_hex_of_the_real_place(opening):
    assert opening.units["km_from_historical_place"].max() < 20


def test_a_sourced_counter_names_its_page(opening):
    sources = opening.units.query("provenance == 'sourced'")["source"]
    assert len(sources) > len(opening.units) / 2
    assert sources.str.contains(r"pp?\. \d").all()


def play_out(game, russian_goals):
    """Nobody attacks, and only these units move: each as near to its goal as it can."""
    centres = {hex_id: shape.centroid for hex_id, shape in game.hexes.geometry.items()}
    while game.decision:
        if (game.decision.side, game.decision.rule) == ("Russia", "2d"):
            for unit, place in russian_goals.items():
                here, goal = game.units.loc[unit, "hex"], centres[game.find(place)]
                hexes = [
                    each.hex for each in game.legal_actions() if each.unit == unit and each.hex
                ]
                best = min([here, *hexes], key=lambda each: centres[each].distance(goal))
                if best != here:
                    game.move(unit, to=best)
        others = {action.verb: action for action in game.legal_actions().others}
        game.play(others.get("share") or others["end"])
    return game.result.winner


def test_russia_loses_if_it_waits(opening):
    assert play_out(opening.copy(), {}) == "Germany"


def test_germany_loses_if_it_stands_still(opening):
    game = opening.copy()
    game.autoplay({"Russia": "computer", "Germany": "passive"})
    assert game.result.winner == "Russia"


def test_the_record_is_a_whole_game_of_plain_orders(turns):
    assert set(turns[-1].log["kind"]) == {"start", "order"}
    assert turns[-1].result.winner == "Germany"


def test_francois_crosses_the_province_by_rail(turns):
    before, after = (game.units.loc[["de-1", "de-2"]] for game in turns[1:3])
    assert set(before["hex"]) == {turns[1].find("Gumbinnen")}
    assert set(after["hex"]) == {turns[2].find("Osterode"), turns[2].find("Deutsch Eylau")}


def test_samsonov_outruns_his_supply(turns):
    game = turns[2]
    assert game.units.loc["ru-hq-2", "hex"] == game.find("Ostrołęka")
    assert game.units.loc["ru-hq-2", "stock"] > 0
    halved = game.log.query("turn == 2 and rule == '11d'")["text"]
    assert halved.str.contains("6th Infantry Division").any()


def test_the_centre_is_encircled_once_it_has_reached_allenstein(turns):
    assert not turns[2].units.loc[CENTRE, "encircled"].any()
    units = turns[3].units
    assert units.loc["ru-1", "hex"] == turns[3].find("Allenstein")
    assert units.loc["de-1", "hex"] == turns[3].find("Neidenburg")
    assert set(units.query("encircled").index) == set(CENTRE)


def test_the_centre_surrenders_and_the_wings_escape(turns):
    army = turns[-1].units.query("army == '2nd Army' and kind == 'infantry'")
    assert set(army.query("status == 'surrendered'").index) == set(CENTRE)
    assert army.drop(CENTRE)["hex"].notna().all()
    assert "12g" in set(turns[-1].log["rule"])
