"""The computer opponent: the engine's general, and the decisions that only these rules have."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import ClassVar

from wwnb.engine.actions import MOVE, TARGET, Action, Decision
from wwnb.engine.command import Order, order
from wwnb.engine.errors import IllegalAction
from wwnb.engine.operations import aims
from wwnb.engine.operations.doctrine import FAR
from wwnb.engine.operations.general import AS_THEY_STOOD, IN_PLACE, NO_ATTACK, General
from wwnb.engine.operations.posting import Posting
from wwnb.systems.great_war_in_europe import (
    advance,
    attacks,
    conversions,
    mandates,
    odds,
    second_attacks,
    works,
)
from wwnb.systems.great_war_in_europe import names as n
from wwnb.systems.great_war_in_europe.battle import ATTACK, Battle
from wwnb.systems.great_war_in_europe.cavalry import Evasion
from wwnb.systems.great_war_in_europe.losses import Losses
from wwnb.systems.great_war_in_europe.movement import Movement
from wwnb.systems.great_war_in_europe.new_units import NewUnits
from wwnb.systems.great_war_in_europe.staff import cabinet, logistics
from wwnb.systems.great_war_in_europe.staff.logistics import Fronts
from wwnb.systems.great_war_in_europe.start import Start
from wwnb.systems.great_war_in_europe.support import Support
from wwnb.systems.great_war_in_europe.transport import StrategicMovement
from wwnb.systems.great_war_in_europe.war import War


class Commander(General[War]):
    passing: ClassVar = {
        Start: AS_THEY_STOOD,
        Movement: IN_PLACE,
        StrategicMovement: IN_PLACE,
        attacks.Attacks: NO_ATTACK,
        advance.Advance: IN_PLACE,
        Support: "What is left is kept for a closer fight.",
    }
    _staying: tuple[Hashable, set[str]] = (None, set())
    """The units that have been found not to need a train in this phase."""

    def phase(self, war: War) -> Hashable:
        return war.turn, war.track.get("phase"), war.track.get("second attack")

    def decide(self, war: War, decision: Decision) -> Order | None:
        moves, frame = decision.actions.moves, war.stack[-1]
        match frame:
            case Movement():
                return self.march(war, moves)
            case attacks.Attacks():
                return self._next_attack(war, decision)
            case attacks.Assembly():
                return self.complete(war, decision, attacks.RESOLVE)
            case advance.Advance():
                return self.advance(war, moves)
            case NewUnits():
                return self._new_units(war, decision)
            case StrategicMovement():
                return self._by_rail(war, decision)
            case Losses() if self.own(war, Battle(war).units(frame.role)):
                return self._lose(war, decision)
        return self._as_senior(war, decision) if self.charge.senior else None

    def _as_senior(self, war: War, decision: Decision) -> Order | None:
        others = decision.actions.others
        match frame := war.stack[-1]:
            case Support():
                return self._support(war, decision, frame)
            case Evasion():
                if decision.focus not in self.doctrine.prizes(war, self.side):
                    best = min(others[:-1], key=partial(self._danger, war))
                    return order(best, "Cavalry is better kept than spent.")
            case second_attacks.Post():
                best = max(others[:-1], key=partial(self._mass, war))
                return order(best, "The most troops are gathered there.")
            case mandates.Objective():
                best = min(others, key=lambda a: self.doctrine.seen(war, self.side, a.hex).defence)
                return order(best, "It is the weakest point that the order allows.")
            case mandates.Commitment():
                return self._commit(war, decision)
            case works.Gun():
                return order(min(others, key=partial(self._danger, war)), "It is safest there.")
            case works.HindenburgLine() | works.Trench():
                return order(max(others, key=partial(self._danger, war)), "It faces the enemy.")
        return cabinet.decide(war, decision)

    def _danger(self, war: War, action: Action) -> float:
        return self.situation(war, action.hex).threat.get(action.hex, 0)

    def _mass(self, war: War, action: Action) -> float:
        situation, step = self.situation(war, action.hex), self.doctrine.links.step
        near = self.doctrine.links.fill(war.board.bit[action.hex], limit=second_attacks.RANGE)
        return sum(map(situation.defence, war.board.ids(near & step(situation.hostile))))

    # Moving

    def serve(self, war: War, unit: str, hexes: int) -> Order | None:
        return logistics.headquarters(self.situation(war, war.hex[unit]), unit, hexes)

    def _fronts(self, war: War) -> Fronts:
        return Fronts(war, self.side, partial(self.situation, war))

    def _destination(self, war: War, unit: str, hexes: int) -> str:
        """The best of some hexes of one front."""
        first = war.board.hexes[hexes.bit_length() - 1].id
        if war.kit[unit].kind == n.HEADQUARTERS:
            situation = self.situation(war, first)
            return logistics.post_for_headquarters(situation, unit, hexes, may_stay=False)
        situation = self.situation(war, first)
        aim = (
            self.aim(situation, unit) if self.directive(war, unit) else aims.for_newcomer(situation)
        )
        return Posting(situation, unit, aim).best(hexes, may_stay=False)

    def _new_units(self, war: War, decision: Decision) -> Order | None:
        for each in decision.actions.others if self.charge.senior else ():
            if each.verb in ("play", "build", "convert", conversions.ALL.verb):
                return order(each, "It strengthens the army for the battles to come.")
        moves = decision.actions.moves
        for unit in self.own(war, logistics.first_of(war, moves)):
            front = self._fronts(war).neediest(moves[unit])
            best = self._destination(war, unit, moves[unit] & war.atlas.front[front])
            return order(Action(MOVE, unit, best), f"The {front} front has most need of it.")
        return None

    def _by_rail(self, war: War, decision: Decision) -> Order | None:
        if self._staying[0] != self.phase(war):
            self._staying = self.phase(war), set()
            self.rethink()
        moves, staying, fronts = decision.actions.moves, self._staying[1], self._fronts(war)
        for unit in self.own(war, [each for each in moves if each not in staying]):
            if found := self._journey(war, fronts, unit, moves[unit]):
                return found
            staying.add(unit)
        return None

    def _journey(self, war: War, fronts: Fronts, unit: str, hexes: int) -> Order | None:
        needy = fronts.neediest(hexes)
        there = hexes & war.atlas.front[needy]
        if unit not in war.hex:
            return order(Action(MOVE, unit, self._destination(war, unit, there)), "To the front.")
        if (
            war.kit[unit].kind == n.HEADQUARTERS
            or self.is_halted(war, unit)
            or fronts.is_needed(unit)
        ):
            return None
        if (
            needy != war.front(unit)
            and not self.directive(war, unit)
            and fronts.can_spare(unit, needy)
        ):
            why = f"The {needy} front is harder pressed than the {war.front(unit)}."
            return order(Action(MOVE, unit, self._destination(war, unit, there)), why)
        posting, hexes = self.posting(war, unit), hexes & self.doctrine.front(war.hex[unit])
        if hexes and (way := posting.aim.way):
            best = posting.best(hexes)
            if way.cost.get(posting.here, FAR) - way.cost.get(best, FAR) > logistics.FAR_BEHIND:
                return order(Action(MOVE, unit, best), posting.reason(best))
        return None

    def _commit(self, war: War, decision: Decision) -> Order | None:
        why = "The offensive has been ordered, and must be made."
        if others := decision.actions.others:
            return order(max(others, key=lambda each: war.values(each.unit)[0]), why)
        moves = decision.actions.moves
        strongest = max(moves, key=lambda unit: war.values(unit)[0])
        return self.place(war, {strongest: moves[strongest]}, why, anyone=True)

    # Fighting

    def _next_attack(self, war: War, decision: Decision) -> Order | None:
        def able(target: str) -> list[str]:
            try:
                return attacks.strongest(war, self.side, target)
            except IllegalAction:
                return []

        def permits(target: str, units: Sequence[str]) -> bool:
            team = attacks.in_order(war, units)
            return not any(attacks.hindrance(war, u, target, team[:i]) for i, u in enumerate(team))

        targets = [each.hex for each in decision.actions.others if each.verb == TARGET]
        found = self.next_assault(war, targets, able, permits)
        return found and self.attack(
            war, found, attacks.orders(war, found.target, list(found.posts))
        )

    def _support(self, war: War, decision: Decision, frame: Support) -> Order | None:
        """Guns and events are spent where they can still change the result."""
        battle, first = Battle(war), decision.actions.others[0]
        reckoning, most = (
            odds.reckon(battle),
            1 + (battle.target in self.doctrine.prizes(war, self.side)),
        )
        row = reckoning.column + reckoning.modifier
        decided = row > odds.LAST_COLUMN + 2 or (frame.role != ATTACK and reckoning.column < 0)
        decided |= first.verb == "play" and len(battle.aids(frame.role)) >= most
        if first.verb == "end" or (decided and decision.actions.others[-1].verb == "end"):
            return None
        return order(first, f"To tip the {frame.role} while it is in the balance.")

    def _lose(self, war: War, decision: Decision) -> Order:
        def cost(action: Action) -> float:
            kit = war.kit[action.unit]
            return sum(war.values(action.unit)[:2]) / war.steps(action.unit) + 3 * (
                not kit.replaceable
            )

        return order(min(decision.actions.others, key=cost), "It is the easiest to replace.")
