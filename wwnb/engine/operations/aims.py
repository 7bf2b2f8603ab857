"""What each unit is to make for: by its plan, or by sharing the troops among the objectives."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from wwnb.engine.frames import P
from wwnb.engine.operations.doctrine import FAR, Bearings
from wwnb.engine.operations.situation import Situation
from wwnb.engine.paths import union
from wwnb.engine.plans import ADVANCE, ATTACK, HALT, HOLD, WITHDRAW, Directive

_CHOICES = 6
"""The objectives that a unit considers."""
_BEARABLE = 2.5
"""The odds that a hex of the line can be left to face."""
_URGENCY = 1.5


class Temper(NamedTuple):
    haste: float
    """What a division gives for a turn's march towards its aim."""
    care: float
    """What it makes of the danger of being attacked."""
    thrift: float | None
    """What it makes of its own losses in attacking, against the enemy's. None if it will not."""
    forward: bool
    greed: float
    """What it makes of the scenario's objectives, other than its own aim."""


TO_WIN = Temper(0.4, 0.5, 0.9, True, 1)
DASH = Temper(3, 0.3, 0.9, True, 1)
"""For an objective without a garrison, where there is no line in the way."""
TEMPERS = {
    ATTACK: Temper(0.9, 0.2, 0.4, True, 0.25),
    ADVANCE: Temper(0.8, 0.4, 0.9, True, 0.25),
    HOLD: Temper(0.7, 0.4, 1.5, False, 0.08),
    WITHDRAW: Temper(1.6, 0.6, None, False, 0),
    HALT: Temper(0, 0, None, False, 0),
}


class Aim(NamedTuple):
    temper: Temper
    way: Bearings | None = None
    hex: str = ""
    """The objective, if the way leads to only one."""
    why: str = "To stay in touch with the enemy."


def planned(situation: Situation[P], unit: str, directive: Directive) -> Aim:
    doctrine, position = situation.doctrine, situation.position
    board, temper = position.board, TEMPERS[directive.posture]
    hexes = [each for each in directive.objectives if board.bit[each] & situation.land]
    if directive.posture == HALT:
        return Aim(temper, why="The plan halts it.")
    if not hexes:
        return _unguided(situation, unit, directive.posture)
    if temper.forward:
        goal = next((each for each in hexes if not board.bit[each] & situation.held), hexes[-1])
        why = f"The plan sends it to the objective {doctrine.whereabouts(goal)}."
        return Aim(temper, doctrine.bearings(board.bit[goal], situation.land), goal, why)
    bits = [board.bit[each] for each in hexes]
    legs = (doctrine.links.shortest(*leg, situation.land) for leg in pairwise(bits))
    line = union(bits) | union(map(union, legs))
    ends = dict.fromkeys(map(doctrine.whereabouts, (hexes[0], hexes[-1])))
    verb = "hold" if directive.posture == HOLD else "fall back on"
    why = f"The plan is to {verb} the position {' and '.join(ends)}."
    return Aim(temper, doctrine.bearings(line, situation.land), "", why)


def _unguided(situation: Situation[P], unit: str, posture: str) -> Aim:
    """For a directive that names no place on the unit's front."""
    doctrine, position, temper = situation.doctrine, situation.position, TEMPERS[posture]
    if temper.forward:
        return Aim(temper, situation.to_the_line, "", "The plan is to close with the enemy.")
    rear = doctrine.supplied(position, unit) & situation.held & ~situation.raidable
    if posture == WITHDRAW and rear:
        return Aim(temper, doctrine.bearings(rear, situation.land), "", "The plan is to fall back.")
    return Aim(temper, why="The plan is to hold its ground.")


def _needs(situation: Situation[P]) -> dict[str, float]:
    """The divisions that each objective calls for."""
    doctrine, position, found = situation.doctrine, situation.position, {}
    for hex_id in situation.prizes:
        bit, threat = position.board.bit[hex_id], situation.threat.get(hex_id, 0)
        if situation.is_fluid and not bit & situation.hostile:
            threat = 0
        if not bit & situation.held:
            garrison = situation.enemy[hex_id].defence if hex_id in situation.enemy else 0
            cover = doctrine.cover(position, position.enemy(situation.side), hex_id)
            found[hex_id] = 1 + 2 * threat + 2 * garrison * cover
        elif situation.exposure(hex_id):
            found[hex_id] = 0.3 + threat / doctrine.cover(position, situation.side, hex_id)
    return found


def _weak_points(situation: Situation[P]) -> dict[str, float]:
    """The thin stretches of the line, each by its worst hex, with the divisions that it lacks."""
    doctrine, position, line = situation.doctrine, situation.position, situation.line(True)
    board, manned = position.board, set(situation.pickets.values())
    lacks = {}
    for hex_id in line.worth:
        cover = doctrine.cover(position, situation.side, hex_id)
        wanted = doctrine.spacing * situation.threat.get(hex_id, 0) / (_BEARABLE * cover)
        wanted = max(wanted, doctrine.spacing == 1)
        lacks[hex_id] = wanted - max(situation.defence(hex_id), hex_id in manned)
    left, found = line.hexes, {}
    for hex_id in sorted(lacks, key=lacks.__getitem__, reverse=True):
        if board.bit[hex_id] & left:
            stretch = doctrine.links.fill(board.bit[hex_id], limit=2) & left
            left ^= stretch
            if (lack := sum(map(lacks.__getitem__, board.ids(stretch)))) >= 1:
                found[hex_id] = lack
    return found


def _to_the_rescue(situation: Situation[P], goal: str) -> Aim:
    way = situation.doctrine.bearings(situation.position.board.bit[goal], situation.land)
    return Aim(TO_WIN, way, "", f"To shore up the line {situation.doctrine.whereabouts(goal)}.")


def for_newcomer(situation: Situation[P]) -> Aim:
    """The weakest point of the line or, if it has none, the best objective."""
    if weak := _weak_points(situation):
        return _to_the_rescue(situation, max(weak, key=weak.__getitem__))
    board, doctrine = situation.position.board, situation.doctrine
    near = doctrine.links.fill(situation.ours, limit=doctrine.reach) & ~situation.held
    needs = {h: need for h, need in _needs(situation).items() if board.bit[h] & near}
    if not needs:
        return Aim(TO_WIN, situation.to_the_line)
    return _to_objective(situation, max(needs, key=lambda h: situation.prizes[h] / needs[h]))


def _to_objective(situation: Situation[P], goal: str) -> Aim:
    doctrine, bit = situation.doctrine, situation.position.board.bit[goal]
    verb = "cover" if bit & situation.held else "close on"
    why = f"To {verb} the objective {doctrine.whereabouts(goal)}."
    is_open = situation.is_fluid and not bit & (situation.held | situation.mobile)
    return Aim(DASH if is_open else TO_WIN, doctrine.bearings(bit, situation.land), goal, why)


def shared_out(situation: Situation[P], units: Sequence[str]) -> dict[str, Aim]:
    """The nearest troops go to each objective until it has enough. The rest join an attack."""
    doctrine, position = situation.doctrine, situation.position
    board, needs, left = position.board, _needs(situation), doctrine.turns_left(position)
    weak = {hex_id: lack for hex_id, lack in _weak_points(situation).items() if hex_id not in needs}
    needs |= weak
    worth = situation.prizes | {h: _URGENCY * doctrine.line * lack for h, lack in weak.items()}
    ways = {each: doctrine.bearings(board.bit[each], situation.land) for each in needs}
    merit = {each: worth[each] / (2 + need) ** 0.5 for each, need in needs.items()}
    wanted = board.mask(situation.prizes) & ~situation.held
    if situation.is_fluid:
        merit |= {h: 3 * merit[h] for h in board.ids(wanted & ~situation.hostile)}
    pairs = []
    for unit in (each for each in units if each not in situation.pickets):
        here, pace = position.hex[unit], doctrine.pace(position, unit)
        allowed = doctrine.allowed(position, unit)
        allowed &= -1 if doctrine.can_take(position, unit) else situation.held
        turns = {each: way.cost.get(here, FAR * FAR) / pace for each, way in ways.items()}
        open_to_it = [
            (-merit[each] / (1 + far) ** 1.5, unit, each)
            for each, far in turns.items()
            if far <= left + 0.5 and board.bit[each] & allowed
        ]
        pairs += sorted(open_to_it)[:_CHOICES]
    pairs.sort()
    chosen: dict[str, str] = {}
    sent: dict[str, float] = defaultdict(float)
    for _, unit, goal in pairs:
        if unit not in chosen and sent[goal] < needs[goal]:
            chosen[unit] = goal
            sent[goal] += doctrine.force(position, unit).defence
    for _, unit, goal in pairs:
        if board.bit[goal] & wanted:
            chosen.setdefault(unit, goal)

    def aim(goal: str | None) -> Aim:
        if not goal:
            return Aim(TO_WIN, situation.to_the_line)
        return (_to_the_rescue if goal in weak else _to_objective)(situation, goal)

    return {unit: aim(chosen.get(unit)) for unit in units}
