"""The plan in force: each army's posture and objectives on the game's date."""

from wwnb.engine.armies import army_name
from wwnb.engine.command import Charge
from wwnb.engine.plans import RESERVED, Directive, binding
from wwnb.engine.record import in_words
from wwnb.engine.scenario import Unit
from wwnb.ui.desk import Desk
from wwnb.ui.memory import Data
from wwnb.ui.opponent import Opponent

FOLLOWED = "those that the computer follows"


def choices(opponent: Opponent) -> list[str]:
    seats = opponent.seats
    is_following = {*seats.seniors.values(), *seats.juniors.values()} - {*RESERVED}
    return [FOLLOWED] * bool(is_following) + opponent.game._session.system.scenario.plans.names


def of_plan(desk: Desk) -> Data | None:
    """`stations` are apart from `rows`, as they change with every move."""
    if desk.plan not in choices(desk.opponent):
        return None
    position, found = desk.session.position, _directed(desk)
    named = {each.power for each in found if each.army}
    rows = [
        {
            "army": _title(each, each.power in named),
            "label": each.army or ("" if each.power in named else each.power),
            "side": position.powers[each.power],
            "plan": each.plan,
            "posture": each.posture,
            "hexes": each.objectives,
            "places": each.places,
            "since": in_words(each.since),
            "note": each.note,
            "cited": ". ".join(filter(None, (each.provenance, each.source))),
        }
        for each in found
    ]
    return {"name": desk.plan, "rows": rows, "stations": [sorted(h) for h in found.values()]}


def _title(directive: Directive, is_rest: bool) -> str:
    if directive.army:
        return army_name(directive.power, directive.army)
    return f"{directive.power}, other units" if is_rest else directive.power


def _directed(desk: Desk) -> dict[Directive, set[str]]:
    """The directives that bind any counter in view, each with the hexes of its counters."""
    position = desk.session.position
    plans, day = position.scenario.plans, position.scenario.last_day(position.turn)
    in_force = {name: plans.in_force(name, day) for name in plans.names}
    found: dict[Directive, set[str]] = {}
    for counter in desk.counters.values():
        if not counter.hex or not (unit := position.units.get(counter.id)):
            continue
        given = in_force.get(_player(desk, unit) if desk.plan == FOLLOWED else desk.plan, {})
        if directive := binding(given, unit.power, unit.army, unit.corps):
            found.setdefault(directive, set()).add(counter.hex)
    armies = list(dict.fromkeys((each.power, each.army) for each in plans.directives))
    sides = position.scenario.sides

    def rank(each: Directive) -> tuple[int, int]:
        return sides.index(position.powers[each.power]), armies.index((each.power, each.army))

    ranked = sorted((each for each in found if position.powers[each.power] in sides), key=rank)
    return {each: found[each] for each in ranked}


def _player(desk: Desk, unit: Unit) -> str:
    juniors = desk.opponent.seats.juniors.items()
    own = (name for army, name in juniors if Charge("", army, senior=False).commands(unit))
    return next(own, None) or desk.opponent.chief(unit.power)
