"""What a power builds, and where it digs."""

from collections.abc import Iterator

from wwnb.engine.actions import PICK, Action
from wwnb.engine.command import Order, order
from wwnb.systems.fatal_alliances import names as n
from wwnb.systems.fatal_alliances import nations, pools
from wwnb.systems.fatal_alliances.economy import (
    building,
    morale,
    purchases,
    works,
)
from wwnb.systems.fatal_alliances.economy.goods import (
    FUNDS,
    INCOME,
    OFFENSIVE,
    PILOT,
    TRENCH,
)
from wwnb.systems.fatal_alliances.economy.purchases import Purchase
from wwnb.systems.fatal_alliances.staff import fleet, survey, worth
from wwnb.systems.fatal_alliances.staff.desk import Case, answers, place
from wwnb.systems.fatal_alliances.world import World

_FOOT = (n.INFANTRY, n.MOUNTAIN, n.MILITIA)
_TRANSPORTS = 6
Wish = tuple[tuple[str, ...], str]
"""The things that would meet a need, and the reason."""


def _count(world: World, power: str, kind: str) -> int:
    """On the map or being built."""
    boxes = (n.CIRCLE, n.CONSTRUCTION, n.REPAIR)
    units = [e for box in boxes for e in pools.waiting(world, power, box)]
    units += nations.commanded(world, power, n.DOMAINS[kind])
    return sum(world.kit[unit].kind == kind for unit in units)


def _heart_wanted(world: World, power: str) -> bool:
    """Morale above the safe level is a reserve, to be spent evenly over the rest of the war."""
    level = world.count("morale", power)
    if power not in nations.actives(world) or power not in world.tables["morale"]:
        return False
    tenths = sum(morale.causes(world, power).values())
    spare = (level - worth.SAFE_MORALE - 1) * morale.TENTHS
    if spare < 0 and level < morale.ceiling(world, power):
        return tenths < min(morale.TENTHS - 1, -spare // 3)
    return tenths < -spare / (1 + worth.turns_left(world) / 2)


def _undug(world: World, power: str) -> int:
    front = survey.of(world, world.powers[power])
    line = front.links.step(front.troops) & ~world.atlas.coarse
    units = (e for e in nations.commanded(world, power, n.LAND) if world.bit(e) & line)
    return sum(world.kit[e].corps and e not in world.tables["trench"] for e in units)


def _wishes(world: World, power: str) -> Iterator[Wish]:
    """In order of need."""
    income, left = world.count(INCOME, power), worth.turns_left(world)

    def bought(gearing: str) -> int:
        return purchases.bought(world, power, gearing)

    def idle(kind: str) -> list[str]:
        boxes = (pools.waiting(world, power, box) for box in (n.RESERVE, n.CIRCLE))
        return [unit for box in boxes for unit in box if world.kit[unit].kind == kind]

    if _heart_wanted(world, power):
        yield (purchases.MORALE,), "The home front must be kept in heart."
    if purchases.offensives_owed(world, power):
        yield (OFFENSIVE,), "Too few shells would cost morale."
    corps = sum(world.kit[unit].corps for unit in nations.commanded(world, power, n.LAND))
    is_guest = power in (n.COMMONWEALTH, n.AMERICA)
    staffs = _count(world, power, n.HEADQUARTERS)
    if not bought(purchases.INFANTRY) and staffs * (3 if is_guest else 7) < corps:
        yield (n.HEADQUARTERS,), "The army needs another headquarters for its supply."
    if bought(purchases.INFANTRY) < 1 + income // 12:
        yield _FOOT, "The front needs men before anything else."
    if bought(TRENCH) < min(1 + income // 5, _undug(world, power) // 2):
        yield (TRENCH,), "Corps stand before the enemy without trenches."
    ships = nations.commanded(world, power, n.SEA)
    moored = sum(world.kit[e].kind == n.CONVOY and not world.sea_of(e) for e in ships)
    if fleet.gaps(world, power).total() > moored + len(idle(n.CONVOY)) and income > 9:
        yield (n.CONVOY,), "Sunk merchant ships must be replaced."
    if is_guest and left > 8 and _count(world, power, n.TRANSPORT) < _TRANSPORTS:
        yield (n.TRANSPORT,), "The army can reach the war only by sea."
    if power == n.GERMANY and bought("submarine") < 2:
        yield (n.SUBMARINE,), "Submarines are the cheapest way to hurt the enemy's trade."
    yield (purchases.YARDS + n.SUBMARINE, purchases.YARDS + n.TRANSPORT), "It is soon ready."
    if bought(purchases.INFANTRY) < 1 + income // 6:
        yield _FOOT, "The front needs more men."
    yield (n.MECHANISED, n.ARMOUR), "Tanks and assault troops can break a trench line."
    if not bought("artillery"):
        yield (n.ARTILLERY,), "Guns prepare an attack, and break up the enemy's."
    yield (*_FOOT, n.GARRISON, n.HEADQUARTERS), "The front needs more men."
    if not bought(purchases.NAVAL):
        yield (purchases.YARDS + n.WARSHIP,), "A ship in the yards is of no use to the fleet."
    if not bought(PILOT) and sum(len(idle(e)) for e in n.PILOTED) > world.count("pilots", power):
        yield (PILOT,), "Aircraft are waiting for pilots."
    if not bought(purchases.AIR) and left > 6 and not any(map(idle, n.PILOTED)):
        yield (n.FIGHTER, n.BOMBER), "The army needs aircraft to support it."
    if world.count(FUNDS, power) > 3:
        yield (n.CAVALRY,), "Cavalry can hold a quiet stretch of the front."
        if power in nations.actives(world):
            yield (OFFENSIVE,), "Shells are laid up for an offensive."


def _merit(world: World, purchase: Purchase) -> float:
    """Factors for the money. A corps is liked better, since it can hold a hex."""
    kits = [world.kit[unit] for unit in purchase.units]
    strength = sum(each.strength + each.corps for each in kits) / max(1, len(kits))
    return strength / (purchase.cost + 1)


def _in_time(world: World, purchase: Purchase) -> bool:
    turns = purchase.turns or max((world.kit[unit].time for unit in purchase.units), default=0)
    return purchase.what in (OFFENSIVE, purchases.MORALE) or turns <= worth.turns_left(world)


def _choice(world: World, power: str, possible: list[Purchase]) -> tuple[Purchase, str] | None:
    possible = [each for each in possible if _in_time(world, each)]
    for things, why in _wishes(world, power) if possible else ():
        fitting = [
            each
            for each in possible
            if (purchases.YARDS if each.shelf == purchases.YARDS else "") + each.what in things
        ]
        if fitting:
            return max(fitting, key=lambda each: _merit(world, each)), why
    return None


@answers(building.Build)
def build(case: Case, frame: building.Build) -> Order | None:
    world = case.world
    if not (found := _choice(world, frame.power, purchases.possible(world, frame.power))):
        return None
    purchase, why = found
    menu = [Action("shelf", option=purchase.shelf)] * bool(purchase.shelf)
    return Order((*menu, Action("buy", option=purchase.label)), why, purchase.label)


@answers(building.Shelf)
def buy(case: Case, frame: building.Shelf) -> Order | None:
    """Somebody has opened this menu, and something in it must be bought."""
    world = case.world
    possible = [e for e in purchases.possible(world, frame.power) if e.shelf == frame.shelf]
    cheapest = min(possible, key=lambda each: each.cost), "It is the cheapest thing on offer."
    purchase, why = _choice(world, frame.power, possible) or cheapest
    return case.say("buy", why, purchase.label)


@answers(works.Entrench)
def entrench(case: Case, frame: works.Entrench) -> Order | None:
    world, front = case.world, survey.of(case.world, case.side)

    def need(action: Action) -> float:
        post = front.post(world.hex[action.unit])
        is_in_line = bool(world.bit(action.unit) & front.front)
        return post.assault * post.stake * (0.2 + is_in_line) / post.shelter

    if not (best := max(case.offers(PICK), key=need, default=None)):
        return None
    return order(best, f"The enemy is strong before {place(world, world.hex[best.unit])}.")
