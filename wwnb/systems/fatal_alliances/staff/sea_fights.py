"""When to seek a fight at sea, how to fight it, and when to break off."""

from collections.abc import Iterable

from wwnb.engine.actions import PICK, Action
from wwnb.engine.command import Order, order
from wwnb.systems.fatal_alliances import names as n
from wwnb.systems.fatal_alliances.air import raiding
from wwnb.systems.fatal_alliances.sea import (
    bases,
    engagements,
    forces,
    helm,
    interception,
    losses,
    sailing,
    screening,
    search,
    stranding,
    tactics,
)
from wwnb.systems.fatal_alliances.sea.state import Battle
from wwnb.systems.fatal_alliances.staff.desk import Case, answers
from wwnb.systems.fatal_alliances.world import World

_SUPERIOR = 1.4


def _guns(world: World, units: Iterable[str]) -> int:
    return sum(world.kit[e].strength for e in forces.of_kind(world, units, *n.COMBAT_SHIPS))


def _fleets(case: Case, sea: str) -> tuple[list[str], list[str]]:
    world = case.world
    ours, theirs = (forces.belligerents(world, sea, e) for e in (case.side, world.enemy(case.side)))
    return ours, theirs


def _has_upper_hand(world: World, ours: list[str], theirs: list[str]) -> bool:
    """With guns to spare, or with submarines among convoys that nothing escorts."""
    if not any(world.kit[e].kind != n.SUBMARINE for e in forces.ships(world, theirs)):
        return False
    if _guns(world, ours) > _SUPERIOR * _guns(world, theirs):
        return True
    return bool(forces.of_kind(world, ours, n.SUBMARINE)) and not _guns(world, theirs)


def _value(world: World, action: Action) -> float:
    details = world.kit[action.unit]
    cargo = sum(world.kit[unit].cost for unit in world.cargo(action.unit))
    return details.cost + details.second_cost + 0.2 * details.strength + cargo


@answers(engagements.Initiate)
def seek(case: Case, frame: engagements.Initiate) -> Order | None:
    world = case.world
    offers = sorted(case.offers(PICK), key=lambda each: _value(world, each))
    for each in (*case.offers("search"), *offers):
        sea = each.option or world.sea_of(each.unit)
        is_fighter = not each.unit or world.kit[each.unit].kind in (*n.COMBAT_SHIPS, n.SUBMARINE)
        if is_fighter and _has_upper_hand(world, *_fleets(case, sea)):
            return order(each, f"{case.who} has the upper hand in the {sea}.")
    return None


@answers(interception.Lookout)
def intercept(case: Case, frame: interception.Lookout) -> Order | None:
    world = case.world
    ours = forces.of_side(world, forces.afloat(world, frame.at), case.side)
    theirs = forces.of_side(world, forces.afloat(world, frame.at), world.enemy(case.side))
    if _guns(world, ours) <= _SUPERIOR * _guns(world, {*theirs, *frame.ships}):
        return None
    why = f"{case.who} is the stronger in the {frame.at}."
    pickets = [e for e in case.offers(PICK) if world.kit[e.unit].kind in n.COMBAT_SHIPS]
    picket = min(pickets, key=lambda each: _value(world, each), default=None)
    return case.say("intercept", why) or (order(picket, why) if picket else None)


@answers(search.Commit)
def commit(case: Case, frame: search.Commit) -> Order | None:
    theirs = _fleets(case, frame.sea)[1]
    if _guns(case.world, theirs):
        return None
    return case.say("commit", f"No warship is there to hunt submarines in the {frame.sea}.")


def _is_outgunned(case: Case, battle: Battle) -> bool:
    world = case.world
    ours, theirs = (tactics.fleet(world, battle, e) for e in (case.side, world.enemy(case.side)))
    return _guns(world, theirs) > _guns(world, ours)


@answers(tactics.Surprise)
def use_surprise(case: Case, frame: tactics.Surprise) -> Order | None:
    if _is_outgunned(case, frame):
        return case.say("avoid", f"The enemy is the stronger in the {frame.sea}.")
    return None


@answers(screening.Outrun)
def outrun(case: Case, frame: screening.Outrun) -> Order | None:
    why = "Speed is the only answer to heavier guns."
    return (case.say("all", why) or case.say(PICK, why)) if _is_outgunned(case, frame) else None


@answers(engagements.Withdraw)
def break_off(case: Case, frame: engagements.Withdraw) -> Order | None:
    ours, theirs = _fleets(case, frame.sea)
    if _guns(case.world, theirs) > _SUPERIOR * _guns(case.world, ours):
        return case.say("abort", f"The enemy is too strong in the {frame.sea}.")
    return None


@answers(losses.Target, losses.SecondPoint, raiding.Toll, stranding.Abandon)
def place_hit(case: Case, frame: object) -> Order | None:
    world = case.world
    if not (offers := case.offers(PICK)):
        return None
    if world.side(offers[0].unit) != case.side:
        return order(max(offers, key=lambda e: _value(world, e)), "It is the enemy's best ship.")
    hurt = world.tables["damaged"]
    best = min(offers, key=lambda each: (each.unit in hurt, _value(world, each)))
    return order(best, "Its loss would be felt least.")


@answers(bases.Recall)
def recall(case: Case, frame: bases.Recall) -> Order | None:
    world = case.world
    for each in case.offers(PICK):
        if world.kit[each.unit].kind in n.COMBAT_SHIPS:
            ours, theirs = _fleets(case, sea := world.sea_of(each.unit))
            if _guns(world, theirs) > _SUPERIOR * _guns(world, ours):
                return order(each, f"The enemy is too strong in the {sea}.")
    return None


@answers(helm.Halt, helm.Steer, helm.Detach, interception.Intercepted, sailing.Assemble)
def heave_to(case: Case, frame: object) -> Order | None:
    """A force that is checked, or that somebody else began to order, stops at the nearest place."""
    world, board = case.world, case.world.board
    if case.offers("end"):
        return None
    if not case.moves:
        return case.say(PICK, "A task force needs a ship.")
    ship = min(case.moves)
    here = world.atlas.seas_at(world.hex[ship])
    near = sum(world.atlas.box[sea] for sea in here) & case.moves[ship]
    if near:
        end = max(board.ids(near), key=lambda each: board[each].section)
    else:
        end = board.ids(case.moves[ship] & world.atlas.major_ports or case.moves[ship])[0]
    return case.move(ship, end, "The force goes no further than it must.")
