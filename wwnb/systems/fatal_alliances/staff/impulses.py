"""The choice of an action: whether the army or the fleet has more to do."""

from wwnb.engine.command import Order
from wwnb.systems.fatal_alliances import limits, nations, sequence
from wwnb.systems.fatal_alliances import names as n
from wwnb.systems.fatal_alliances.staff import fleet
from wwnb.systems.fatal_alliances.staff.desk import Case, answers
from wwnb.systems.fatal_alliances.staff.operations import Planner

_DEBARKING, _TRIFLE = 1.5, 0.5
_WHY = {
    n.LAND: "The army has most to do.",
    n.NAVAL: "The fleet has more to do than the army.",
    n.COMBINED: "Both the army and the fleet have work to do.",
}


@answers(limits.ChooseAction)
def choose_action(case: Case, frame: limits.ChooseAction) -> Order | None:
    """Work at sea can wait for a quiet impulse, but less so as the turn wears on."""
    world, power, case = case.world, frame.power, case.as_whole_side()
    open_ = [each.option for each in case.offers("action") if each.option in _WHY]
    if not nations.foes(world, power) or not open_:
        return case.say("action", f"{case.who} is at peace.", n.PASS)
    best = open_[0]
    sailings = fleet.gains(world, fleet.errands(case, power))
    if open_[1:] and sum(sailings) > _TRIFLE:
        planner, haste = Planner(case, power), 0.8 + 0.25 * sequence.ends_on(world)
        plan, front = planner.outline(), planner.survey.threatened
        idle = sum(not world.bit(unit) & (front | world.atlas.ports) for unit in planner.reach)
        afloat = sum(nations.commander(world, unit) == power for unit in world.aboard)

        def gain(action: str) -> float:
            moves, attacks, voyages = (
                limits.allowance(world, power, action, each)
                for each in (n.LAND_MOVES, n.LAND_ATTACKS, n.NAVAL_MOVES)
            )
            landed = _DEBARKING * min(moves, afloat)
            return (
                plan.gain(moves, attacks)
                + 0.15 * min(moves, idle)
                + landed
                + haste * sum(sailings[:voyages])
            )

        best = max(open_, key=gain)
    return case.say("action", _WHY[best], best)


@answers(sequence.WhoFirst)
def go_first(case: Case, frame: sequence.WhoFirst) -> Order | None:
    return case.say("first", "Whoever moves first may also move last.", case.side)
