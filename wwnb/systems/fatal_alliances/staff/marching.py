"""Orders to march, to entrain, and to take up reinforcements."""

from dataclasses import dataclass

from wwnb.engine.command import Order
from wwnb.systems.fatal_alliances import limits, stacking
from wwnb.systems.fatal_alliances import names as n
from wwnb.systems.fatal_alliances.economy import reinforcements
from wwnb.systems.fatal_alliances.land import movement, rail
from wwnb.systems.fatal_alliances.politics import reserves
from wwnb.systems.fatal_alliances.staff import ferries, postures
from wwnb.systems.fatal_alliances.staff.desk import Case, answers, place
from wwnb.systems.fatal_alliances.staff.operations import March, Planner, is_airfield
from wwnb.systems.fatal_alliances.staff.sketch import Sketch

_WORTH_A_TRAIN = 0.25


@dataclass
class _Timetable:
    marches: list[March]
    expected: dict[str, str]
    """Where every unit should be when the next of them is made."""
    takes_ground: bool
    """If so, supply reaches further afterwards, and the rest may follow."""


def _timetable(case: Case, power: str) -> _Timetable:
    world = case.world
    planner = Planner(case, power, limits.left(world, power, n.LAND_MOVES))
    marches = planner.draw_up(limits.left(world, power, n.LAND_ATTACKS)).marches
    ferries.to_the_quays(planner)
    ends = world.board.mask(each.hex for each in marches)
    return _Timetable(marches, dict(world.hex), bool(ends & planner.survey.hostile))


@answers(movement.March, juniors=True)
def march(case: Case, frame: movement.March) -> Order | None:
    world, name = case.world, ("marches", frame.power)
    if not case.decision.actions.others:
        return _make_room(case)
    action = limits.action(world, frame.power)
    table = case.scheme(name, action, lambda: _timetable(case, frame.power))
    if table.expected != world.hex or (table.takes_ground and not table.marches):
        del case.schemes[name]
        table = case.scheme(name, action, lambda: _timetable(case, frame.power))
    while table.marches:
        unit, end, _, why = table.marches.pop(0)
        if case.moves.get(unit, 0) & world.board.bit[end] and stacking.fits(world, unit, end):
            table.expected[unit] = end
            return case.move(unit, end, why)
    del case.schemes[name]
    return None


def _make_room(case: Case) -> Order | None:
    """Somebody has overstacked a hex."""
    world, sketch = case.world, Sketch(case.world, case.side)
    units = case.own(case.moves) or (sorted(case.moves) if case.player.charge.senior else [])
    ways = [
        (stacking.fits(world, unit, end), value - sketch.staying(unit), unit, end)
        for unit in units
        for end, value in sketch.appraise(unit, world.board.ids(case.moves[unit])).items()
    ]
    if not ways:
        return None
    _, _, unit, end = max(ways)
    return case.move(unit, end, f"There is no room for it at {place(world, world.hex[unit])}.")


@answers(rail.Trains, juniors=True)
def entrain(case: Case, frame: rail.Trains) -> Order | None:
    """A train is for a unit that is little use where it is, and could not march as far."""
    world = case.world
    units = [unit for unit in case.own(case.moves) if world.kit[unit].domain == n.LAND]
    units = [unit for unit in units if not postures.posture(case, unit)]
    if not units:
        return None
    sketch, best = Sketch(world, case.side), (_WORTH_A_TRAIN, "", "")
    for unit in units:
        if world.bit(unit) & sketch.survey.front and sketch.staying(unit) > 1:
            continue
        pull, details = sketch.call(unit), world.kit[unit]
        value, hexes = pull.best(case.moves[unit])
        afoot = pull.at(world.hex[unit]) * 1.17**details.move
        gain = (value - max(afoot, 1.3 * sketch.staying(unit))) * (0.6 + 0.1 * details.strength)
        if hexes and gain > best[0] and not is_airfield(world, unit):
            best = gain, unit, world.board.ids(hexes)[0]
    _, unit, end = best
    if not unit:
        return None
    goal = place(world, sketch.call(unit).source(end))
    return case.move(unit, end, f"It is wanted at {goal}, and the railway is the quickest way.")


@answers(reinforcements.Place, reserves.Call)
def receive(case: Case, frame: reinforcements.Place | reserves.Call) -> Order | None:
    """Troops go where they are most wanted, or to a port. Militia have no choice, so come first."""
    world = case.world
    units = [unit for unit in sorted(case.moves) if world.kit[unit].domain == n.LAND]
    if isinstance(frame, reserves.Call):  # In Europe they gather where they really did.
        units = [unit for unit in units if not case.moves[unit] & ~world.atlas.coarse]
    if not units:
        return None
    unit = min(units, key=lambda e: (case.moves[e].bit_count(), -world.kit[e].strength))
    if case.moves[unit].bit_count() == 1:
        end = world.board.ids(case.moves[unit])[0]
        return case.move(unit, end, f"It can muster only at {place(world, end)}.")
    sketch = Sketch(world, case.side)
    pull = sketch.call(unit)
    if hexes := pull.best(case.moves[unit])[1]:
        end = world.board.ids(hexes)[0]
        return case.move(unit, end, f"It is wanted at {place(world, pull.source(end))}.")
    hexes = ferries.Crossings(sketch).quays(unit).best(case.moves[unit])[1] or case.moves[unit]
    end = world.board.ids(hexes)[0]
    return case.move(unit, end, f"It musters at {place(world, end)}, far from any front.")
