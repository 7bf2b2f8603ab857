"""What the computer opponent of every system must do."""

import json
import os
import subprocess
import sys

import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wwnb
from wwnb.engine.actions import MOVE
from wwnb.players import Seats, formations, play_order

ONE_OF_EACH = ["ypres-1914", "tannenberg-1914", "rossignol-1914", "near-east-1914", "world-1917"]
FIRST_ORDERS = """
import json, sys, wwnb
from wwnb.players import Seats, play_order
orders = []
for name in sys.argv[1:]:
    session = wwnb.load(name, seed=2)._session
    seats = Seats(session, {}, 5, "computer")
    for _ in range(120):
        play_order(session, order := seats.order())
        orders.append(repr(order))
print(json.dumps(orders))
"""


def play(session, seats, count):
    """Yields each order before it is played."""
    for _ in range(count):
        if not (order := seats.order()):
            return
        yield order
        play_order(session, order)


@pytest.mark.parametrize("name", wwnb.scenarios().index)
def test_every_scenario_has_a_suggestion_with_a_reason(name):
    game = wwnb.load(name, seed=1)
    for _ in range(3):
        order = game.suggest()
        assert order.why.endswith(".")
        assert order.actions[0] in game.legal_actions()
        game.play(order)


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_it_writes_nothing_gives_reasons_and_leaves_a_sound_position(name):
    session = wwnb.load(name, seed=1)._session
    for order in play(session, Seats(session, {}, 1, "computer"), 250):
        assert not session.position.changes
        assert order.why.endswith(".")
        assert "\n" not in order.why
    assert session.history.now.depth > 150
    assert session.system.faults(session.position) == []


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_it_cannot_see_the_dice_to_come(name):
    session = wwnb.load(name, seed=1)._session
    for number, _ in enumerate(play(session, Seats(session, {}, 1, "computer"), 200)):
        if number % 25 == 0:
            twin = session.copy()
            twin.edit("other dice", lambda position: position.set("dice", "seed", 99))
            one, other = (Seats(each, {}, 3, "computer").order() for each in (session, twin))
            assert one == other


def test_its_orders_do_not_depend_on_the_process():
    def orders(hash_seed):
        command = [sys.executable, "-c", FIRST_ORDERS, *ONE_OF_EACH[:4]]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        return json.loads(subprocess.check_output(command, env=environment))

    assert orders("1") == orders("2")


@pytest.mark.parametrize("name", ONE_OF_EACH[:4])
@pytest.mark.parametrize("number", [0, 1])
def test_it_beats_random_play_from_either_side(name, number):
    sides = wwnb.load(name).sides
    players = {sides[number]: "computer", sides[1 - number]: "random"}
    row = wwnb.simulate(name, 1, players, seed=3).iloc[0]
    assert row["winner"] == sides[number]


@pytest.mark.parametrize("name", [*ONE_OF_EACH[:4], "gorlice-1915", "west-1918"])
@settings(max_examples=3, derandomize=True, deadline=None)
@given(seed=st.integers(0, 10**6), stint=st.integers(1, 9))
def test_it_takes_over_in_the_middle_of_anything(name, seed, stint):
    session = wwnb.load(name, seed=seed)._session
    computer, gambler = (Seats(session, {}, seed, each) for each in ("computer", "random"))
    for _ in range(250 // stint):
        for seats in (gambler, computer):
            list(play(session, seats, stint))
    assert session.system.faults(session.position) == []
    assert session.result or session.history.now.depth > 400


@pytest.mark.parametrize(
    ("name", "army"),
    [
        ("galicia-1914", "Russian 8th Army"),
        ("tannenberg-1914", "Russian 2nd Army"),
        ("europe-1914", "German 1st Army"),
    ],
)
def test_given_one_army_it_marches_that_and_no_other(name, army):
    game = wwnb.load(name, seed=1)
    session, own = game._session, formations(game._session)[army]
    seats = Seats(session, {army: "computer"}, 1, "passive")
    marched = set()
    for order in play(session, seats, 60):
        if order.why and order.actions[0].verb == MOVE:
            unit = session.position.units[order.actions[0].unit]
            marched.add((unit.power, unit.army))
    assert marched == own


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("system", ["clash-of-giants", "der-weltkrieg", "great-war-in-europe"])
def test_it_fights_on_a_new_board_that_has_no_objectives(system, tmp_path):
    rows = [("Austria-Hungary", "Zvornik")] * 6 + [("Serbia", "Valjevo")]
    units = pandas.DataFrame(rows, columns=["power", "place"])
    units["name"] = [f"{number}th Division" for number in range(4, 11)]
    area = {"towns": ["Zvornik", "Valjevo", "Belgrade"], "sides": ["Austria-Hungary", "Serbia"]}
    game = wwnb.new(
        tmp_path / "own", system, start="1914-08-12", units=units, seed=1, progress=False, **area
    )
    game.autoplay()
    assert game.result
    assert game.log["order"].str.startswith("Attack").any()
