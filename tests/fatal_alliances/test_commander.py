"""The computer opponent on land: small positions, each with one right answer."""

import dataclasses
import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wwnb.engine.command import Charge
from wwnb.engine.plans import Directive, Plans
from wwnb.players import play_order
from wwnb.systems.fatal_alliances import names as n
from wwnb.systems.fatal_alliances import nations, zones
from wwnb.systems.fatal_alliances.battle import attacks, forecast, results
from wwnb.systems.fatal_alliances.land import movement, rail, supply
from wwnb.systems.fatal_alliances.staff import odds, survey

from .tabletop import french, german, several, small

MARCH, COMBAT = movement.LandMovement(n.CENTRAL), attacks.LandCombat(n.CENTRAL)


def command(game, charge=None, plan=""):
    """Let the computer play until another must decide. Returns its orders."""
    session, orders = game._session, []
    player = session.system.staff.commander(charge or Charge(game.decision.side), 1, plan)
    while not (game.stopped or game.rolling) and game.decision.side == player.side:
        if not (order := player.choose(game.world, game.decision)):
            break
        play_order(session, order)
        orders.append(order)
    return orders


def strong(stem, at):
    return several(german, 2, stem, at, strength=7)


def test_it_gathers_from_behind_the_line_to_attack_a_weak_corps():
    game = small(
        strong("a", "0405"),
        strong("b", "0504"),
        french("x", "0705", strength=3),
        start=[MARCH, COMBAT],
    )
    orders = command(game)
    assert len(attacks.declared(game.world)["0705"]) >= 3
    assert any("the odds are 28 to 3" in each.why for each in orders)


def test_it_does_not_attack_trenches_at_even_odds():
    defenders = several(french, 2, "x", "0705", strength=7, trench=True)
    game = small(strong("a", "0605"), defenders, start=COMBAT)
    assert "Attack hex 0705" in game.choices
    command(game)
    assert game.stopped


def test_it_takes_a_city_that_is_left_open():
    game = small(german("a", "0605"), start=MARCH, held={n.GERMANY: ["0705"]})
    command(game)
    assert game.world.holder["0905"] == n.GERMANY


def test_it_spreads_out_to_bar_every_way_to_a_threatened_city():
    enemy = [several(french, 2, f"x{k}", f"070{k}", trench=True) for k in (3, 5, 7)]
    game = small(
        several(german, 2, "a", "0405"), several(german, 2, "b", "0305"), *enemy, start=MARCH
    )
    command(game)
    front = game.world.board.mask(f"060{column}" for column in range(3, 8))
    assert front & ~zones.enemy(game.world, n.FRANCE) == 0


def test_a_corps_out_of_supply_falls_back_into_it():
    held = {n.GERMANY: ["0701", "0801"]}
    enemy = french("x", "0902", strength=6), french("y", "0901", strength=6)
    game = small(german("a", "0801"), *enemy, start=MARCH, held=held)
    assert not supply.supplied(game.world, "a")
    command(game)
    assert supply.supplied(game.world, "a")


def test_a_slow_reserve_goes_to_the_front_by_rail():
    held = {n.GERMANY: ["0705", "0805", "0905"]}
    pieces = german("a", "Berlin", move=1), french("x", "1105")
    game = small(*pieces, start=rail.RailMovement(n.CENTRAL), held=held)
    command(game)
    assert game.world.hex["a"] == game.hex("Lyon")


def test_a_junior_moves_only_its_own_army_and_leaves_the_phase_open():
    first, second = german("a", "0305"), german("b", "0305")
    first.unit = dataclasses.replace(first.unit, army="1st Army")
    game = small(first, second, french("x", "0705"), start=MARCH)
    army = frozenset({(n.GERMANY, "1st Army")})
    command(game, Charge(n.CENTRAL, army, senior=False))
    assert (game.world.hex["a"] != "0305", game.world.hex["b"]) == (True, "0305")
    assert not game.stopped


def test_a_senior_leaves_a_junior_army_alone():
    first, second = german("a", "0305"), german("b", "0305")
    first.unit = dataclasses.replace(first.unit, army="1st Army")
    game = small(first, second, french("x", "0705"), start=MARCH)
    command(game, Charge(n.CENTRAL, frozenset({(n.GERMANY, "1st Army")})))
    assert (game.world.hex["a"], game.world.hex["b"] != "0305") == ("0305", True)
    assert game.stopped


def directed(posture, *objectives, defence=3):
    game = small(strong("a", "0605"), french("x", "0705", strength=defence), start=[MARCH, COMBAT])
    word = Directive("test", n.GERMANY, "", datetime.date(1914, 1, 1), posture, objectives)
    game.world.scenario = dataclasses.replace(game.world.scenario, plans=Plans((word,)))
    command(game, plan="test")
    return {game.world.hex[unit] for unit in ("a0", "a1")}, bool(attacks.declared(game.world))


def test_it_obeys_the_posture_of_a_plan():
    assert directed("halt") == ({"0605"}, False)
    assert directed("withdraw", "0405") == ({"0405"}, False)
    assert directed("hold", "0605", defence=8) == ({"0605"}, False)
    assert directed("advance", "0705") == ({"0605"}, True)
    assert not directed("advance", "0705", defence=11)[1]
    assert directed("attack", "0705", defence=11)[1]


@settings(max_examples=15, deadline=None, derandomize=True)
@given(
    st.integers(2, 9),
    st.integers(1, 8),
    st.booleans(),
    st.booleans(),
    st.sampled_from(["clear", "mountain", "forest"]),
)
def test_its_quick_odds_agree_with_the_forecast(attack, defence, river, down, ground):
    game = small(
        several(german, 2, "a", "0605", strength=attack),
        several(french, 2, "x", "0705", strength=defence, down=down, trench=True),
        start=COMBAT,
        sides={"0605-0705": "river rail" if river else "rail"},
        terrain={"0705": ground},
    )
    world, units = game.world, ["a0", "a1"]
    target = odds.Target(world, survey.of(world, n.CENTRAL), n.CENTRAL, "0705")
    modifier = target.modifier(units, sum(target.factors(unit, "0605") for unit in units))
    exact = forecast.forecast(world, "0705", units)
    assert exact.odds.endswith(f"({results.signed(modifier)})")


def test_losses_are_counted_in_men():
    game = small(tables={"toll": {"Allies|corps": 2, "Allies|division": 1}})
    staff = game._session.system.staff
    assert staff.losses(game.world, n.ALLIES) == pytest.approx(280_000)
    assert staff.losses(game.world, nations.side_of(game.world, n.GERMANY)) == 0
