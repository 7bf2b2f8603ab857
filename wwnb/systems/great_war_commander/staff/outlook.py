"""The enemy's dispositions: the ground that he sweeps, and the safest ways across it."""

import heapq
from collections.abc import Hashable
from typing import Any, NamedTuple

from wwnb.systems.great_war_commander import fire, ground, melee, stats
from wwnb.systems.great_war_commander.charts import TANK, WEAPON
from wwnb.systems.great_war_commander.field import Field
from wwnb.systems.great_war_commander.staff import odds, views
from wwnb.systems.great_war_commander.staff.missions import Mission
from wwnb.systems.great_war_commander.staff.situation import Situation

INACCURACY = 2
"""Light artillery must first hit, and counts as this much weaker."""
MOST_SUPPORT = 3
"""How much other firers are thought to add to the strongest."""
WATCHFUL = 0.6
"""The chance that the enemy answers a move with Opportunity Fire."""
USUAL_MORALE, USUAL_STAKE, TANK_MORALE = 8, 1.3, 11
DELAYS = {"wire": 4, "mines": 5}
"""In movement points."""
FAR = 60.0


class Post(NamedTuple):
    """A hex that the enemy holds."""

    hex: str
    targets: tuple[tuple[int, float, bool], ...]
    """Of each formation: its morale, what breaking it is worth, and whether it is a tank."""
    strength: int
    worth: float


class Arm(NamedTuple):
    """Something to fire with."""

    firepower: int
    least: int
    reach: int
    pierces: bool


def arms(field: Field, unit: str) -> list[Arm]:
    found = []
    for piece in fire.pieces_of(field, unit, fire.ORDERED):
        counter = field.counter(fire.owner(piece))
        firepower = fire.firepower_of(field, piece, field.hex[unit])
        firepower -= INACCURACY * fire.is_ordnance(field, piece)
        pierces = counter.kind in (WEAPON, TANK)
        found.append(Arm(firepower, counter.least_range, fire.reach(field, piece), pierces))
    return found


def slope(field: Field, start: str, end: str) -> int:
    """What height adds to fire (T110.2)."""
    drop = field.board[start].level - field.board[end].level
    return (drop > 0) - (drop < 0)


class _Lie(NamedTuple):
    """Of the ground."""

    cover: dict[str, int]
    level: dict[str, int]
    ways_in: dict[bool, dict[str, list[tuple[str, float]]]]


def _lie(field: Field) -> _Lie:
    def survey() -> _Lie:
        cover = {h: stats.cover(field, h) - (field.fort(h) == "wire") for h in field.board.index}
        return _Lie(cover, {each.id: each.level for each in field.board.hexes}, {})

    return field.remember("lie of the ground", field.ground_writes, survey)


def _ways_in(field: Field, tank: bool) -> dict[str, list[tuple[str, float]]]:
    """For each hex, the neighbours from which it is entered, and at what cost."""
    known = _lie(field).ways_in
    if tank not in known:
        found = known[tank] = {each: [] for each in field.board.index}
        for here in field.board.index:
            for there, crossing in ground.crossings(field, here, tank).items():
                cost = crossing.cost + bool(crossing.first) / 2
                cost += 2 * bool(crossing.bog) if tank else DELAYS.get(field.fort(there), 0)
                found[there].append((here, cost))
    return known[tank]


class Outlook:
    """It is kept while the enemy and the ground stay as they are: see `outlook`."""

    def __init__(self, s: Situation) -> None:
        field = self.field = s.field
        self.cover, self.level, _ = _lie(field)
        self.posts = [self._post(s, each) for each in field.board.ids(field.occupied(s.enemy))]
        self.beside: dict[str, list[Post]] = {}
        for post in self.posts:
            for each in field.board.neighbours[post.hex]:
                self.beside.setdefault(each, []).append(post)
        self.views = {post.hex: views.view(field, post.hex) for post in self.posts}
        self._arms = [(field.hex[u], arm) for u in field.force(s.enemy) for arm in arms(field, u)]
        self._fire: dict[bool, dict[str, int]] = {}
        self._bearings: dict[tuple[Mission, bool], dict[str, float]] = {}
        self.notes: dict[Hashable, Any] = {}
        """Room for whatever else depends only on this."""

    @staticmethod
    def _post(s: Situation, hex_id: str) -> Post:
        field = s.field
        units = field.formations(hex_id, s.enemy)
        targets = ((stats.morale(field, u), s.breaking(u), field.kind(u) == TANK) for u in units)
        strength = melee.strength(field, hex_id, s.enemy)
        return Post(hex_id, tuple(targets), strength, sum(map(s.worth, units)))

    def fire(self, tank: bool) -> dict[str, int]:
        """The firepower that he can bring on each hex, against men or against a tank."""
        if tank not in self._fire:
            best: dict[str, int] = {}
            count: dict[str, int] = {}
            level = self.level
            for start, (firepower, least, reach, pierces) in self._arms:
                apart, height = self.field.grid.range[start], level[start]
                for end, hindrance in self.views[start].items() if pierces or not tank else ():
                    if least <= apart[end] <= reach:
                        power = (
                            firepower - hindrance + (height > level[end]) - (height < level[end])
                        )
                        best[end] = max(power, best.get(end, 0))
                        count[end] = count.get(end, -1) + 1
            self._fire[tank] = {h: best[h] + min(MOST_SUPPORT, count[h]) for h in best}
        return self._fire[tank]

    def danger(self, hex_id: str, morale: int, tank: bool) -> float:
        """The chance that his best shot breaks a formation there. `morale` is without cover."""
        firepower = self.fire(tank).get(hex_id)
        if not firepower:
            return 0.0
        return odds.beats(firepower - morale - (0 if tank else self.cover[hex_id]))

    def bearings(self, mission: Mission, tank: bool) -> dict[str, float]:
        """What it costs, in time and in losses, to reach a goal from each hex."""
        if (mission, tank) not in self._bearings:
            self._bearings[mission, tank] = self._spread(mission, tank)
        return self._bearings[mission, tank]

    def _spread(self, mission: Mission, tank: bool) -> dict[str, float]:
        drive, _, slack = mission.temper
        ways, morale = _ways_in(self.field, tank), TANK_MORALE if tank else USUAL_MORALE
        found: dict[str, float] = {}
        queue = sorted((-pull * drive, hex_id) for hex_id, pull in mission.goals)
        if not queue:
            return dict.fromkeys(ways, 0.0)
        least = queue[0][0] + slack * drive
        while queue:
            cost, there = heapq.heappop(queue)
            if there in found:
                continue
            found[there] = max(least, cost)
            if mission.presses:
                cost += WATCHFUL * USUAL_STAKE * self.danger(there, morale - 1, tank)
            for here, points in ways[there]:
                if here not in found:
                    heapq.heappush(queue, (cost + points * drive, here))
        for hex_id in (
            ways.keys() - found.keys()
        ):  # With no way to a goal, it comes as near as it can.
            apart = self.field.grid.range[hex_id]
            found[hex_id] = FAR + drive * min(apart[goal] for goal, _ in mission.goals)
        return found


def outlook(s: Situation) -> Outlook:
    field, tables = s.field, s.field.tables
    states = [
        (
            unit,
            field.hex[unit],
            unit in tables["broken"],
            unit in tables["suppressed"],
            unit in tables["veteran"],
            weapon := field.weapon(unit),
            weapon in tables["broken"],
        )
        for unit in field.force(s.enemy)
    ]
    counts = [tables[each].get(s.enemy) for each in ("casualties", "surrender", "reminders")]
    chits = [chit for chit, owner in sorted(tables["chits"].items()) if owner == "open"]
    inputs = field.ground_writes, states, counts, chits, field.listed("order", "perks")
    return field.remember(("outlook", s.side), inputs, lambda: Outlook(s))
