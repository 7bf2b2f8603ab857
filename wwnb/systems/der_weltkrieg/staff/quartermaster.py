"""Where the computer puts its headquarters, supplies, engineers and drafts."""

from wwnb.engine.actions import MOVE, Action, Decision
from wwnb.engine.command import Order, order
from wwnb.engine.operations.situation import Situation
from wwnb.engine.paths import lowest
from wwnb.systems.der_weltkrieg import headquarters, railways, supply
from wwnb.systems.der_weltkrieg.field import Field
from wwnb.systems.der_weltkrieg.marching import POINT, allowance
from wwnb.systems.der_weltkrieg.orders import TRANSFER
from wwnb.systems.der_weltkrieg.settings import ENGINEER, HEADQUARTERS, INFANTRY

WELL_STOCKED = 12
"""Supply points. With fewer, a headquarters values the railway."""


def demand(situation: Situation[Field], hex_id: str) -> float:
    """The divisions near a hex that are likely to fight."""
    field = situation.position
    near = field.theatre.open_country(field.board.bit[hex_id], supply.REACH - 1, False)[1]
    return sum(
        situation.defence(each) * min(1, 0.1 + situation.threat.get(each, 0))
        for each in field.board.ids(near & field.of_kind(situation.side, INFANTRY))
    )


def hunger(situation: Situation[Field], unit: str) -> float:
    field = situation.position
    return demand(situation, field.hex[unit]) / (2 + field.stock(unit))


def march(situation: Situation[Field], unit: str, hexes: int) -> Order | None:
    field, kind = situation.position, situation.position.kind(unit)
    if kind == HEADQUARTERS:
        best, why = _headquarters(situation, unit, hexes)
    elif kind == ENGINEER:
        best, why = _engineers(situation, unit, hexes)
    else:
        best, why = _drafts(situation, unit, hexes)
    return None if best == field.hex[unit] else order(Action(MOVE, unit, best), why)


def _is_exposed(situation: Situation[Field], hex_id: str) -> bool:
    bit = situation.position.board.bit[hex_id]
    return bool(bit & situation.open) and situation.defence(hex_id) < 0.5


def _headquarters(situation: Situation[Field], unit: str, hexes: int) -> tuple[str, str]:
    """Near its own formation's troops, safe and, while its stock is low, on the railway."""
    field, side = situation.position, situation.side
    details, here, theatre = field.units[unit], field.hex[unit], field.theatre
    troops = field.units_in(field.of_kind(side, INFANTRY))
    mates = [u for u in troops if field.units[u].power == details.power]
    own = [u for u in mates if field.units[u].army == details.army]
    own = [u for u in own if field.units[u].corps == details.corps != ""] or own
    railway = railways.network(field, side, field.safe(side))
    short = max(0, 1 - field.stock(unit) / WELL_STOCKED)
    ways = [
        situation.doctrine.bearings(field.bit(each), theatre.land).cost for each in own or mates
    ]
    connected = supply.connected(field, side)

    def worth(hex_id: str) -> float:
        bit, far = field.board.bit[hex_id], [way.get(hex_id, 99) for way in ways] or [0]
        served = sum(1 if each < supply.REACH else -0.1 * each for each in far) / len(far)
        danger = 2.0 * _is_exposed(situation, hex_id) + 2 * (not bit & connected)
        danger += bool(bit & situation.open) * situation.risk(hex_id, situation.defence(hex_id))
        on_line = (0.2 + short if own else 3) * bool(bit & railway)
        return served + on_line - danger + 0.1 * (hex_id == here)

    best = max([here, *field.board.ids(hexes)], key=worth)
    if _is_exposed(situation, here):
        return best, "To get the headquarters out of the enemy's way."
    if field.board.bit[best] & railway and short:
        return best, "To draw supplies from the railway."
    return best, "To keep its troops within reach of supply."


def _engineers(situation: Situation[Field], unit: str, hexes: int) -> tuple[str, str]:
    """They mend the cut that is nearest to them, as far along it as they can."""
    field, side, here = situation.position, situation.side, situation.position.hex[unit]
    track, safe = field.theatre.track, hexes & ~situation.open
    if not safe and field.bit(unit) & field.threatened(side):
        safe = hexes
    network = railways.network(field, side)
    broken = field.marked("cut", True) & field.marked("railway", side) & ~situation.open
    if field.bit(unit) & network:
        russia = field.theatre.country.get(railways.RUSSIA, 0)
        rings = track.rings(field.bit(unit), broken, allowance(field, unit) // POINT)
        for ring in rings[:0:-1]:
            if found := ring & safe & (~russia if ring != rings[1] else -1):
                return field.board.ids(lowest(found))[0], "To mend the railway behind the army."
    goal = network & track.step(broken) or network & ~situation.open
    for ring in situation.doctrine.links.rings(goal, situation.land) if goal else ():
        if ring & field.bit(unit) & ~situation.open:
            break
        if ring & safe:
            return field.board.ids(lowest(ring & safe))[0], "To work from the end of the line."
    return here, ""


def _drafts(situation: Situation[Field], unit: str, hexes: int) -> tuple[str, str]:
    field = situation.position
    power, safe = field.units[unit].power, hexes & ~situation.open | hexes & situation.ours
    depots = field.of_kind(situation.side, HEADQUARTERS) & field.holding(power)
    for ring in situation.doctrine.links.rings(depots, situation.land) if depots else ():
        if ring & field.bit(unit):
            break
        if ring & safe:
            return field.board.ids(lowest(ring & safe))[0], "To bring drafts to a headquarters."
    return field.hex[unit], ""


def transfer(situation: Situation[Field], givers: list[str]) -> Order | None:
    """A headquarters with no fighting near it passes its stock on to the hungriest."""
    field = situation.position
    for giver in givers:
        if giver in field.tables["dealt"] or demand(situation, field.hex[giver]) > 1:
            continue
        takers = [u for u in headquarters.receivers(field, giver) if u not in field.tables["dealt"]]
        best = max(takers, key=lambda unit: hunger(situation, unit), default="")
        if best and hunger(situation, best) > 0.5:
            return order(Action(TRANSFER, giver), "Its supplies are needed at the front.")
    return None


def allot(situation: Situation[Field], decision: Decision, lots: int) -> Order:
    """The largest lot, up to `lots`, to the hungriest headquarters."""
    offers = [each for each in decision.actions.others if each.unit]
    taker = max(offers, key=lambda each: hunger(situation, each.unit)).unit
    offers = [each for each in offers if each.unit == taker]
    best = next((each for each in offers if int(each.option) <= lots), offers[-1])
    return order(best, "It has the most troops in action for the least stock.")
