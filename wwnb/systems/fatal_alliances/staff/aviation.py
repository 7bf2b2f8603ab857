"""Aircraft and guns: strikes before an attack, support in it, and moves to the front."""

from wwnb.engine.command import Order
from wwnb.engine.paths import union
from wwnb.systems.fatal_alliances import limits, nations
from wwnb.systems.fatal_alliances import names as n
from wwnb.systems.fatal_alliances.air import missions, rebasing, sorties
from wwnb.systems.fatal_alliances.staff import survey
from wwnb.systems.fatal_alliances.staff.desk import Case, answers, place
from wwnb.systems.fatal_alliances.staff.operations import Planner

_TO_A_TARGET = 2


def _intended(case: Case, power: str) -> list[str]:
    """The hexes that the power means to attack in this impulse, the most promising first."""
    world = case.world

    def work_out() -> list[str]:
        moves, attacks = (limits.left(world, power, e) for e in (n.LAND_MOVES, n.LAND_ATTACKS))
        return [each.hex for each in Planner(case, power, moves).gather(min(2, attacks))]

    return case.scheme(("strikes", power), (dict(world.hex), dict(world.down)), work_out)


@answers(missions.Launch, juniors=True)
def launch(case: Case, frame: missions.Launch) -> Order | None:
    world, units = case.world, case.own(case.moves)
    targets = world.board.ids(union(case.moves[unit] for unit in units))
    if frame.task == sorties.PATROL or frame.kind == sorties.AIRLIFT:
        return None
    if frame.task != sorties.BOMB:
        why = "The fighters contest the air over {}."
    elif frame.kind == sorties.SUPPORT:
        why = "Its fire may turn the battle at {}."
    elif frame.kind == sorties.STRIKE:
        units = [e for e in units if world.kit[e].domain == n.LAND]
        targets = _intended(case, frame.power) if units else []
        why = "A bombardment may shake the defenders of {}."
    elif nations.is_active(world, n.AMERICA):  # Until then it would turn American opinion.
        units = [e for e in units if world.kit[e].strategic > world.kit[e].tactical]
        why = "The factories of {} are within reach."
    else:
        return None
    for hex_id in targets:
        able = [unit for unit in units if case.moves[unit] & world.board.bit[hex_id]]
        tasks = sorties.FIGHTING if frame.task != sorties.BOMB else (sorties.BOMB, sorties.GUN)
        if able and len(sorties.over(world, hex_id, case.side, *tasks)) < _TO_A_TARGET:
            unit = max(able, key=lambda each: world.kit[each].strength + world.kit[each].tactical)
            return case.move(unit, hex_id, why.format(place(world, hex_id)))
    return None


def _airfield(case: Case, hexes: int) -> tuple[int, int]:
    """Those of some hexes that lie nearest behind the front, and how near."""
    world = case.world
    troops = survey.of(world, case.side).troops & ~world.holding(n.PARTISAN) & ~world.atlas.coarse
    rings = world.atlas.around.rings(troops, limit=25)
    found = ((ring & hexes, far) for far, ring in enumerate(rings) if far > 1 and ring & hexes)
    return next(found, (0, len(rings)))


@answers(rebasing.Rebase)
def rebase(case: Case, frame: rebasing.Rebase) -> Order | None:
    """Only to ground that is an airfield by itself, so that no headquarters is tied down."""
    world, atlas = case.world, case.world.atlas
    fields = atlas.cities | atlas.terrain["clear"] & ~world.hexes_of("", n.AIR)
    fields &= ~world.holding(n.HEADQUARTERS) & ~world.holding(n.ENGINEER)
    troops = survey.of(world, case.side).troops
    front = atlas.around.fill(troops, limit=2)
    for unit in case.own(case.moves):
        details = world.kit[unit]
        if (details.tactical or details.kind == n.FIGHTER) and not world.bit(unit) & front:
            hexes, far = _airfield(case, case.moves[unit] & fields)
            if hexes and far < _airfield(case, world.bit(unit))[1]:
                end = world.board.ids(hexes)[0]
                return case.move(unit, end, f"At {place(world, end)} it is nearer to the front.")
    return None


@answers(rebasing.Flee)
def flee(case: Case, frame: rebasing.Flee) -> Order | None:
    if not (hexes := case.moves.get(frame.unit, 0)):
        return None
    end = case.world.board.ids(_airfield(case, hexes)[0] or hexes)[0]
    return case.move(frame.unit, end, f"{case.who} saves the aircraft from capture.")
