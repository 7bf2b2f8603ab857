"""Courting the neutrals, subversion, political events, and American opinion."""

from wwnb.engine.actions import PICK, Action
from wwnb.engine.command import Order, order
from wwnb.systems.fatal_alliances import names as n
from wwnb.systems.fatal_alliances import nations
from wwnb.systems.fatal_alliances.economy import seizure
from wwnb.systems.fatal_alliances.politics import (
    actions,
    events,
    flags,
    influence,
    markers,
    measures,
    minors,
    options,
    wars,
)
from wwnb.systems.fatal_alliances.sea import forces
from wwnb.systems.fatal_alliances.staff import worth
from wwnb.systems.fatal_alliances.staff.desk import Case, answers
from wwnb.systems.fatal_alliances.world import World

_WORTH_A_POINT = 0.05
"""What an attempt on a neutral must bring for each point. Subversion brings about as much."""
_OPTIONS = (40, 25, 27, 38, 24, 10, 18, 22, 12, 35, 23, 33, 36, 29, 28, 41, 42, 34, 26, 31, 32)
"""The American entry options that help, in order."""
_EVENTS = {
    "Send Lenin": (0, "Revolution would take Russia out of the war."),
    "Incite Pancho Villa": (0, "Trouble in Mexico may keep the United States at home."),
    "Issue the call to jihad": (0, "It may raise the enemy's Muslim subjects."),
    "Arm the Senussi": (0, "A rising in Libya ties down enemy troops."),
    "Send Lawrence": (0, "A revolt in Arabia wears the Ottoman Empire down."),
    "Raise the Czech Legion": (0, "Russia needs troops that will not waver."),
    "Proclaim Wilson": (0, "The promise of a fair peace weakens the enemy's will."),
    "Absorb": (0, "Russia's civil war leaves its borderlands open."),
    "Have Norwegian ships": (8, "Merchant ships are scarce."),
    "Set up an Allied high command": (0, "Under one command the Allies can attack together."),
    "Send military advisers": (13, "With advisers the two armies can fight together."),
    "Form a government in exile": (12, "Its army can then fight on."),
    "Recruit for France": (12, "France is running short of men."),
}
"""By how its order begins: the political points that must be in hand, and the reason."""


def army(world: World, nation: str) -> int:
    """The factors that a neutral would bring into the war."""

    def work_out() -> int:
        own = (world.kit[e.id] for e in world.roster if e.power == nation)
        return sum(e.strength for e in own if e.domain == n.LAND and e.year <= world.year)

    return world.cached(("army", nation, world.year), ("units",), work_out)


def _dowry(world: World, nation: str, side: str) -> float:
    """What a neutral is worth to a side. Objectives count only for the Central Powers."""
    hexes = world.held[nation]
    objectives = (hexes & world.atlas.objectives).bit_count() * (side == n.CENTRAL)
    if nation == n.ITALY:
        objectives -= world.settings.objectives_with_italy - world.settings.objectives
    enemy = nations.held_by_side(world, world.enemy(side)) & ~world.atlas.coarse
    is_near = world.atlas.around.fill(hexes, limit=2) & enemy
    return 4 * max(0, objectives) + army(world, nation) * (0.3 if is_near else 0.02)


def _suit(world: World, nation: str, side: str) -> float:
    """What one attempt brings: a step toward winning a neutral, or toward keeping it out."""
    if nation == n.JAPAN:
        return 0.0
    gains, enemy = [0.0], world.enemy(side)
    is_close = abs(worth.margin(world, side)) < 3 and side == n.ALLIES
    denial = 0 if nation in world.tables[flags.SECOND] else 0.5 if is_close else 0.15
    for suitor, share in ((side, 1.0), (enemy, denial)):
        to_go = flags.LAST - (flags.flag(world, nation, suitor) or 0)
        if to_go <= 1.5 * worth.turns_left(world):
            gains.append(share * _dowry(world, nation, suitor) / (to_go + 2))
    return max(gains) * influence.rating(world, nation, side) / 10


def kept_back(world: World, side: str) -> int:
    """The points for a declaration, while a major power may soon have to make one."""
    waiting = set(nations.in_play(world, side)) - set(nations.actives(world, side))
    near = (e for e in n.COURTED if e in flags.flagged(world) and e != n.JAPAN)
    is_due = any((flags.flag(world, each, side) or 0) > 10 for each in near)
    is_due = is_due or any(markers.is_drawing(world, each) for each in waiting)
    return wars.PRICE * (is_due or (side == n.CENTRAL and worth.margin(world, side) < 0))


@answers(influence.Bid)
def bid(case: Case, frame: influence.Bid) -> Order | None:
    world, side = case.world, frame.side
    made = {e: world.count(influence.BIDS, f"{side}|{e}") for e in flags.flagged(world)}
    purse = world.count("points", side) - sum(map(influence.price, made.values()))
    gains = {
        each: _suit(world, each.option, side) / (made[each.option] + 2)
        for each in case.offers(PICK)
        if made[each.option] + 2 <= purse - kept_back(world, side)
        and 0.6 * made[each.option] < flags.LAST - (flags.flag(world, each.option, side) or 0)
    }
    if max(gains.values(), default=0) < _WORTH_A_POINT:
        return None
    return order(max(gains, key=gains.__getitem__), "The neutrals are courted in secret.")


@answers(influence.FreeAttempt)
def court(case: Case, frame: influence.FreeAttempt) -> Order | None:
    best = max(case.offers(PICK), key=lambda each: _suit(case.world, each.option, frame.side))
    return order(best, f"Of all the neutrals, {wars.titled(best.option)} is best worth courting.")


@answers(minors.Align)
def align(case: Case, frame: minors.Align) -> Order | None:
    """A weak power leaves a minor to a stronger ally, who can pay for its army."""
    is_weak = frame.power in (*n.COURTED, n.AUSTRIA) and frame.after and case.offers("end")
    offers = [each for each in case.offers("align") if each.option in n.MAJORS or not is_weak]
    if not offers:
        return None
    best = max(offers, key=lambda each: _dowry(case.world, each.option, case.side))
    return order(best, wars.sentence(f"{wars.titled(best.option)} is ready to join, and welcome."))


@answers(actions.Subvert)
def subvert(case: Case, frame: actions.Subvert) -> Order | None:
    """It goes for the enemy that is nearest to collapse, and whose fall would count for most."""
    world = case.world

    def firmness(power: str) -> float:
        objectives = (world.held[power] & world.atlas.objectives).bit_count()
        forfeit = objectives * (power in n.COURTED and case.side == n.ALLIES)  # 13.7.1.2
        return world.count("morale", power) + 0.25 * world.count("output", power) - 1.5 * forfeit

    enemies = nations.actives(world, world.enemy(case.side))
    enemies = [e for e in enemies if e in world.tables["morale"] and frame.target in ("", e)]
    target = min(enemies, key=firmness)
    purse = world.count("points", case.side) - kept_back(world, case.side)
    price = actions.subversion_price(world, target, frame.bought)
    if price > min(purse, 2 + purse / 3):
        return None
    why = f"Of the enemy's powers, {wars.titled(target)} is nearest to collapse."
    return case.say("politics", why, f"Subvert {target} ")


@answers(events.Initiative, events.Mobilise, actions.Treaties)
def play_event(case: Case, frame: object) -> Order | None:
    purse = case.world.count("points", case.side)
    for words, (least, why) in _EVENTS.items():
        if purse >= least and (found := case.say("politics", why, words)):
            return found
    return None


@answers(measures.Measures)
def take_measure(case: Case, frame: measures.Measures) -> Order | None:
    """Submarines are let loose once America is lost anyway, or they are many enough to decide."""
    world = case.world
    boats = forces.of_kind(world, nations.commanded(world, frame.power, n.SEA), n.SUBMARINE)
    at_sea = sum(bool(world.sea_of(boat)) for boat in boats)
    is_worth_it = at_sea >= (6 if markers.is_drawing(world, n.AMERICA) else 1)
    why = "The submarines at sea will sink more if they give no warning."
    return (
        (case.say("measure", why, "EA27") if is_worth_it else None)
        or case.say("measure", "Two ships are a small price for Ottoman goodwill.", "OE2")
        or case.say("measure", "The fleet needs the ship more than Chile's goodwill.", "C1")
    )


@answers(seizure.Search)
def search(case: Case, frame: seizure.Search) -> Order | None:
    if case.side == n.CENTRAL and markers.is_drawing(case.world, n.AMERICA):
        return None
    return case.say("seize", "The cargo is bound for the enemy.")


@answers(options.Choose)
def choose_option(case: Case, frame: options.Choose) -> Order | None:
    """Options turn entry into tension, and war needs both. The markers are America's own secret."""
    world = case.world
    entry, tension = (markers.level(world, n.AMERICA, e) for e in (markers.ENTRY, markers.TENSION))
    offered = {int(each.option): each for each in case.offers("option")}
    wanted = _OPTIONS if tension < 0.75 * entry else _OPTIONS[:2]
    best: Action | None = next((offered[each] for each in wanted if each in offered), None)
    why = "It helps the Allies, and brings the United States nearer to war."
    return order(best, why) if best else None
