"""The computer opponent's judgement, where any player would agree on the right course."""

import pytest

from wwnb.engine.command import Charge
from wwnb.engine.frames import Choice
from wwnb.players import play_order
from wwnb.systems.great_war_commander import sight
from wwnb.systems.great_war_commander.staff import odds, views

from .moments import field
from .tabletop import FRANCE, GERMANY, card, french, german

FAR_AWAY = ["A1", "B1", "C1", "D1"]
ATTACKING = {
    "defender": FRANCE,
    "terms": {FRANCE: {"controls": [1, 2, 3, 4, 5]}},
    "chits": {"Q": "open"},
}


def lead_on(game, side=GERMANY):
    """The computer plays for a side until a card must be drawn, or the other side decide."""
    session, given = game._session, []
    commander = session.system.staff.commander(Charge(side), 1)
    while game.decision and game.side == side and isinstance(game.field.stack[-1], Choice):
        given.append(commander.choose(game.field, game.decision))
        play_order(session, given[-1])
    return given


def test_the_chances_are_those_of_two_dice():
    assert odds.at_least(10) == pytest.approx(6 / 36)
    assert odds.beats(0) == pytest.approx((1296 - 146) / 2 / 1296)
    assert (odds.beats(-10), odds.beats(11), odds.beats(40)) == pytest.approx((0, 1, 1))
    assert odds.hits(25) == pytest.approx(4 / 36)


def test_its_survey_follows_the_ground_as_shells_and_smoke_change_it():
    game = field(ground={"woods": "H5 F4", "brush": "J4"}, markers={"smoke": {"G2": 3}})
    assert "H7" not in views.view(game.field, "H3")
    game.field.set("ground", "H5", "shell hole")
    looks = {h: sight.look(game.field, "H3", h) for h in game.field.board.index if h != "H3"}
    assert views.view(game.field, "H3") == {h: s.hindrance for h, s in looks.items() if s.clear}
    assert "H7" in views.view(game.field, "H3")


def test_a_leader_and_his_platoon_storm_a_machine_gun():
    game = field(
        german("g", "H4"),
        german("captain", "H4", "captain"),
        french("f", "H5", "squad", weapon="hotchkiss"),
        hands={GERMANY: ["Advance"]},
        **ATTACKING,
    )
    lead_on(game)
    assert (game.at("g"), game.at("captain")) == ("H5", "H5")
    assert game.drawing == "Melee at H5"


def test_a_squad_does_not_storm_a_platoon():
    counters = german("g", "H4", "squad"), french("f", "H5")
    game = field(*counters, hands={GERMANY: ["Advance"]}, **ATTACKING)
    lead_on(game)
    assert game.at("g") == "H4"


def test_it_fires_on_the_broken_platoon_in_the_open_and_not_on_the_bunker():
    game = field(
        german("g", "H3", weapon="mg08"),
        french("safe", "G6"),
        french("shaken", "I6", state="broken"),
        markers={"bunker": "G6"},
        hands={GERMANY: ["Fire"]},
    )
    shot = lead_on(game)[-1]
    assert shot.actions[0].hex == "I6"
    assert shot.why == "German g fires on French shaken, since a second break would finish it."


def test_it_walks_into_an_empty_objective():
    game = field(
        german("g", "H3"), objectives=["H5", *FAR_AWAY], hands={GERMANY: ["Move"]}, **ATTACKING
    )
    lead_on(game)
    assert game.rows("held")["1"] == GERMANY


def test_it_approaches_among_the_rocks_where_that_is_as_quick_as_the_open():
    game = field(
        german("g", "H3"),
        french("gun", "H9", "squad", weapon="hotchkiss"),
        ground={"rocks": "I4 I5 I6 I7 I8 J4 J5 J6"},
        objectives=["H9", "G10", "H10", "I10", "H11"],
        hands={GERMANY: ["Move"]},
        **ATTACKING,
    )
    lead_on(game)
    assert game.field.terrain(game.at("g")) == "rocks"
    assert game.field.grid.range["H9"][game.at("g")] < 6


def test_a_defender_stays_in_his_trench_on_the_objective():
    game = field(
        german("g", "H3"),
        french("f", "H8"),
        markers={"trench": "H3"},
        objectives=["H3", *FAR_AWAY],
        defender=GERMANY,
        hands={GERMANY: ["Move"]},
    )
    lead_on(game)
    assert game.at("g") == "H3"


def test_it_rallies_before_it_does_anything_else():
    counters = german("g", "H3"), german("shaken", "F3", state="broken"), french("f", "H5")
    game = field(*counters, hands={GERMANY: ["Fire", "Recover"]})
    lead_on(game)
    assert game.drawing == "Rally of German shaken"


def test_with_nothing_to_do_it_discards_the_useless_and_keeps_its_recover():
    game = field(hands={GERMANY: [card(), card("Rout"), "Recover"]}, deal=False)
    recover = game.held(GERMANY, "Recover")
    lead_on(game)
    assert game.hand(GERMANY) == [recover]


def test_it_discards_even_a_good_card_rather_than_stop_the_clock():
    game = field(hands={GERMANY: ["Recover"]}, deal=False)
    lead_on(game)
    assert game.hand(GERMANY) == []


def test_it_opens_fire_on_a_platoon_that_moves_in_the_open():
    counters = german("g", "H3", "squad", weapon="mg08"), french("f", "H8")
    game = field(*counters, side=FRANCE, hands={GERMANY: ["Opportunity Fire"]})
    game.order("Move", "f").march("f", "H7")
    lead_on(game)
    assert game.drawing == "The attack"


@pytest.mark.parametrize(("roll", "played"), [(2, False), (11, True)])
def test_it_takes_cover_only_from_fire_that_could_hurt(roll, played):
    counters = german("g", "H3"), french("f", "H5", firepower=9)
    game = field(*counters, side=FRANCE, markers={"trench": "H3"}, hands={GERMANY: ["Take Cover"]})
    game.order("Fire", "f").shoot("H3", "f").total(roll)
    lead_on(game)
    assert bool(game.cited("A36")) == played


def test_it_does_not_shell_an_enemy_who_is_among_its_own_men():
    ours = [german(f"g{n}", at, state="broken") for n, at in enumerate(("G5", "I5", "H4"))]
    game = field(
        *ours,
        french("near", "H5"),
        french("far", "C5"),
        terms={GERMANY: {"telephone": 10, "points": 5}},
        hands={GERMANY: ["Artillery Request"]},
    )
    aim = lead_on(game)[-1].actions[0].hex
    assert game.field.grid.range["C5"][aim] <= 1


@pytest.mark.parametrize(("roll", "initiative"), [(2, FRANCE), (8, GERMANY)])
def test_it_spends_the_initiative_to_save_a_formation(roll, initiative):
    counters = german("g", "H3", state="broken"), french("f", "H5")
    game = field(*counters, side=FRANCE, ask={"rolls": "when it is grave"})
    game.order("Fire", "f").shoot("H3", "f").total(7, roll)
    lead_on(game)
    assert game.initiative == initiative
