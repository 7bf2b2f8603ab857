"""The general that three of the systems share."""

import itertools

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wwnb
import wwnb.cli
from wwnb.engine.actions import MOVE
from wwnb.engine.operations import barrier
from wwnb.engine.places import km
from wwnb.engine.plans import HISTORICAL
from wwnb.players import Seats, play_order

WITH_PLANS = [
    *("galicia-1914", "ypres-1914", "tannenberg-1914", "marne-1914", "gorlice-1915"),
    *("galicia-1914-weltkrieg", "west-1918", "europe-1914", "near-east-1914", "great-war-1914"),
]


def distance(game, units, place):
    board = game._session.position.board
    goal = board[game.find(place)].centre
    return numpy.mean([km(board[each].centre, goal) for each in units["hex"].dropna()])


def army(game, name="1st Army"):
    return game.units.query(f"power == 'Russia' and army == '{name}' and kind == 'infantry'")


def planned(tmp_path, *rows):
    wwnb.cli.main(["new", "tannenberg-1914", str(tmp_path / "own")])
    lines = ["plan,power,army,posture,objectives", *(f"mine,{row}" for row in rows)]
    (tmp_path / "own" / "plans.csv").write_text("\n".join(lines), encoding="utf-8")
    return wwnb.load(tmp_path / "own", seed=1)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.data())
def test_no_line_is_cheaper_than_the_barrier(data):
    system = wwnb.load("tannenberg-1914", seed=1)._session.system
    board, doctrine = system.scenario.board, system.staff.doctrine
    enemy = board.bit[data.draw(st.sampled_from(board.ids(system.theatre.land)))]
    near = board.ids(doctrine.links.fill(enemy, limit=2) & ~enemy)
    hexes = data.draw(st.lists(st.sampled_from(near), max_size=8, unique=True)) if near else []
    costs, values = ({h: data.draw(st.integers(1, 8)) / 4 for h in hexes} for _ in range(2))

    def price(line):
        lost = doctrine.links.fill(enemy, board.mask(hexes) & ~board.mask(line)) & ~enemy
        return sum(map(costs.get, line)) + sum(map(values.get, board.ids(lost)))

    line, _ = barrier.cheapest(board, doctrine.pairs, enemy, board.mask(hexes), costs, values)
    every = (c for size in range(len(hexes) + 1) for c in itertools.combinations(hexes, size))
    assert price(board.ids(line)) == min(map(price, every))


@pytest.mark.parametrize("name", WITH_PLANS)
def test_the_historical_plans_are_sound_and_cover_both_sides(name):
    game = wwnb.load(name, seed=1)
    assert game._session.system.scenario.plans.faults == ()
    historical = game.plans.query(f"plan == '{HISTORICAL}'")
    assert {game.powers[power] for power in historical["power"]} == set(game.sides)


def test_a_halted_army_stands_while_another_advances(tmp_path):
    game = planned(tmp_path, "Russia,1st Army,halt,", "Russia,2nd Army,advance,Allenstein")
    halted, far = army(game)["hex"].dropna(), distance(game, army(game, "2nd Army"), "Allenstein")
    game.autoplay({"Russia": "mine", "Germany": "passive"}, turns=2)
    assert army(game)["hex"][halted.index].equals(halted)
    assert distance(game, army(game, "2nd Army"), "Allenstein") < far - 40


def test_a_withdrawing_army_falls_back_and_never_attacks(tmp_path):
    game = planned(tmp_path, "Russia,,withdraw,Kovno")
    far = distance(game, army(game), "Kovno")
    game.autoplay({"Russia": "mine", "Germany": "passive"}, turns=2)
    assert distance(game, army(game), "Kovno") < far / 2
    assert not game.log["order"].str.startswith("Attack").any()


def test_an_attacking_army_accepts_losses_that_an_advancing_one_does_not(tmp_path):
    lost = {}
    for posture in ("attack", "advance"):
        (tmp_path / posture).mkdir()
        game = planned(tmp_path / posture, f"Russia,,{posture},Königsberg")
        players = {"Russia": "mine", "Germany": "passive"}
        lost[posture] = wwnb.simulate(game, 3, players, workers=1)["losses Russia"].mean()
    assert lost["attack"] > lost["advance"]


def test_rennenkampf_marches_south_only_when_the_plan_says_so():
    ends = {}
    for plan in (HISTORICAL, "Rennenkampf marches south"):
        game = wwnb.load("tannenberg-1914", seed=1)
        game.autoplay({"Russia": plan, "Germany": HISTORICAL})
        ends[plan] = distance(game, army(game), "Bischofsburg")
    assert ends["Rennenkampf marches south"] < ends[HISTORICAL] - 20


def test_it_takes_an_objective_that_is_left_open():
    game = wwnb.load("tannenberg-1914", seed=1)
    game.autoplay({"Russia": "computer", "Germany": "passive"}, turns=1)
    assert game.control().loc[game.find("Lyck"), "side"] == "Russia"


def test_it_keeps_its_troops_in_supply_and_attacks_at_better_odds_than_a_marcher():
    odds = {}
    for player in ("marching", "computer"):
        game = wwnb.load("galicia-1914", seed=1)
        game.autoplay(player, turns=5)
        columns = game.log["text"].str.extract(r"^At (\d)-(\d),").dropna().astype(int)
        odds[player] = (columns[0] / columns[1]).mean()
    assert odds["computer"] > 1.2 * odds["marching"]
    for side in game.sides:
        hexes = game.units.query(f"side == '{side}'")["hex"].dropna()
        assert game.supply(side).loc[hexes, "supplied"].mean() > 0.8


def test_without_zones_of_control_it_leaves_no_gap_for_the_enemy_to_march_through():
    game = wwnb.load("west-1918", seed=1)
    game.autoplay({"Central Powers": "passive", "Allies": "computer"}, turns=2)
    war, doctrine = game._session.position, game._session.system.staff.doctrine
    open_ground = doctrine.land(war) & ~war.defended(war.central)
    assert not doctrine.links.fill(war.troops[war.central], open_ground) & war.named["paris"]


def test_it_cannot_see_under_the_top_of_a_stack():
    def moves(strength):
        game = wwnb.load("west-1918", seed=1)
        session = game._session
        seen = game.to_dict("Allies")
        hidden = [u for u in session.position.hex if u not in seen["hex"]]
        for unit in sorted(session.position.fighters(hidden))[::3]:
            game.study.change(unit, attack=strength, defence=strength)
        seats = Seats(session, {"Central Powers": "passive"}, 1, "computer")
        found = []
        while (order := seats.order()).actions[0].verb != "target" and len(found) < 60:
            found += [order] * (order.actions[0].verb == MOVE)
            play_order(session, order)
        return found

    weak = moves(1)
    assert len(weak) > 20
    assert weak == moves(9)
