"""What a plan's directive leaves a unit free to do."""

from wwnb.engine.paths import union
from wwnb.engine.plans import ADVANCE, ATTACK, HALT, HOLD, WITHDRAW
from wwnb.systems.fatal_alliances.land import network, room
from wwnb.systems.fatal_alliances.staff.desk import Case
from wwnb.systems.fatal_alliances.staff.fields import Field
from wwnb.systems.fatal_alliances.staff.survey import Survey

_LEAST_GAIN = {ATTACK: -1.5, ADVANCE: 0.6, HOLD: 3.0, "": 0.6}


def posture(case: Case, unit: str) -> str:
    """Empty if it plays to win."""
    directive = case.player.directive(case.world, unit)
    return directive.posture if directive else ""


def may_attack(case: Case, unit: str) -> bool:
    return posture(case, unit) not in (WITHDRAW, HALT)


def least_gain(case: Case, unit: str) -> float:
    """That an attack must promise, if this unit leads it."""
    return _LEAST_GAIN[posture(case, unit)]


def bearing(case: Case, survey: Survey, unit: str) -> Field | None:
    """The pull of the places to which it is ordered. None if it may choose its own."""
    world, directive = case.world, case.player.directive(case.world, unit)
    if not directive:
        return None
    goals = list(directive.objectives)
    if directive.posture in (ATTACK, ADVANCE):
        goals = [each for each in goals if world.board.bit[each] & survey.hostile][:1]
        if not goals:
            return None
    elif directive.posture == WITHDRAW and not goals:
        sources = network.primary(world, world.kit[unit].power)
        goals = world.board.ids(sources & ~survey.links.step(survey.troops))
    elif directive.posture == HALT or not goals:
        goals = [world.hex[unit]]
    within = world.atlas.ground & ~union([bar.hexes for bar in room.bars(world, unit)])
    return Field(world.atlas, survey.links, dict.fromkeys(goals, 20.0), within, 0.9)
