"""Loans to allies: raw materials that would go unused, and money for those that are failing."""

from wwnb.engine.actions import Action
from wwnb.engine.command import Order, order
from wwnb.systems.fatal_alliances import names as n
from wwnb.systems.fatal_alliances.economy import (
    accounts,
    factories,
    lending,
)
from wwnb.systems.fatal_alliances.economy.goods import (
    POINTS,
    RESOURCES,
)
from wwnb.systems.fatal_alliances.land import network, terrain
from wwnb.systems.fatal_alliances.staff import worth
from wwnb.systems.fatal_alliances.staff.desk import Case, answers
from wwnb.systems.fatal_alliances.world import World

_SEAFARERS = (n.COMMONWEALTH, n.AMERICA)


def _by_rail(world: World, giver: str, receiver: str) -> bool:
    start, end = (world.board.mask(factories.usable(world, each)) for each in (giver, receiver))
    return bool(terrain.tracks(world).fill(start, network.passage(world, receiver)) & end)


def _last_time(world: World, giver: str, receiver: str, goods: str) -> tuple[int, bool]:
    """How many arrived, and whether any were lost on the way."""
    rows = (accounts.Import(*row) for row in world.get(accounts.IMPORTS, receiver, ()))
    row = next((each for each in rows if (each.giver, each.goods) == (giver, goods)), None)
    return (row.arrived, row.arrived < row.expected) if row else (0, False)


def _loan(world: World, giver: str, receiver: str, goods: str) -> str:
    """Why one more should be lent, if it should."""
    lent = lending.promised(world, giver, goods)
    arrived, was_lost = _last_time(world, giver, receiver, goods)
    if lent.get(receiver, 0) >= arrived + (0 if was_lost else 2):
        return ""
    theirs = accounts.recorded(world, world.turn - 1, receiver)
    if goods == RESOURCES:
        spare = factories.controlled(world, giver) - sum(factories.usable(world, giver).values())
        idle = theirs.factories - theirs.resources + arrived if theirs else 0
        ours = accounts.recorded(world, world.turn - 1, giver)
        is_wanted = lent.get(receiver, 0) < idle and sum(lent.values()) < spare
        is_wanted = is_wanted and bool(ours and ours.resources >= ours.factories)
        is_wanted = is_wanted and (giver in _SEAFARERS or _by_rail(world, giver, receiver))
        return f"Factories stand idle in {receiver} for want of raw materials." * is_wanted
    own = world.count("gross", giver)
    if not theirs or theirs.gross * 1.5 > own or sum(lent.values()) >= own // 4:
        return ""
    is_shaken = world.get("morale", receiver, 99) <= worth.SAFE_MORALE + 1
    if not is_shaken or lent.get(receiver, 0) >= 3:
        return ""
    is_open = giver == n.AMERICA or arrived or _by_rail(world, giver, receiver)
    return f"{receiver} is shaken, and cannot bear the war alone." * bool(is_open)


@answers(lending.Lend)
def lend(case: Case, frame: lending.Lend) -> Order | None:
    world = case.world

    def need(action: Action) -> float:
        receiver, goods = action.option.split("|")
        lent = lending.promised(world, frame.power, goods).get(receiver, 0)
        return float(world.get("morale", receiver, 20) + 2 * lent + 20 * (goods == POINTS))

    for each in sorted(case.offers("lend"), key=need):
        if why := _loan(world, frame.power, *each.option.split("|")):
            return order(each, why)
    return None
