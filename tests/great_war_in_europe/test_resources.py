"""The Resource Phase (5.1). Incomes are those of income.csv, beside this file."""

import pytest

from wwnb.systems.great_war_in_europe import names as n
from wwnb.systems.great_war_in_europe import victory
from wwnb.systems.great_war_in_europe.resources import Resources, Treasury, watch

from .quarters import onward, order, phase, quarter
from .tabletop import (
    ALLIES,
    CENTRAL,
    HQ,
    british,
    french,
    german,
    italian,
    russian,
    serb,
    small,
    turk,
    world,
)

rule = pytest.mark.rule
MONS, LENS, BETHUNE, LONGWY, PLOESTI, KIEV = "W6316", "W6312", "W6310", "W5425", "E2623", "E4129"


def resources(letter, *pieces, **state):
    return phase(letter, [Resources()], *pieces, **state)


@rule("5.11")
def test_new_units_go_into_the_box_of_their_region():
    due = {"arrives": "1915-04-01"}
    table = resources(
        "D",
        german("g", None, front="Western", **due),
        british("b", None, front="Iraqi", **due),
        russian("r", None, front="Caucasus", **due),
        french("late", None, arrives="1915-07-01"),
        italian("neutral", None, **due),
    )
    assert table.war.tables["box"] == {"g": n.READY, "b": n.READY_EAST, "r": n.READY_EAST}


@rule("R3")
@pytest.mark.parametrize(("date", "arrived"), [("1915-05-10", True), ("1915-05-20", False)])
def test_a_unit_arrives_in_the_strategic_turn_nearest_to_its_date(date, arrived):
    """D ends March and E ends June, so 16 May is half-way."""
    table = quarter("D", german("g", None, arrives=date)).finish()
    assert ("g" in table.war.tables["box"]) == arrived
    assert onward(table, "E").war.tables["box"] == {"g": n.READY}


@rule("5.12", "R2")
def test_nations_at_war_gain_their_income_and_neutrals_nothing():
    table = resources("A", rp={n.GERMANY: 3})
    assert [table.rp(each) for each in (n.GERMANY, n.AUSTRIA, n.FRANCE)] == [17, 6, 8]
    assert [table.rp(each) for each in n.NEUTRALS] == [0] * 6
    assert resources("E", neutral=[n.AMERICA]).rp(n.ITALY) == 4


@rule("5.12")
def test_chits_enter_the_pool_in_their_strategic_turn_and_only_once():
    table = resources("D", tables={"chit": {"typhus": n.GONE}})
    chits = "central-chlorine", "allied-chlorine", "typhus"
    assert [table.chit(each) for each in chits] == [n.POOL, None, n.GONE]


@rule("5.13")
def test_points_above_ten_can_be_spent_but_not_kept():
    table = quarter("A", german("g", n.ELIMINATED), rp={n.GERMANY: 9, n.AUSTRIA: 4})
    table.until("Rebuild lost steps")
    assert table.rp(n.GERMANY) == 23
    table.do("Rebuild German g").finish()
    assert [table.rp(each) for each in (n.GERMANY, n.AUSTRIA, n.FRANCE)] == [10, 10, 8]


@rule("5.14")
@pytest.mark.parametrize(("letter", "recovers"), [("A", 1), ("B", 0), ("C", 0), ("D", 1)])
def test_supplied_headquarters_recover_except_in_the_shell_shortage(letter, recovers):
    staffs = german("fed", "0405", kind=HQ), german("cut off", "1201", kind=HQ)
    ring = [french(at, at) for at in ("1101", "1102", "1202")]
    depleted = {"depleted": {"fed": True, "cut off": True}}
    table = resources(letter, *staffs, ring, board=small, tables=depleted)
    assert set(table.war.tables["depleted"]) == ({"cut off"} if recovers else {"fed", "cut off"})


@rule("5.15")
@pytest.mark.parametrize(
    ("game", "points"),
    [(n.EUROPE, [4, 11, 1]), (n.NEAR_EAST, [1, 1, 2]), (n.COMBINED, [5, 12, 3])],
)
def test_the_near_east_adds_to_three_incomes(game, points):
    table = resources("D", game=game)
    assert [table.rp(each) for each in (n.BRITAIN, n.RUSSIA, n.TURKEY)] == points


def end_of(table, turn):
    table.then("nothing", turn=turn)
    table._session.edit("the turn ends", watch)
    return table


def german_income(table, turn):
    before = table.rp(n.GERMANY)
    return table.then([Resources()], turn=turn).rp(n.GERMANY) - before


@rule("5.16")
@pytest.mark.parametrize(
    ("mine", "worth"),
    [(MONS, 1), (LENS, 1), (BETHUNE, 1), (LONGWY, 1), (PLOESTI, 1), (KIEV, 2)],
)
def test_a_resource_hex_pays_four_turns_after_its_capture(mine, worth):
    table = world(start="nothing", neutral=[n.AMERICA], held={CENTRAL: [mine]})
    assert german_income(end_of(table, 10), 13) == 14
    assert german_income(end_of(table, 14), 14) == 14 + worth


@rule("5.16")
def test_the_wait_is_counted_in_play():
    """Mons falls in turn 1, so the first Strategic Turn to see its point is C, after turn 6."""
    table = world(start="turn", held={CENTRAL: [MONS]}, game=n.EUROPE)
    while len(table.notes("5.12")) < 3:
        table.roll(1) if table.rolling else table.idle()
    assert ["Germany 15" in note.text for note in table.notes("5.12")] == [False, False, True]


@rule("5.16")
def test_the_wait_begins_again_when_the_line_is_cut():
    neighbours = world(start="nothing").war.board.neighbours[MONS]
    table = end_of(world([french(h, None) for h in neighbours], held={CENTRAL: [MONS]}), 10)

    def ring(on):
        def edit(war):
            for each in neighbours:
                war.set("hex", each, each if on else None)

        table._session.edit("the French come and go", edit)
        return table

    end_of(ring(True), 11)
    end_of(ring(False), 12)
    assert [german_income(table, turn) for turn in (14, 15, 16)] == [14, 14, 15]


@rule("5.16")
def test_a_mine_that_the_allies_retake_stops_paying():
    state = {"held": {CENTRAL: [MONS]}, "tables": {"resource": {MONS: 1}}, "turn": 10}
    table = world(french("f", "W6216"), side=ALLIES, **state)
    table.move("f", MONS)
    assert german_income(table, 11) == 14


@rule("5.16")
def test_ploesti_pays_at_once_if_romania_joins_the_central_powers():
    table = world(start="new units", turn=28, tables={"entering": {n.ROMANIA: CENTRAL}}).finish()
    assert german_income(end_of(table, 28), 28) == 15


def treasury(side, *pieces, letter="F", **state):
    purses = dict.fromkeys((n.BRITAIN, n.FRANCE, n.GERMANY, n.AUSTRIA), 9)
    return phase(letter, [Treasury(side)], *pieces, rp=purses, **state)


def send(table, donor, to, points=1):
    for _ in range(points):
        order(table, "transfer", option=f"{donor}:{to}")
    return table


def cannot_send(table, donor, to, words):
    with table.refuses("5.17", words):
        send(table, donor, to)


@rule("5.17")
def test_russia_may_have_one_point_from_britain_or_france():
    table = send(treasury(ALLIES), n.FRANCE, n.RUSSIA)
    assert (table.rp(n.FRANCE), table.rp(n.RUSSIA)) == (8, 1)
    cannot_send(table, n.BRITAIN, n.RUSSIA, "may receive 1")
    cannot_send(table, n.BRITAIN, n.FRANCE, "only Germany gives")


@rule("5.17")
@pytest.mark.parametrize(
    "straits", [{"held": {ALLIES: ["E1328"]}}, {"played": ["turkey-surrendered"]}]
)
def test_or_six_from_both_once_the_straits_are_open(straits):
    table = send(send(treasury(ALLIES, **straits), n.FRANCE, n.RUSSIA, 4), n.BRITAIN, n.RUSSIA, 2)
    assert table.rp(n.RUSSIA) == 6
    cannot_send(table, n.BRITAIN, n.RUSSIA, "6 once")


@rule("5.17")
def test_serbia_may_have_six_from_one_ally_by_way_of_salonika():
    staff, landed = serb("s", "E2015", kind=HQ), {"held": {ALLIES: ["E1116"]}}
    cannot_send(treasury(ALLIES, staff), n.FRANCE, n.SERBIA, "from Salonika")
    cannot_send(treasury(ALLIES, serb("s", "E2015"), **landed), n.FRANCE, n.SERBIA, "headquarters")
    table = send(treasury(ALLIES, staff, **landed), n.FRANCE, n.SERBIA)
    cannot_send(table, n.BRITAIN, n.SERBIA, "one ally")
    assert send(table, n.FRANCE, n.SERBIA, 5).rp(n.SERBIA) == 6
    cannot_send(table, n.FRANCE, n.SERBIA, "may send it 6")
    ring = [german(each, each) for each in table.war.board.neighbours["E2015"]]
    cannot_send(treasury(ALLIES, staff, ring, **landed), n.FRANCE, n.SERBIA, "open line")


@rule("5.17")
def test_germany_gives_six_in_all_to_allies_that_berlin_is_joined_to():
    table = treasury(CENTRAL, turk("t", "E1328"), neutral=[n.ROMANIA, n.GREECE])
    cannot_send(table, n.GERMANY, n.TURKEY, "from Berlin")
    cannot_send(table, n.AUSTRIA, n.GERMANY, "only Germany")
    serbia = table.war.board.ids(table.war.atlas.country[n.SERBIA])
    table = treasury(CENTRAL, neutral=[n.ROMANIA, n.GREECE], held={CENTRAL: serbia})
    send(send(table, n.GERMANY, n.TURKEY, 4), n.GERMANY, n.BULGARIA, 2)
    assert [table.rp(each) for each in (n.GERMANY, n.TURKEY, n.BULGARIA)] == [3, 4, 2]
    cannot_send(table, n.GERMANY, n.AUSTRIA, "6 in all")


@rule("5.18")
@pytest.mark.parametrize(("dice", "raised"), [((1, 2), 3), ((3, 4), 7), ((6, 6), 7)])
@pytest.mark.parametrize(("power", "side", "vp"), [(n.FRANCE, ALLIES, 1), (n.GERMANY, CENTRAL, -1)])
def test_emergency_replacements_cost_a_victory_point(power, side, vp, dice, raised):
    table = treasury(side)
    before = victory.points(table.war)
    table.do("Emergency").roll(*dice)
    assert (table.rp(power), victory.points(table.war)) == (9 + raised, before + vp)
    with table.refuses("5.18", "once in a Strategic Turn"):
        order(table, "emergency", option=power)


@rule("5.18")
def test_who_may_call_them_up_and_when():
    def offered(side, **state):
        return any("Emergency" in each for each in treasury(side, **state).choices)

    assert [offered(CENTRAL, letter=each) for each in "CDOP"] == [False, True, True, False]
    assert offered(ALLIES, letter="A")
    assert not offered(ALLIES, played=["french-mutiny"])
    table = resources("D")
    assert table.decision.side == ALLIES
    assert table.do("End the Resource Phase").decision.side == CENTRAL
