"""What places and lives are worth to the commander, all in build points."""

import math

from wwnb.systems.fatal_alliances import names as n
from wwnb.systems.fatal_alliances import nations, victory, zones
from wwnb.systems.fatal_alliances.economy import morale
from wwnb.systems.fatal_alliances.world import POLITICS, World

OBJECTIVE, CAPITAL, MINOR_CAPITAL, CITY, FACTORY, RESOURCE, PORT = 9, 5, 3, 2, 0.7, 1.5, 0.5
PARTISANS = 4
"""Of putting down a band, which costs morale in every turn."""
SAFE_MORALE = 8
"""The lowest at which no unit refuses an order, in our table of effects."""
_A_TRENCH_LINE = 8
_A_SEASON, _IN_HAND = 3, 14
"""In turns."""
_STEADY = 12
"""The morale below which a loss begins to cost more than its price."""


def sites(world: World) -> dict[str, float]:
    """Every place that is worth more than bare ground."""

    def work_out() -> dict[str, float]:
        atlas, found = world.atlas, dict[str, float]()
        lands = atlas.lands.values()
        great = atlas.spot(*(name for e in lands if e.name in n.MAJORS for name in e.capital))
        seats = atlas.spot(*(name for each in lands for name in each.capital))
        for hexes, value in (
            (atlas.objectives, OBJECTIVE),
            (great, CAPITAL),
            (seats & ~great, MINOR_CAPITAL),
            (atlas.cities, CITY),
            (atlas.factories, FACTORY),
            (world.board.mask(atlas.resources), RESOURCE),
            (atlas.ports, PORT),
        ):
            for hex_id in world.board.ids(hexes):
                found[hex_id] = found.get(hex_id, 0) + value
        return found

    return world.atlas.keep("worth of sites", work_out)


def margin(world: World, side: str) -> float:
    """In objectives. It is above 0 for the side that would win if the war ended now."""

    def work_out() -> float:
        return float(victory.objectives(world) - victory.needed(world)) + 0.25

    central = world.cached("margin", (POLITICS, "holder", "beaten"), work_out)
    return central if side == n.CENTRAL else -central


def turns_left(world: World) -> int:
    """After this one."""
    return world.scenario.turns - world.turn


def frailty(world: World, power: str) -> float:
    """What a build point lost in battle costs a power: more as its morale and its means fail."""
    level = world.get("morale", power)
    if level is None:
        return 0.9
    output = world.count("output", power) or 12
    return float((1 + 0.04 * max(0, _STEADY - level)) * (15 / (output + 3)) ** 0.15)


def caution(world: World, power: str) -> float:
    """The same as it weighs its own losses.

    That is less while many of its corps stand idle, and more once it cannot buy back the morale
    that it has lost in this turn.
    """

    def idle() -> float:
        line = world.atlas.around.fill(zones.enemy_troops(world, power), limit=1)
        own = [world.bit(e) for e in nations.commanded(world, power, n.LAND) if world.kit[e].corps]
        return sum(not each & (line | world.atlas.coarse) for each in own) / (len(own) or 1)

    spare = max(0, world.cached(("idle", power), (POLITICS, n.LAND), idle) - 0.3)
    lost = -world.count(morale.TALLY, f"{power}|units lost") / (world.count("output", power) + 4)
    return frailty(world, power) * (1 - 0.7 * spare) * (1 + 0.35 * min(2, lost))


def is_open(world: World) -> bool:
    """Whether the armies have yet to dig in, so that ground won now may be kept for years."""
    return world.turn <= _A_SEASON and len(world.tables["trench"]) < _A_TRENCH_LINE


def desperation(world: World, side: str) -> float:
    """From 0, for a side that is safely ahead or has years in hand, to 1 in the last turn.

    The Allies need an objective to spare, since the enemy can always seize a neutral's.
    """
    is_behind = margin(world, side) < (side == n.ALLIES)
    return is_behind * max(0, 1 - turns_left(world) / _IN_HAND)


def boldness(world: World, side: str) -> float:
    """How much more than its own a side counts the enemy's losses.

    The richer side gains by attrition, and the one that is losing must take risks.
    """
    ours, theirs = (
        10 + sum(world.count("output", power) for power in nations.actives(world, each))
        for each in (side, world.enemy(side))
    )
    means = 0.9 * min(1.35, max(0.92, math.sqrt(ours / theirs)))
    return means + 0.15 * is_open(world) + 0.4 * desperation(world, side)


def enemies(world: World, side: str) -> list[str]:
    """The nations that any power of a side is at war with."""
    return sorted({e for power in nations.in_play(world, side) for e in nations.foes(world, power)})
