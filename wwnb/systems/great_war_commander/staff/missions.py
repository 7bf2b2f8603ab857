"""What each formation is there to do: by a plan's directive, or else by the state of the score."""

from itertools import pairwise
from typing import NamedTuple

from wwnb.engine.plans import ADVANCE, ATTACK, HALT, HOLD, WITHDRAW, Directive
from wwnb.systems.great_war_commander.charts import RUNNER
from wwnb.systems.great_war_commander.staff.situation import Situation


class Temper(NamedTuple):
    drive: float
    """What it is worth to come one movement point nearer a goal."""
    odds: float
    """The least chance at which it goes into a melee."""
    slack: float = 0.0
    """How many movement points from a goal is near enough."""


TEMPERS = {
    ATTACK: Temper(0.38, 0.5),
    ADVANCE: Temper(0.3, 0.7),
    HOLD: Temper(0.1, 0.75, 3),
    WITHDRAW: Temper(0.4, 2),
    HALT: Temper(0, 2),
}
PULL = 1.4
"""How many movement points farther it is worth going for each point of an objective's worth."""
SAFE_LEAD = 3


class Mission(NamedTuple):
    posture: str
    goals: tuple[tuple[str, float], ...] = ()
    """Hexes, each with the movement points that it counts as nearer than it is."""
    exits: bool = False
    """Whether it is to leave the map."""

    @property
    def temper(self) -> Temper:
        return TEMPERS[self.posture]

    @property
    def presses(self) -> bool:
        return self.posture in (ATTACK, ADVANCE)

    @property
    def fights(self) -> bool:
        """Whether it opens fire in its own turn."""
        return self.posture not in (WITHDRAW, HALT)


def posture(s: Situation) -> str:
    """A side that is losing must attack, whatever it came to do."""
    if s.field.site.terms[s.side].posture == "attack":
        if s.prospect <= SAFE_LEAD:
            return ATTACK
        taken = list(s.field.tables["held"].values()).count(s.side)
        return HOLD if taken == len(s.field.site.objectives) else ADVANCE
    return HOLD if s.prospect > 0 else ADVANCE


def _edge(s: Situation, side: str) -> tuple[tuple[str, float], ...]:
    return tuple((each, 0.0) for each in s.field.board.ids(s.field.site.edge[side]))


def _to_win(s: Situation) -> Mission:
    field, stance = s.field, posture(s)
    board, foes = field.board, field.board.ids(field.occupied(s.enemy))
    goals = []
    for number, hexes in field.site.objectives.items():
        pull = PULL * s.prizes[number]
        if stance != HOLD and field.tables["held"].get(number) == s.side:
            continue
        for hex_id in board.ids(hexes & field.occupied(s.enemy) or hexes):
            calm = min((field.grid.range[hex_id][each] for each in foes), default=0)
            if not field.is_impassable(hex_id):
                goals.append((hex_id, pull / 2 - calm / 2 if stance == HOLD else pull))
    return Mission(stance, tuple(goals)) if goals else Mission(stance, _edge(s, s.enemy), True)


def _is_passed(s: Situation, hex_id: str, following: str) -> bool:
    """Only the five objectives are held. Another hex is done with once troops have reached it."""
    field, apart = s.field, s.field.grid.range[following]
    if field.board.bit[hex_id] & field.site.any_objective:
        return bool(field.tables["control"].get(hex_id) == s.side)
    if field.formations(hex_id, s.enemy):
        return False
    return any(apart[field.hex[unit]] <= apart[hex_id] for unit in field.force(s.side))


def _directed(s: Situation, directive: Directive) -> Mission:
    stance, hexes = directive.posture, directive.objectives
    if stance in (ATTACK, ADVANCE):
        if not hexes:
            return _to_win(s)._replace(posture=stance)
        ahead = (each for each, then in pairwise(hexes) if not _is_passed(s, each, then))
        hexes = (next(ahead, hexes[-1]),)
    if stance == WITHDRAW and not hexes:
        return Mission(stance, _edge(s, s.side))
    return Mission(stance, tuple((each, 0.0) for each in hexes))


class Missions:
    def __init__(self, s: Situation) -> None:
        self._s = s
        self._known: dict[Directive | None, Mission] = {}

    def of(self, unit: str) -> Mission:
        s = self._s
        directive = s.player.directive(s.field, unit)
        if s.field.kind(unit) == RUNNER and not (directive and directive.posture == HALT):
            return Mission(WITHDRAW, _edge(s, s.side), True)  # O27.2.1
        if directive not in self._known:
            self._known[directive] = _directed(s, directive) if directive else _to_win(s)
        return self._known[directive]
