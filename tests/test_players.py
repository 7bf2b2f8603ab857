"""The computer's seats at a game, and its three simple players."""

import pytest

import wwnb
from wwnb.engine.actions import MOVE
from wwnb.engine.places import km
from wwnb.players import Seats, play_order

SHORT = ["galicia-1914", "tannenberg-1914", "rossignol-1914", "west-1918", "world-1917"]


def steps(game):
    return game._session.history.now.line()[1:]


@pytest.mark.parametrize("name", SHORT)
def test_passive_players_end_the_game_and_lose_few_men(name):
    row = wwnb.simulate(name, 1, dict.fromkeys(wwnb.load(name).sides, "passive")).iloc[0]
    assert row["reason"]
    assert row.filter(like="lead").sum() == 0
    assert row.filter(like="losses").sum() == 0


@pytest.mark.parametrize("name", SHORT)
def test_marching_players_meet_and_fight(name):
    row = wwnb.simulate(name, 1, dict.fromkeys(wwnb.load(name).sides, "marching")).iloc[0]
    assert (row.filter(like="losses") > 0).all()


@pytest.mark.parametrize("player", ["random", "passive", "marching"])
@pytest.mark.parametrize("name", SHORT)
def test_choosing_writes_nothing_and_depends_on_the_seed_alone(name, player):
    session = wwnb.load(name, seed=1)._session
    one, other = (Seats(session, {}, 7, player) for _ in range(2))
    for number in range(60):
        before = number % 20 or session.position.to_dict()
        if not (order := one.order()):
            break
        assert other.order() == order
        assert before == (number % 20 or session.position.to_dict())
        play_order(session, order)
    assert session.history.now.depth > 20


def test_autoplay_stops_for_the_side_that_it_was_not_given():
    game = wwnb.load("galicia-1914", seed=1)
    game.autoplay({"Russia": "random"})
    assert game.decision.side == "Austria-Hungary"
    assert {step.side for step in steps(game)} == {"Russia"}


def test_autoplay_stops_after_some_turns():
    game = wwnb.load("tannenberg-1914", seed=1)
    game.autoplay("passive", turns=2)
    assert game.to_dict()["track"]["turn"] == 3


def test_an_army_is_marched_while_the_rest_stand():
    game = wwnb.load("tannenberg-1914", seed=1)
    start = game.units
    players = {"Russian 2nd Army": "marching", "Russia": "passive", "Germany": "passive"}
    game.autoplay(players, turns=1)
    moved = start[start["hex"].notna() & (start["hex"] != game.units["hex"])]
    assert set(zip(moved["power"], moved["army"], strict=True)) == {("Russia", "2nd Army")}


def test_a_marcher_ends_nearer_to_an_objective():
    game = wwnb.load("tannenberg-1914", seed=1)
    session, staff = game._session, game._session.system.staff
    position, board = session.position, session.position.board
    seats = Seats(session, {}, 1, "marching")
    while (order := seats.order()).actions[0].verb != MOVE:
        play_order(session, order)
    move, side = order.actions[0], game.decision.side
    goals = board.ids(staff.objectives(position, side) & ~staff.holdings(position, side))
    before, after = (
        min(km(board[each].centre, board[goal].centre) for goal in goals)
        for each in (position.hex[move.unit], move.hex)
    )
    assert after < before


@pytest.mark.parametrize(
    ("players", "turns", "words"),
    [
        ({"Rusia": "random"}, None, "Did you mean 'Russia'"),
        ({"Russia": "oracle"}, None, "no player or plan"),
        ({"3rd Army": "random"}, None, "could mean"),
        ({"Austria-Hungary": "random", "Germany": "passive"}, None, "given to both"),
        (["Russia"], None, "who plays what"),
        ("random", 0, "1 or more"),
    ],
)
def test_bad_seating_is_named_and_changes_nothing(players, turns, words):
    game = wwnb.load("galicia-1914", seed=1)
    with pytest.raises(wwnb.Error, match=words):
        game.autoplay(players, turns)
    assert not steps(game)
