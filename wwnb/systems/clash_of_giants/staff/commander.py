"""The computer opponent: the engine's general, and the decisions that only these rules have."""

from collections.abc import Hashable
from functools import partial
from typing import ClassVar

from wwnb.engine.actions import MOVE, Action, Decision
from wwnb.engine.command import Order, order
from wwnb.engine.operations.assaults import Assault
from wwnb.engine.operations.doctrine import FAR
from wwnb.engine.operations.general import AS_THEY_STOOD, IN_PLACE, NO_ATTACK, General
from wwnb.systems.clash_of_giants import combat, reinforcements
from wwnb.systems.clash_of_giants.attacks import Front
from wwnb.systems.clash_of_giants.cavalry import Withdrawal
from wwnb.systems.clash_of_giants.command import END, Activation
from wwnb.systems.clash_of_giants.field import Field
from wwnb.systems.clash_of_giants.flood import TURNS_TO_RISE, Sluices
from wwnb.systems.clash_of_giants.losses import Exposure
from wwnb.systems.clash_of_giants.rail import RailMoves
from wwnb.systems.clash_of_giants.replacements import Replacements
from wwnb.systems.clash_of_giants.retreat import Advance, Remnant, Retreat
from wwnb.systems.clash_of_giants.setup import Deployment

WORTH_A_CHIT = 0.7
"""What the attacks in sight must promise, for each chit to come, before he stops waiting."""


class Commander(General[Field]):
    passing: ClassVar = {
        Deployment: AS_THEY_STOOD,
        Activation: IN_PLACE,
        RailMoves: "No train would gain on a march.",
        combat.Attacks: NO_ATTACK,
        Advance: IN_PLACE,
        Sluices: "The enemy is still far from the plain.",
    }

    def phase(self, field: Field) -> Hashable:
        return field.turn, field.track.get("phase"), len(field.tables["drawn"])

    def decide(self, field: Field, decision: Decision) -> Order | None:
        moves, frame = decision.actions.moves, field.stack[-1]
        match frame:
            case Activation():
                return self._activation(field, decision, frame)
            case combat.Attacks():
                return self._next_attack(field)
            case combat.Assembly():
                return self.complete(field, decision, combat.RESOLVE)
            case Advance():
                return self.advance(field, moves)
            case Retreat() | Withdrawal() if self.own(field, [frame.unit]):
                return self._give_ground(field, decision, frame)
            case Exposure():
                return self._expose(field, decision)
            case RailMoves():
                return self._by_rail(field, decision)
            case Replacements():
                return self._replace(field, decision)
            case reinforcements.Reinforcements():
                return self._bring_on(field, decision)
        return self._as_senior(field, decision) if self.charge.senior else None

    def _as_senior(self, field: Field, decision: Decision) -> Order | None:
        first = decision.actions.others[0] if decision.actions.others else None
        match field.stack[-1]:
            case combat.Declaration():
                return self._declare(field, decision)
            case Remnant() if first:
                return order(first, "To keep the gap in the line closed.")
            case Sluices() if first:
                plain = field.campaign.flood_plain
                near = field.campaign.adjacent.fill(plain, limit=TURNS_TO_RISE)
                if field.occupied(field.enemy(self.side)) & near:
                    return order(first, "The enemy is nearing the plain, and water will slow him.")
        return None

    # Moving

    def _activation(self, field: Field, decision: Decision, frame: Activation) -> Order | None:
        moves = decision.actions.moves
        if END not in decision.actions:
            going = self.own(field, moves) if not self.charge.senior else moves
            bound = {unit: moves[unit] for unit in going if frame.is_bound(field, unit)}
            if found := self.place(field, bound, "The rules oblige it to move.", anyone=True):
                return found
        return self.march(field, moves)

    def _by_rail(self, field: Field, decision: Decision) -> Order | None:
        """A train is taken only if it gains more than a march would."""
        for unit in self.own(field, decision.actions.moves):
            posting = self.posting(field, unit)
            best, way = posting.best(decision.actions.moves[unit]), posting.aim.way
            saved = way.cost.get(posting.here, 0) - way.cost.get(best, FAR) if way else 0
            if saved > self.doctrine.pace(field, unit) and not self.is_halted(field, unit):
                return order(Action(MOVE, unit, best), posting.reason(best))
        return None

    def _bring_on(self, field: Field, decision: Decision) -> Order | None:
        moves = decision.actions.moves
        if self.plan and self.charge.senior and not self.charge.armies:
            return order(reinforcements.SUGGESTED, "The plan leaves them where they really came.")
        return self.place(field, moves, "It comes on as near to its task as it may.")

    def _replace(self, field: Field, decision: Decision) -> Order | None:
        actions = decision.actions
        worn = self.own(field, [each.unit for each in actions.others if each.unit])
        if worn and self.doctrine.turns_left(field) > 1:
            best = max(worn, key=field.ter)
            return order(Action("replace", best), "It is the best of those that can rest.")
        return self.place(field, actions.moves, "To make good the losses of the cavalry.")

    def _give_ground(
        self, field: Field, decision: Decision, frame: Retreat | Withdrawal
    ) -> Order | None:
        actions, posting = decision.actions, self.posting(field, frame.unit)
        hold = self.staff.first(decision, "hold")
        if isinstance(frame, Withdrawal):
            why = "Cavalry is better kept than spent."
            if attempt := self.staff.first(decision, "withdraw"):
                return order(attempt, why)
            return self.place(field, actions.moves, why)
        hexes = actions.moves.get(frame.unit, 0)
        if hold and (not hexes or posting.best(hexes) == posting.here):
            return order(hold, "The place is worth holding.")
        return self.place(field, actions.moves, "It is the safest way back.")

    # Fighting

    def _assaults_open(self, field: Field, front: Front) -> list[Assault]:
        found = (
            self.assault(field, target, able, partial(front.permits, target))
            for target, able in sorted(front.able.items())
        )
        return sorted(filter(None, found), key=lambda each: -each.gain)

    def _declare(self, field: Field, decision: Decision) -> Order | None:
        assaults = self._assaults_open(field, Front(field, self.side))
        chits = sum(area.side == self.side for area in field.cup())
        if not chits and self.charge.armies:
            return order(combat.DECLARE, "It is the last chance for the armies to attack.")
        if sum(each.gain for each in assaults) <= WORTH_A_CHIT * chits:
            why = "More troops may yet come up." if chits else "No attack would pay."
            return order(decision.actions.others[-1], why)
        if combat.OFFENSIVE in decision.actions and self._spends_marker(field, len(assaults)):
            return order(combat.OFFENSIVE, "The marker will not find a better turn.")
        return order(combat.DECLARE, "There are attacks worth making.")

    def _spends_marker(self, field: Field, attacks: int) -> bool:
        windows = field.campaign.offensives[self.side]
        return attacks > 2 or any(field.turn == last for _, last in windows)

    def _next_attack(self, field: Field) -> Order | None:
        front = Front(field, self.side)
        found = next(iter(self._assaults_open(field, front)), None)
        if not found and front.owed and self.charge.senior:
            target = front.owed[0]
            permits = partial(front.permits, target)
            able = front.joiners(target, ())
            found = self.assault(field, target, able, permits, forced=True)
        if not found:
            return None
        return self.attack(field, found, combat.orders(field, found.target, list(found.posts)))

    def _expose(self, field: Field, decision: Decision) -> Order | None:
        best = max(decision.actions.others, key=lambda each: field.ter(each.unit))
        if self.charge.senior or self.own(field, [best.unit]):
            return order(best, "The steadiest troops lead.")
        return None
