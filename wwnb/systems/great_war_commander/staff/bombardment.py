"""Calling down the guns, and directing aircraft (O17, O19)."""

from collections.abc import Callable, Iterable

from wwnb.engine.actions import PICK, Action
from wwnb.engine.command import Order, order
from wwnb.engine.plans import HOLD
from wwnb.systems.great_war_commander import aircraft, artillery, fire, sight
from wwnb.systems.great_war_commander.grid import COMPASS
from wwnb.systems.great_war_commander.site import OBSERVERS
from wwnb.systems.great_war_commander.staff import hand, missions, odds
from wwnb.systems.great_war_commander.staff.situation import Situation, played_for

ON_TARGET = (0.5, 0.47, 0.21, 0.07)
OFF_TARGET = (0.17, 0.11, 0.08, 0.07)
"""By its distance from the aiming point, the chance that the shells cover a hex (O19.2.1.2)."""
ALIGNED = 1.2
"""A line does this much better than a local barrage, being laid once it has fallen."""
ROLLS = 4
"""How many a call for fire usually takes."""


def _shelled(s: Situation, hex_id: str, firepower: int) -> float:
    if hex_id not in s.field.at:
        return 0.0
    return s.struck(hex_id, firepower + fire.AIRBURST * (s.field.terrain(hex_id) == "woods"))


def _gassed(s: Situation, hex_id: str) -> float:
    """Gas lingers, so it is of less use to a side that has to go through it."""
    field = s.field
    harm = s.gain(
        field.formations(hex_id),
        lambda u: s.breaking(u) if field.is_suppressed(u) else s.pinning(u),
    )
    return harm / 2 if harm > 0 and missions.posture(s) != HOLD else harm


def _along(s: Situation, hexes: Iterable[str], firepower: int) -> float:
    return sum(_shelled(s, each, firepower) for each in hexes)


def _aim(
    s: Situation, post: str, observer: bool, effect: Callable[[str], float]
) -> tuple[float, str]:
    """The best aiming point in sight, and what it promises."""
    field = s.field
    stakes = {each: effect(each) for each in sorted(field.at)}
    near = 0
    for hex_id in field.board.ids(field.occupied(s.enemy)):
        near |= field.grid.disc(hex_id, 1)
    best = -99.0, ""
    for point in field.board.ids(near):
        if sight.look(field, post, point, observer).clear:
            hits, apart = (
                odds.hits(fire.to_hit(field, post, point, observer)),
                field.grid.range[point],
            )
            value = sum(
                stake * (hits * ON_TARGET[far] + (1 - hits) * OFF_TARGET[far])
                for each, stake in stakes.items()
                if (far := apart[each]) < len(ON_TARGET)
            )
            best = max(best, (value, point))
    return best


def _post(s: Situation, spotter: str) -> tuple[str, bool]:
    if spotter == artillery.OBSERVER:
        return OBSERVERS[s.field.site.terms[s.side].edge], True
    return s.field.hex[spotter], False


def promise(s: Situation, spotter: str) -> float:
    """Of a call for fire through a leader or the observer."""
    field, (post, observer) = s.field, _post(s, spotter)
    firepower, line = field.count("telephone", s.side), field.listed("barrage", s.side)
    value = _aim(s, post, observer, lambda each: _shelled(s, each, firepower))[0]
    if line and sight.look(field, post, line[0], observer).clear:
        value = max(value, _along(s, line, firepower))
    busy = 0 if observer or missions.posture(s) == HOLD else 0.5  # He can give no other Order.
    return value - ROLLS * s.roll_cost - busy


def spot(s: Situation) -> Order:
    action = max(s.others, key=lambda each: promise(s, each.unit or artillery.OBSERVER))
    who = s.field.name(action.unit) if action.unit else "The artillery observer"
    return order(action, f"{who} is best placed to direct the guns.")


def direct(s: Situation, frame: artillery.Mission) -> Order:
    field, firepower = s.field, frame.firepower

    def aim(kind: str) -> tuple[float, str]:
        if kind == artillery.GAS:
            return _aim(s, frame.post, frame.observer, lambda each: _gassed(s, each))
        return _aim(s, frame.post, frame.observer, lambda each: _shelled(s, each, firepower))

    if frame.kind:
        for play in s.plays():
            return order(play, "A forward observer will keep the shells from drifting.")
        if point := aim(frame.kind)[1]:
            why = f"Shells about {field.label(point)} should hurt the enemy more than friends."
            return order(next(each for each in s.others if each.hex == point), why)
        ours = field.board.ids(field.occupied(s.side))
        safest = s.best(lambda a: min((field.grid.range[a.hex][each] for each in ours), default=0))
        return order(
            safest, f"With no enemy in view, {field.label(safest.hex)} is farthest from friends."
        )

    def value(action: Action) -> float:
        if action.verb == "mission":
            return aim(action.option)[0] * (ALIGNED if action.option == artillery.LINE else 1)
        line = field.listed("barrage", s.side)
        if action.option:
            line = artillery.shifted(field, line, *COMPASS[int(action.option)])
        return _along(s, line, firepower)

    action = s.best(value)
    if action.verb == "mission":
        return order(action, f"A {action.option} suits the targets that the spotter can see.")
    return order(action, "The guns have the range of this line already, and will not drift.")


def align(s: Situation, frame: artillery.Alignment) -> Order:
    steps = range(-artillery.HALF_A_LINE, artillery.HALF_A_LINE + 1)

    def value(action: Action) -> float:
        line = (s.field.grid.toward(frame.hex, int(action.option), each) for each in steps)
        return _along(s, filter(None, line), frame.firepower)

    why = (
        f"This line through {s.field.label(frame.hex)} does the enemy most harm, and friends least."
    )
    return order(s.best(value), why)


def thicken(s: Situation, frame: artillery.Salvo) -> Order:
    gain = _along(s, frame.hexes, frame.firepower + 2) - _along(s, frame.hexes, frame.firepower)
    where = s.field.label(frame.hexes[0])
    for play in s.plays():
        if played_for(play) == "Barrage" and gain > max(0, hand.cost(s, play)):
            return order(play, f"The barrage about {where} is well placed, and worth more shells.")
    return order(frame.decline, f"The guns are laid on {where}.")


def dive(s: Situation) -> Order:
    field = s.field
    bombs = 3 if field.scenario.start.year <= 1914 else 6

    def value(action: Action) -> float:
        hexes = [each for each in (action.hex, action.option) if each in field.at]
        pinned = s.gain(
            (u for h in hexes for u in field.formations(h) if field.is_unit(u)), s.pinning
        )
        firepower = bombs if action.verb == PICK else aircraft.STRAFING
        return pinned + sum(s.struck(each, firepower + 1) for each in hexes)

    action = s.best(value)
    if action.verb == "end":
        return order(action, "The airman finds no enemy along his course.")
    where = next(each for each in (action.hex, action.option) if each in field.at)
    return order(action, f"The airman's best target is at {field.label(where)}.")
