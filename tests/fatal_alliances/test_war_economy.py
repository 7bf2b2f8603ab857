"""The economy where it meets the other chapters, and with the campaigns' own numbers."""

import pytest

from wwnb.systems.fatal_alliances import control, nations, pools
from wwnb.systems.fatal_alliances import names as n
from wwnb.systems.fatal_alliances.economy import (
    accounts,
    goods,
    lending,
    production,
    purchases,
    report,
    routing,
    stakes,
    treaties,
)
from wwnb.systems.fatal_alliances.economy.reinforcements import Reinforcements
from wwnb.systems.fatal_alliances.economy.seizure import Blockade, Search
from wwnb.systems.fatal_alliances.peace import realms

from . import campaigns
from .tabletop import (
    CHANNEL,
    NORTH_SEA,
    american,
    austrian,
    british,
    french,
    german,
    section,
    several,
    small,
    turn_of,
    world,
)
from .test_building import shop
from .test_production import CHAIN, TO_KIEL, WORKS, arrived, chosen, convoys, fed, mine

CRUISER = british("cruiser", section(NORTH_SEA, 2), n.WARSHIP)
BALTIC = "Baltic Sea"
BROKEN = {realms.UPHEAVALS: {n.AUSTRIA: "broken"}}

# The blockade


@pytest.mark.rule("5.1.11", "13.5.1")
def test_every_import_that_germany_loses_idles_a_factory():
    game = world(CHAIN, convoys(german, 4, BALTIC), CRUISER, start=Blockade())
    factories = accounts.account(game.world, n.GERMANY).factories
    assert fed(game) == factories
    assert fed(game.do("Seize the American trade")) == factories - 3
    game.fiat(lambda w: pools.store(w, f"Germany {BALTIC}0", n.POOL))
    assert fed(game) == factories - 4


def test_a_country_that_germany_has_taken_is_not_counted_as_a_lost_import():
    game = world(aligned={"Bulgaria": n.GERMANY, "Norway": n.COMMONWEALTH})
    game.fiat(lambda w: control.subject(w, "Romania", n.GERMANY, n.CONQUERED))
    assert arrived(game).keys() & {"Bulgaria", "Norway", "Romania"} == {"Norway"}


def test_the_dutch_cargo_is_not_drawn_as_crossing_the_atlantic_by_rail():
    game = world()
    lines = report.routes(game.world, n.GERMANY).tethers
    labels = [each.label for each in lines if game.hex("Paramaribo") in each.path]
    assert labels == ["In neutral ships"]


def test_britain_depends_on_the_sea_and_the_convoys_of_1914_feed_it():
    game = campaigns.autumn()
    factories = accounts.account(game.world, n.COMMONWEALTH).factories
    assert fed(game, n.COMMONWEALTH) == factories

    def sink(w):
        for unit in w.units_in(w.holding(n.CONVOY)):
            pools.store(w, unit, n.POOL)

    assert fed(game.fiat(sink), n.COMMONWEALTH) < 0.6 * factories


@pytest.mark.rule("5.1.11")
def test_seizing_the_german_trade_does_not_stop_american_cargoes_for_britain():
    """Britain is left with no ports but those on the North Sea."""
    loan = {goods.LOANS: {f"{n.AMERICA}|{n.COMMONWEALTH}|resources": 1}} | chosen(41)
    spare = [american(sea, section(sea, 0), n.CONVOY) for sea in treaties.CHAIN]
    game = world(CHAIN, spare, CRUISER, tables=loan, start=Blockade())
    atlas = game.world.atlas
    west = atlas.ports & atlas.area(n.BRITAIN, "Ireland", "Ulster", "Canada")
    west &= ~atlas.shore[NORTH_SEA] | atlas.shore["Faeroes Gap"]
    game.fiat(lambda w: [control.give(w, e, n.GERMANY) for e in w.board.ids(west)])
    game.do("Seize")
    (sent,) = (e for e in routing.to(game.world, n.COMMONWEALTH) if e.legs)
    assert (NORTH_SEA, n.AMERICA) in sent.legs


@pytest.mark.rule("13.5.1.3")
def test_a_seized_resource_is_lost_though_its_owner_has_another_way_to_send_it():
    game = small(
        convoys(french, 1, NORTH_SEA),
        convoys(british, 1, CHANNEL),
        convoys(american, 1, CHANNEL),
        austrian("U 5", section(CHANNEL, 2), n.SUBMARINE),
        countries=(n.FRANCE, n.AMERICA),
        held={n.FRANCE: ["1109"]},
        sites=WORKS | mine("1109"),
        sides=TO_KIEL,
        active=(n.GERMANY, n.AUSTRIA, n.COMMONWEALTH, n.FRANCE, n.AMERICA),
    )
    assert fed(game, n.FRANCE) == 1
    (sent,) = routing.to(game.world, n.FRANCE)
    war = nations.pair(n.AUSTRIA, dict(sent.legs)[CHANNEL])
    game.fiat(lambda w: w.set(nations.WAR, war, None)).then(Search(n.AUSTRIA))
    assert fed(game.do("Seize 1 cargo"), n.FRANCE) == 0


@pytest.mark.rule("14.4")
def test_a_neutral_finland_has_a_resource_to_send_to_germany():
    game = world(convoys(german, 5, BALTIC), turn=turn_of(1918, 7))
    game.fiat(lambda w: realms.neutralise(w, realms.FINLAND, "14.4"))
    game.fiat(lambda w: lending.agree(w, realms.FINLAND, n.GERMANY, 1))
    assert arrived(game)[realms.FINLAND] == 1


@pytest.mark.rule("13.5.1.1")
def test_a_partisan_on_the_line_stops_a_resource():
    band = french("band", "0205", n.PARTISAN, home=n.GERMANY)
    layout = {"sites": {"0405": None} | mine("0305")}
    assert (fed(small(**layout)), fed(small(band, **layout))) == (1, 0)


# After the break-up of Austria-Hungary


@pytest.mark.rule("14.5", "13.5.3.1")
@pytest.mark.parametrize(("place", "bonus"), [("Berlin", 1), ("Vienna", 0)])
def test_a_former_habsburg_corps_earns_its_bonus_in_germany(place, bonus):
    game = world(german("corps", place, home="Austria"), tables=BROKEN)
    game.fiat(lambda w: production.bonus(w, "corps", game.hex(place)))
    assert game.world.count("lost", f"{n.GERMANY}|bonus") == bonus


@pytest.mark.rule("14.5")
def test_the_loss_of_prague_costs_germany_no_morale():
    tables = BROKEN | {stakes.CONQUESTS: {realms.CZECHS: n.GERMANY}}
    assert not stakes.losses(world(held={n.RUSSIA: ["Prague"]}, tables=tables).world, n.GERMANY)


# Morale


@pytest.mark.rule("14.1")
def test_kiev_is_a_home_city_and_ottawa_counts_as_a_minor_s_capital():
    here = world(held={n.GERMANY: ["Kiev", "Ottawa"]}).world
    assert stakes.losses(here, n.RUSSIA) == {"home cities in enemy hands": -1}
    assert stakes.losses(here, n.COMMONWEALTH) == {"minors' capitals in enemy hands": -1}


@pytest.mark.rule("14.1")
def test_a_conquest_that_frees_itself_before_the_next_morale_stage_still_counts():
    conquest = {nations.PATRON: {"Belgium": n.GERMANY}, nations.STATUS: {"Belgium": n.CONQUERED}}
    game = world(tables=conquest, start=Reinforcements()).finish()
    game.fiat(lambda w: control.subject(w, "Belgium", n.FRANCE, n.ALIGNED))
    assert stakes.losses(game.world, n.GERMANY) == {"minors' capitals in enemy hands": -1}


@pytest.mark.rule("18", "14.3")
def test_a_power_that_keeps_no_morale_owes_no_offensive_points():
    assert "loses morale" in shop().decision.prompt
    assert "loses morale" not in shop(tables={"morale": {n.GERMANY: None}}).decision.prompt


@pytest.mark.parametrize(
    ("level", "points", "year", "spent"),
    [(18, 20, 1914, 0), (16, 2, 1917, 1), (14, 20, 1917, 2), (7, 20, 1917, 6), (7, 10, 1917, 4)],
)
def test_building_as_usual_buys_more_morale_as_the_danger_nears(level, points, year, spent):
    """Weariness is two tenths in 1917. It cannot gain more than ten, or spend more than 40%."""
    game = shop(points=points, turn=turn_of(year, 9), tables={"morale": {n.GERMANY: level}})
    assert purchases.bought(game.do("as usual").world, n.GERMANY, purchases.MORALE) == spent


# Building


@pytest.mark.parametrize(("afloat", "builds"), [(5, True), (40, False)])
def test_a_neutral_america_does_not_usually_build_convoy_points_without_end(afloat, builds):
    fleet = several(american, afloat, "point", section(NORTH_SEA, 0), n.CONVOY)
    game = shop(fleet, power=n.AMERICA).do("as usual")
    assert bool(pools.waiting(game.world, n.AMERICA, n.CIRCLE)) == builds


@pytest.mark.rule("4.1.1", "20.5.2")
@pytest.mark.parametrize("disbanded", [False, True])
def test_italy_and_a_minor_that_have_joined_get_their_annual_additions(disbanded):
    game = campaigns.autumn()

    def next_year(w):
        w.set("track", "turn", turn_of(1918, 1))
        w.set(nations.ALOOF, n.ITALY, None)
        control.subject(w, "Bulgaria", n.GERMANY, n.ALIGNED)
        w.set(pools.DISBANDED, "Bulgaria", disbanded or None)

    def later(nation):
        kits = (game.world.kit[unit] for unit in pools.of(game.world, nation))
        return {game.box(e.id) for e in kits if 1914 < e.year <= 1918 and e.kind != n.MILITIA}

    game.fiat(next_year).then(Reinforcements())
    assert later(n.ITALY) == {n.POOL}
    assert later("Bulgaria") == {None if disbanded else n.POOL}
    assert later("Romania") == {None}
