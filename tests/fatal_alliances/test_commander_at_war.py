"""The computer opponent in the two campaigns: the sea, the purse, politics, and what it may see."""

import random

import pytest

from wwnb.engine.command import Charge
from wwnb.engine.frames import _FRAMES, Choice
from wwnb.players import Seats, play_order
from wwnb.systems.fatal_alliances import names as n
from wwnb.systems.fatal_alliances import nations
from wwnb.systems.fatal_alliances.economy import building, lending, purchases
from wwnb.systems.fatal_alliances.economy.goods import FUNDS, INCOME
from wwnb.systems.fatal_alliances.peace import treaties
from wwnb.systems.fatal_alliances.politics import influence, markers
from wwnb.systems.fatal_alliances.sea.state import SCREEN
from wwnb.systems.fatal_alliances.staff.routine import ROUTINE

from .campaigns import campaign
from .test_commander import command


def played(year, turns):
    table, orders = campaign(year), []
    seats = Seats(table._session, {}, 1, "computer")
    while table.turn <= turns:
        orders.append(seats.order())
        play_order(table._session, orders[-1])
    return table, orders


@pytest.fixture(scope="module")
def opening():
    return played(1914, 2)


def said(table, words):
    return [
        note
        for step in table._session.history.now.line()
        for note in step.notes
        if words in note.text
    ]


def test_every_kind_of_decision_has_an_answer():
    asked = {name for name, kind in _FRAMES.items() if issubclass(kind, Choice)}
    assert {name for name in asked if name.startswith("fa.")} == ROUTINE.keys()


def test_every_order_gives_a_sentence_and_leaves_a_sound_position(opening):
    table, orders = opening
    assert [each for each in orders if not (each.why[0].isupper() and each.why[-1] == ".")] == []
    assert table._session.system.faults(table.world) == []
    assert not said(table, "for overstacking")


def test_germany_goes_through_belgium_and_britain_comes_in(opening):
    table, _ = opening
    assert said(table, "Germany declares war on Belgium")
    assert said(table, "advances into Liège")
    assert nations.is_active(table.world, n.COMMONWEALTH)


def test_britain_blockades_and_sends_its_army_over(opening):
    table, _ = opening
    assert said(table, "Commonwealth seizes")
    world = table.world
    assert world.hexes_of(n.COMMONWEALTH, n.LAND) & world.atlas.area("France", "Belgium")


def test_each_side_courts_its_likeliest_partner(opening):
    table, _ = opening
    bought = " ".join(note.text for note in said(table, " buy "))
    assert "attempts on Ottoman Empire" in bought
    assert "attempts on Italy" in bought


def test_submarines_hunt_convoys_and_the_rich_lend_to_the_shaken():
    table, _ = played(1917, 1)
    assert said(table, "The Central Powers hunt convoys")
    table.then(lending.Lend(n.GERMANY))
    command(table)
    assert lending.promised(table.world, n.GERMANY, "build points").get(n.AUSTRIA)


@pytest.mark.parametrize(("level", "spends"), [(15, False), (4, True)])
def test_it_pays_for_morale_only_when_morale_is_low(level, spends):
    def fund(world):
        world.set("morale", n.FRANCE, level)
        world.set(FUNDS, n.FRANCE, 20)
        world.set(INCOME, n.FRANCE, 20)
        world.set("track", "turn", 10)

    table = campaign(1917).fiat(fund).then(building.Build(n.FRANCE))
    command(table)
    assert bool(purchases.bought(table.world, n.FRANCE, purchases.MORALE)) == spends
    assert purchases.bought(table.world, n.FRANCE, purchases.INFANTRY)
    assert not purchases.offensives_owed(table.world, n.FRANCE)


@pytest.mark.parametrize(
    ("proposer", "foe", "answer"),
    [(n.FRANCE, n.GERMANY, "Accept the treaty"), (n.GERMANY, n.FRANCE, "Go on with the war")],
)
def test_only_the_side_that_is_ahead_accepts_peace_as_things_stand(proposer, foe, answer):
    table = campaign(1917).then(treaties.Treaty(proposer, foe, False))
    assert command(table)[0].actions[0].text == answer


def scramble(world, power, rng):
    """Change all that a power may not know."""
    world.set("dice", "seed", rng.randrange(10**6))
    enemy = world.enemy(world.powers[power])
    for key, values in sorted(world.tables[markers.HELD].items()):
        if not key.startswith(f"{power}|"):
            world.set(markers.HELD, key, tuple(rng.randrange(6) for _ in values))
    for nation in influence.courtable(world):
        world.set(influence.BIDS, f"{enemy}|{nation}", rng.randrange(3) or None)
    for ship in world.deployed(nations.leader(world, enemy), n.SEA):
        world.set(SCREEN, f"{enemy}|{ship}", rng.random() < 0.5 or None)


def test_it_gives_the_same_order_whatever_is_hidden_and_writes_nothing():
    """Random play takes every third decision, so that it also takes over in mid-procedure."""
    session, rng, seen = campaign(1914)._session, random.Random(1), set()
    system, gambler = session.system, Seats(session, {}, 1, "random")
    while session.position.turn < 2:
        world, decision = session.position, session.decision
        name, charge = world.stack[-1].name, Charge(decision.side)
        if rng.random() < 0.33:
            play_order(session, gambler.order())
            continue
        order = system.staff.commander(charge, 1).choose(world, decision)
        assert not world.changes
        if name not in seen or rng.random() < 0.03:
            other = world.copy()
            other._cache = {}
            scramble(other, decision.power, rng)
            if name not in seen and len(seen) % 10 == 0:
                assert other.to_dict() != world.to_dict()
                assert system.view(other, decision.power) == system.view(world, decision.power)
            again = system.staff.commander(charge, 1).choose(other, decision)
            assert (again.actions, again.why) == (order.actions, order.why)
        seen.add(name)
        play_order(session, order)
    assert {"fa.bid", "fa.march", "fa.naval orders", "fa.build", "fa.declare attacks"} <= seen
