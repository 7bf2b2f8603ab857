"""The computer opponent in whole games: legal, blind to secrets, and able to share a side."""

import dataclasses
import random
import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wwnb
from wwnb.engine.actions import MOVE
from wwnb.engine.command import Charge
from wwnb.engine.frames import _FRAMES
from wwnb.engine.plans import Directive, Plans
from wwnb.engine.session import Session
from wwnb.engine.yardsticks import Gambler
from wwnb.players import Seats, play_order
from wwnb.systems.great_war_commander import victory, windows
from wwnb.systems.great_war_commander.staff import incidents
from wwnb.systems.great_war_commander.staff.situation import Situation
from wwnb.systems.great_war_commander.system import GreatWarCommander

ROSSIGNOL, BERRY = "rossignol-1914", "berry-au-bac-1917"
CARD = re.compile(r"\b[A-Z]-S?\d+\b")


@cache
def system(name):
    return wwnb.load(name)._session.system


def orders(session, players, most=None):
    """Each is played once the caller has looked at it."""
    seats = Seats(session, players, 1)
    while (most is None or session.history.now.depth < most) and (order := seats.order()):
        yield order
        play_order(session, order)


def played(session, players, most=None):
    return list(orders(session, players, most))


@pytest.mark.parametrize("side", ["France", "Germany"])
def test_it_beats_random_play_from_either_side_and_gives_its_reasons(side):
    session = Session.start(system(ROSSIGNOL), 1)
    players = {"France": "random", "Germany": "random", side: "computer"}
    reasons = {each.why for each in orders(session, players) if session.decision.side == side}
    assert session.result.winner == side
    assert [why for why in reasons if not re.fullmatch(r"[A-ZÉ].{15,200}\.", why)] == []
    assert not any(map(CARD.search, reasons))


def scrambled(session, side, rng):
    """The same view for `side`, with other cards, chits and dice behind it."""
    field = session.position.copy()
    field.set("dice", "seed", rng.randrange(10**6))
    for each in field.site.sides:
        tables = ("sealed", "deck") if each == side else ("hand", "sealed", "deck")
        piles = [field.listed(table, each) for table in tables]
        unseen = [card for pile in piles for card in pile]
        rng.shuffle(unseen)
        for table, pile in zip(tables, piles, strict=True):
            field.set(table, each, tuple(unseen.pop() for _ in pile) or None)
    enemy = field.enemy(side)
    if (held := field.tables["strategy"].get(enemy)) and (pool := field.listed("pool", enemy)):
        field.set("strategy", enemy, other := rng.choice(pool))
        field.set("pool", enemy, tuple(held if each == other else each for each in pool))
    for chit in victory.secrets(field, enemy):
        free = [c for c in field.site.charts.chits if c not in field.tables["chits"] and c < "Y"]
        field.set("chits", rng.choice(free), enemy)
        field.set("chits", chit, None)
    for rows in field.tables.values():  # Nor may the order of a table matter.
        items = list(rows.items())
        rows.clear()
        rows.update(reversed(items))
    return field


def test_it_gives_the_same_order_whatever_is_hidden_and_writes_nothing():
    """The second opinion is a new commander's, so nothing remembered matters either."""
    session, rng = Session.start(system(BERRY), 2), random.Random(1)
    rules, differed = session.system, 0
    for order in orders(session, {"France": "computer", "Germany": "computer"}, 220):
        field, decision = session.position, session.decision
        assert field.changes == []
        other = scrambled(session, decision.side, rng)
        assert rules.view(other, decision.side) == rules.view(field, decision.side)
        differed += other.tables["hand"] != field.tables["hand"]
        assert rules.staff.commander(Charge(decision.side), 1).choose(other, decision) == order
    assert differed > 200


@settings(max_examples=5, deadline=None, derandomize=True)
@given(st.sampled_from([ROSSIGNOL, BERRY]), st.integers(0, 999))
def test_it_takes_over_in_the_middle_of_whatever_another_has_begun(name, seed):
    session, rng = Session.start(system(name), seed), random.Random(seed)
    staff = session.system.staff
    while (decision := session.decision) and session.history.now.depth < 250:
        charge = Charge(decision.side)
        player = rng.choice([staff.commander(charge, 1), Gambler(staff, charge, rng.random())])
        play_order(session, player.choose(session.position, decision))
        assert session.system.faults(session.position) == []


def kinds_of(cls):
    return [each for each in _FRAMES.values() if issubclass(each, cls)]


def test_it_has_a_view_on_every_small_choice():
    session = Session.start(system(BERRY), 1)
    player = session.system.staff.commander(Charge("France"), 1)
    s = Situation(player, session.position, session.decision)
    frames = [each(*["France"] * len(dataclasses.fields(each))) for each in kinds_of(windows.Pick)]
    unjudged = {each.name.split("/")[1] for each in frames if not incidents.judge(s, each)}
    assert len(frames) > 40
    assert unjudged == {"spotter", "alignment", "air-run"}  # These belong to `bombardment`.


def test_a_junior_moves_his_own_company_and_leaves_the_rest_of_the_turn():
    session = Session.start(system(ROSSIGNOL), 1)
    field, before = session.position, dict(session.position.hex)
    players = {"8th Company": "computer", "France": "human", "Germany": "passive"}
    played(session, players)
    moved = {unit for unit in before if field.hex[unit] != before[unit]}
    assert moved
    assert {field.units[unit].corps for unit in moved} == {"8th Company"}
    assert session.decision.side == "France"
    assert field.count("track", "orders") == 1


def test_a_senior_leaves_alone_a_company_that_is_not_his():
    session = Session.start(system(ROSSIGNOL), 1)
    players = {"8th Company": "passive", "France": "computer", "Germany": "passive"}
    moves = [a for each in played(session, players, 120) for a in each.actions if a.verb == MOVE]
    companies = {session.position.units[each.unit].corps for each in moves}
    assert "7th Company" in companies
    assert "8th Company" not in companies


def under_plan(posture, *objectives):
    """The French at Rossignol, after some turns against Germans who do nothing."""
    scenario = system(ROSSIGNOL).scenario
    directive = Directive("mine", "France", "", scenario.start, posture, objectives)
    rules = GreatWarCommander(dataclasses.replace(scenario, plans=Plans((directive,))))
    session = Session.start(rules, 1)
    start = dict(session.position.hex)
    given = played(session, {"France": "mine", "Germany": "passive"}, 110)
    field = session.position
    platoons = [unit for unit in field.force("France", "platoon") if unit in start]
    verbs = {action.verb for order in given for action in order.actions}
    return field, {start[unit]: field.hex[unit] for unit in platoons}, verbs


def test_under_a_plan_to_halt_nobody_stirs():
    _, moves, verbs = under_plan("halt")
    assert all(start == end for start, end in moves.items())
    assert "target" not in verbs


def test_under_a_plan_to_withdraw_it_falls_back_to_its_edge_without_firing():
    field, moves, verbs = under_plan("withdraw")
    assert {field.board[end].row for end in moves.values()} == {11}
    assert "target" not in verbs


def test_under_a_plan_it_makes_for_the_plans_objective_and_not_the_games():
    field, moves, _ = under_plan("advance", "B10")
    apart = field.grid.range["B10"]
    assert min(apart[end] for end in moves.values()) == 0
    assert all(apart[end] < apart[start] for start, end in moves.items())
