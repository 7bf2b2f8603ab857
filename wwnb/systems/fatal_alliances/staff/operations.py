"""A power's plan for one impulse on land: the attacks that it gathers for, and then the line."""

import heapq
from dataclasses import dataclass, field
from typing import NamedTuple

from wwnb.systems.fatal_alliances import limits, nations, offensives, stacking
from wwnb.systems.fatal_alliances import names as n
from wwnb.systems.fatal_alliances.battle import eligibility
from wwnb.systems.fatal_alliances.land import marches, movement, supply
from wwnb.systems.fatal_alliances.staff import postures
from wwnb.systems.fatal_alliances.staff.desk import Case, place
from wwnb.systems.fatal_alliances.staff.odds import Target
from wwnb.systems.fatal_alliances.staff.sketch import Sketch
from wwnb.systems.fatal_alliances.world import World

_INERTIA = 0.2
"""A move must gain this much."""
_PRESSING = 0.6
"""Moves that gain this much are settled before any unit is sent to a distant post."""
_EMPLOYED = 1.2
"""A unit that is worth more where it stands is not sent far."""
_WEARINESS = 0.5
"""Of ending a move face down."""


class March(NamedTuple):
    unit: str
    hex: str
    gain: float
    why: str


class Assault(NamedTuple):
    gain: float
    hex: str
    origins: dict[str, str]
    """Of each attacker."""


@dataclass
class Plan:
    marches: list[March] = field(default_factory=list)
    assaults: list[Assault] = field(default_factory=list)

    def gain(self, moves: int, attacks: int) -> float:
        """If only so many can be made."""
        marched = sorted((each.gain for each in self.marches), reverse=True)[:moves]
        return sum(marched) + sum(max(0, each.gain) for each in self.assaults[:attacks])


def is_airfield(world: World, unit: str) -> bool:
    """Whether an aircraft might be lost if a headquarters or an engineer left (2.3.1.2)."""
    here, hosts = world.hex[unit], (n.HEADQUARTERS, n.ENGINEER)
    if world.kit[unit].kind not in hosts:
        return False
    staffs = sum(world.kit[each].kind in hosts for each in world.at[here])
    return len(world.stack_at(here, n.AIR)) > stacking.air_limit(world, here) - staffs


def air_support(case: Case, power: str) -> float:
    """What a power's aircraft may be expected to add to a roll."""
    ready = (each for each in case.forces(power, n.AIR) if each not in case.world.down)
    return min(1.0, sum(case.world.kit[each].tactical for each in ready) / 3)


class Planner:
    def __init__(self, case: Case, power: str, moves: int = limits.ANY) -> None:
        world = self.world = case.world
        self.case, self.power, self.left = case, power, moves
        self.sketch, self.plan = Sketch(world, case.side), Plan()
        self.survey = self.sketch.survey
        ready = [e for e in case.forces(power) if e not in world.down and e not in world.aboard]
        self.fed = {unit: supply.supplied(world, unit) for unit in ready}
        points = {
            unit: world.kit[unit].move
            for unit in ready
            if unit not in world.tables[movement.MARCHED] and not is_airfield(world, unit)
        }
        self.reach = marches.destinations(world, points, ()) if moves else {}
        """Of the units that have no task yet."""
        self._tiring = {e: marches.reach(world, e, points[e]).beyond for e in self.reach}
        self._support = air_support(case, power)
        self._fighters = [
            unit
            for unit in ready
            if self.fed[unit] and world.kit[unit].strength and postures.may_attack(case, unit)
        ]

    def send(self, unit: str, hex_id: str, gain: float, why: str, goal: str = "") -> None:
        self.reach.pop(unit, None)
        if hex_id != self.sketch.where[unit]:
            self.left -= 1
            self.plan.marches.append(March(unit, hex_id, gain, why))
            self.sketch.move(unit, hex_id, goal)

    def outline(self, attacks: int = limits.ANY) -> Plan:
        """The attacks, and the moves that cannot wait."""
        self._obey()
        self.gather(attacks)
        self._shift(_PRESSING)
        return self.plan

    def draw_up(self, attacks: int) -> Plan:
        self.outline(attacks)
        self._relieve()
        self._travel()
        self._shift(_INERTIA)
        return self.plan

    # Directives

    def _obey(self) -> None:
        world, sketch = self.world, self.sketch
        for unit in list(self.reach) if self.case.player.plan else ():
            if pull := postures.bearing(self.case, self.survey, unit):
                here, open_ = sketch.where[unit], world.board.ids(self.reach[unit])
                value, hexes = pull.best(world.board.mask(e for e in open_ if sketch.fits(unit, e)))
                if value > pull.at(here) and self.left:
                    end = world.board.ids(hexes)[0]
                    why = f"Its orders take it toward {place(world, pull.source(end))}."
                    self.send(unit, end, 1, why)
                self.reach.pop(unit, None)

    # Attacks

    def gather(self, most: int, staff: str = "") -> list[Assault]:
        """The best attacks first. `staff` is a headquarters that might lead an offensive."""
        world, survey = self.world, self.survey
        leaders = [staff] if staff else [e for e in self.fed if offensives.leads(world, e)]
        self._doubled, self._doublings = 0, 0
        for each in leaders[:1]:
            value = world.kit[each].reorganisation
            self._doubled, self._doublings = world.atlas.within(world.bit(each), value), 2 * value
            self.reach.pop(each, None)
        near = 0
        for unit in self._fighters:
            near |= self.reach.get(unit, 0) | world.board.bit[self.sketch.where[unit]]
        hexes = world.board.ids(survey.links.step(near) & survey.troops) if most else []
        targets = {each: Target(world, survey, self.case.side, each) for each in hexes}
        queue = [(-found.gain, e) for e in targets if (found := self._assault(targets[e]))]
        heapq.heapify(queue)
        while queue and len(self.plan.assaults) < most:
            if not (found := self._assault(targets[heapq.heappop(queue)[1]])):
                continue
            if queue and found.gain < -queue[0][0] - 0.01:
                heapq.heappush(queue, (-found.gain, found.hex))
                continue
            self.plan.assaults.append(found)
            for unit, origin in found.origins.items():
                self._fighters.remove(unit)
                self._doublings -= bool(world.board.bit[origin] & self._doubled)
                why = f"It closes up to {place(world, found.hex)}."
                self.send(unit, origin, max(0, found.gain) / len(found.origins), why)
        return self.plan.assaults

    def _volunteers(self, target: Target) -> list[tuple[float, float, str, str]]:
        """Each way for a unit to attack: its merit, what the move costs, the unit and its hex."""
        world, sketch, board = self.world, self.sketch, self.world.board
        ring, found = board.mask(self.survey.around[target.hex]), []
        ways: dict[str, int] = {}
        for unit in self._fighters:
            hexes = self.reach.get(unit, 0) & ring if self.left else 0
            if hexes:
                hexes &= ~self._tiring[unit] & sketch.supplied(world.kit[unit].power)[0]
            hexes |= board.bit[sketch.where[unit]] & ring
            if hexes and nations.hostile(world, unit, target.units[0]):
                ways[unit] = hexes
        most = sum(world.kit[unit].strength for unit in ways) * (2 if self._doublings > 0 else 1)
        if most < target.defence * (1 if self.case.player.plan else 1.4):
            return []
        for unit, hexes in ways.items():
            here = sketch.where[unit]
            origins = [e for e in board.ids(hexes) if e == here or sketch.fits(unit, e)]
            values = sketch.appraise(unit, {*origins, here}) if origins != [here] else {here: 0.0}
            for origin in origins:
                cost = 0.7 * max(0, values[here] - values[origin]) + 0.05 * (origin != here)
                found.append((target.factors(unit, origin) - 2 * cost, cost, unit, origin))
        return sorted(found, reverse=True)

    def _assault(self, target: Target) -> Assault | None:
        world, sketch, best = self.world, self.sketch, None
        origins: dict[str, str] = {}
        factors, costs, moves, doublings = 0.0, 0.0, 0, self._doublings
        for _, cost, unit, origin in self._volunteers(target):
            is_moving = origin != sketch.where[unit]
            others = [e for e, its in origins.items() if its == origin != sketch.where[e]]
            if unit in origins or (is_moving and moves >= self.left):
                continue
            if is_moving and not sketch.fits(unit, origin, others):
                continue
            if eligibility.barrier(world, unit, origin, target.hex):
                continue
            if not all(nations.cooperate(world, unit, each) for each in origins):
                continue
            is_doubled = doublings > 0 and bool(world.board.bit[origin] & self._doubled)
            origins[unit], moves, costs = origin, moves + is_moving, costs + cost
            factors += target.factors(unit, origin) * (1 + is_doubled)
            doublings -= is_doubled
            gain = target.gain(list(origins), factors, self._support) - costs
            if gain > (best.gain if best else postures.least_gain(self.case, next(iter(origins)))):
                best = Assault(gain, target.hex, dict(origins))
        return best

    # The line

    def _step(self, unit: str) -> tuple[float, str]:
        """Its best move to a post within reach, and the gain."""
        world, sketch, survey = self.world, self.sketch, self.survey
        here, bit = sketch.where[unit], world.board.bit
        hexes = world.board.ids(self.reach[unit] & (sketch.posts | survey.hostile))
        if not (hexes := [each for each in hexes if sketch.fits(unit, each)]):
            return 0.0, here
        values = sketch.appraise(unit, [here, *hexes])
        now = values.pop(here)
        for each in hexes:
            if not self.fed[unit] or bit[each] & self._tiring[unit]:
                values[each] -= _WEARINESS * (0.3 + 2 * survey.post(each).urgency)
            if bit[each] & survey.hostile and each in survey.around[here]:
                values[each] += 0.35 * max(0, now)  # It still covers the hex that it leaves.
        best = max(hexes, key=values.__getitem__)
        return values[best] - now, best

    def _shift(self, least: float) -> None:
        steps = ((self._step(unit)[0], unit) for unit in self.reach if self.left)
        queue = [(-gain, unit) for gain, unit in steps if gain > least]
        heapq.heapify(queue)
        while queue and self.left:
            unit = heapq.heappop(queue)[1]
            gain, end = self._step(unit)
            if gain <= least:
                continue
            if queue and gain < -queue[0][0] - 0.1:
                heapq.heappush(queue, (-gain, unit))
            else:
                self.send(unit, end, gain, self._reason(unit, end))

    def _reason(self, unit: str, end: str) -> str:
        world, survey = self.world, self.survey
        bit, name = world.board.bit[end], place(world, end)
        if bit & survey.hostile:
            return f"The enemy has left {name} open."
        if world.kit[unit].kind == n.HEADQUARTERS:
            return f"From {name} it can supply and rally the front."
        if not self.fed[unit] and bit & self.sketch.supplied(world.kit[unit].power)[0]:
            return f"It is out of supply, and falls back on {name}."
        if not bit & survey.front:
            return f"It covers {name}, behind the front."
        if self.sketch.stacks.get(end):
            return f"It strengthens the front at {name}."
        return f"It closes a gap in the front at {name}."

    def _relieve(self) -> None:
        """A strong corps behind the front takes the place of a weak one in a full hex."""
        world, sketch, kits, bit = self.world, self.sketch, self.world.kit, self.world.board.bit
        line = self.survey.links.step(self.survey.troops)
        corps = sorted(
            (e for e in self.reach if kits[e].corps and kits[e].kind != n.HEADQUARTERS),
            key=lambda each: (-kits[each].strength, each),
        )
        weak = [e for e in reversed(corps) if bit[sketch.where[e]] & line]
        for unit in (each for each in corps if not bit[sketch.where[each]] & line):
            ways = marches.reach(world, unit, kits[unit].move)
            for other in weak if self.left > 1 and self.fed[unit] else ():
                post, lead = sketch.where[other], kits[unit].strength - kits[other].strength
                if lead < 2 + (other in world.tables["trench"]):
                    continue
                is_near = bit[post] & ways.hexes & ~ways.beyond
                if not is_near or sketch.fits(unit, post) or kits[unit].power != kits[other].power:
                    continue
                rear = self.reach[other] & self.survey.ours & ~line & ~self._tiring[other]
                if ends := [e for e in world.board.ids(rear) if sketch.fits(other, e)]:
                    values, name = sketch.appraise(other, ends), place(world, post)
                    end = max(ends, key=values.__getitem__)
                    self.send(other, end, 0, f"It makes room at {name} for a stronger corps.")
                    self.send(unit, post, 0.2 * lead, f"It relieves a weaker corps at {name}.")
                    weak.remove(other)
                    break

    def _travel(self) -> None:
        """Units with little to do march toward the posts that want them, the idlest first."""
        world, sketch, board = self.world, self.sketch, self.world.board
        for _, unit in sorted((sketch.staying(unit), unit) for unit in self.reach):
            if not self.left:
                return
            here, now = sketch.where[unit], max(0, sketch.staying(unit))
            if now > _EMPLOYED:
                continue
            pull = sketch.call(unit)
            if pull.best(self.reach[unit])[0] < 1.3 * now + 0.03:
                continue
            open_ = board.mask(e for e in board.ids(self.reach[unit]) if sketch.fits(unit, e))
            open_ &= ~self.survey.hostile | ~self.survey.threatened
            value, hexes = pull.best(open_ & ~self._tiring[unit])
            if value <= pull.at(here):
                value, hexes = pull.best(open_ & ~self.survey.front)
            if value > max(pull.at(here), 1.3 * now + 0.03):
                end = board.ids(hexes & world.atlas.cities or hexes)[0]
                goal = pull.source(end)
                self.send(unit, end, value - now, f"It is wanted at {place(world, goal)}.", goal)
