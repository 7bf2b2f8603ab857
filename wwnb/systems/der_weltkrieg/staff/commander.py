"""The computer opponent: the engine's general, and the decisions that only these rules have."""

from collections.abc import Hashable
from functools import partial
from statistics import mean
from typing import ClassVar

from wwnb.engine.actions import MOVE, TARGET, Action, Decision
from wwnb.engine.command import Order, order
from wwnb.engine.frames import DIE
from wwnb.engine.operations.doctrine import FAR
from wwnb.engine.operations.general import AS_THEY_STOOD, IN_PLACE, NO_ATTACK, General
from wwnb.engine.operations.posting import Posting
from wwnb.engine.plans import WITHDRAW
from wwnb.systems.der_weltkrieg import attacks, combat, losses, retreat, setup, trains, trenches
from wwnb.systems.der_weltkrieg.advance import Advance
from wwnb.systems.der_weltkrieg.battle import Battle
from wwnb.systems.der_weltkrieg.cavalry import Evasion
from wwnb.systems.der_weltkrieg.field import Field
from wwnb.systems.der_weltkrieg.headquarters import Transfer
from wwnb.systems.der_weltkrieg.movement import Movement
from wwnb.systems.der_weltkrieg.orders import END, ENTRAIN, TRANSFER, Orders
from wwnb.systems.der_weltkrieg.reinforcements import Distribution
from wwnb.systems.der_weltkrieg.replacements import Replacements
from wwnb.systems.der_weltkrieg.settings import CAVALRY, REPLACEMENT
from wwnb.systems.der_weltkrieg.staff import quartermaster
from wwnb.systems.der_weltkrieg.staff.doctrine import LOSS

A_LOT, ALL_OF_IT = 5, 999


class Commander(General[Field]):
    passing: ClassVar = {
        setup.Options: AS_THEY_STOOD,
        Movement: IN_PLACE,
        attacks.Attacks: NO_ATTACK,
        Advance: IN_PLACE,
        Evasion: "The cavalry is not alone, and stays to fight.",
    }
    _supplied: Hashable = None
    """The phase in which the transfers of supply were last found to be done."""

    def phase(self, field: Field) -> Hashable:
        return field.turn, field.track.get("side"), field.track.get("phase")

    def decide(self, field: Field, decision: Decision) -> Order | None:
        moves, frame = decision.actions.moves, field.stack[-1]
        match frame:
            case Movement():
                return self._movement(field, decision)
            case attacks.Attacks():
                return self._next_attack(field, decision)
            case attacks.Assembly():
                return self.complete(field, decision, attacks.RESOLVE)
            case Advance():
                return self.advance(field, moves)
            case trains.Journey():
                return self.place(field, moves, "It is the station nearest to its task.")
            case retreat.Route():
                return self.place(field, moves, "It is the safest way back.")
            case Evasion():
                return self._evade(field, decision)
            case Replacements():
                return self._refill(field, decision)
            case combat.Stand() if self.own(field, Battle(field).defenders):
                return self._stand(field, decision)
        return self._as_senior(field, decision) if self.charge.senior else None

    def _as_senior(self, field: Field, decision: Decision) -> Order | None:
        others = decision.actions.others
        match field.stack[-1]:
            case combat.Ground():
                return order(others[0], "It is the best ground for the defence.")
            case losses.Allotment():
                return order(losses.SPREAD, "So that no unit is used up.")
            case Distribution() | Transfer() as frame:
                situation = self.situation(field, field.hex[others[0].unit])
                lots = A_LOT if isinstance(frame, Distribution) else ALL_OF_IT
                return quartermaster.allot(situation, decision, lots)
            case trenches.Digging():
                return order(trenches.EVERYWHERE, "Trenches cost nothing to begin.")
        return None

    # Moving

    def _movement(self, field: Field, decision: Decision) -> Order | None:
        found = self._send_supplies(field, decision) or self.march(field, decision.actions.moves)
        if found or END in decision.actions:
            return found
        caught = Orders.of(field, self.side).endangered()
        moves = {unit: decision.actions.moves[unit] for unit in caught}
        why = "Engineers may not stay beside the enemy."
        return self.place(field, moves, why, anyone=self.charge.senior)

    def _send_supplies(self, field: Field, decision: Decision) -> Order | None:
        if self._supplied == self.phase(field):
            return None
        able = self.own(field, [a.unit for a in decision.actions.others if a.verb == TRANSFER])
        if able and (
            found := quartermaster.transfer(self.situation(field, field.hex[able[0]]), able)
        ):
            return found
        self._supplied = self.phase(field)
        return None

    def serve(self, field: Field, unit: str, hexes: int) -> Order | None:
        return quartermaster.march(self.situation(field, field.hex[unit]), unit, hexes)

    def shortcut(self, posting: Posting[Field], march: str) -> Order | None:
        """Infantry takes a train that saves it more than a turn's march."""
        field, unit, way = posting.situation.position, posting.unit, posting.aim.way
        pace = self.doctrine.pace(field, unit)
        if not way or way.cost.get(march, FAR) <= pace or field.kind(unit) == CAVALRY:
            return None
        if (
            posting.force.attack < 0.5
            or Action(ENTRAIN, unit) not in Orders.of(field, self.side).others
        ):
            return None
        station = posting.best(field.board.mask(trains.destinations(field, unit)), may_stay=False)
        saved = way.cost.get(march, FAR) - way.cost.get(station, FAR)
        if saved < pace or posting.worth(station) <= posting.worth(march):
            return None
        text = f"Send {field.name(unit)} by rail to {field.label(station)}"
        return Order((Action(ENTRAIN, unit), Action(MOVE, unit, station)), posting.aim.why, text)

    def _refill(self, field: Field, decision: Decision) -> Order | None:
        for each in decision.actions.others:
            if each.unit and field.kind(each.unit) == REPLACEMENT and self.own(field, [each.unit]):
                return order(each, "Drafts are of use only in the ranks.")
        return None

    # Fighting

    def _next_attack(self, field: Field, decision: Decision) -> Order | None:
        front = attacks.Front(field, self.side, column=False)
        targets = [each.hex for each in decision.actions.others if each.verb == TARGET]

        def able(target: str) -> list[str]:
            return list(filter(partial(self.doctrine.may_attack, field), front.able(target)))

        found = self.next_assault(field, targets, able)
        return found and self.attack(field, found, attacks.orders(found.target, list(found.posts)))

    def _evade(self, field: Field, decision: Decision) -> Order | None:
        battle = Battle(field)
        if all(field.kind(unit) == CAVALRY for unit in battle.defenders):
            return self.place(field, decision.actions.moves, "Cavalry cannot stop infantry.")
        return None

    def _stand(self, field: Field, decision: Decision) -> Order:
        """Retreat saves a third of the loss, but gives up the hex and a third of the answer."""
        battle, (stand, leave) = Battle(field), decision.actions.others
        situation = self.situation(field, battle.target)
        if battle.is_fortress or not all(retreat.exits(field, u) for u in battle.garrison):
            return order(stand, "Not all of them could get away.")
        directive = self.directive(field, battle.garrison[0])
        if directive and directive.posture == WITHDRAW:
            return order(leave, "The plan is to fall back.")
        strength = sum(map(field.strength, battle.defenders))
        forgone = mean(field.theatre.charts.losses(strength, die) for die in DIE)
        held = LOSS * (situation.prizes.get(battle.target, 0) + 0.15 + battle.is_entrenched)
        if battle.inflicted - combat.loss_in_retreat(battle) > forgone + held:
            return order(leave, "The ground is not worth the men.")
        return order(stand, "Standing costs the attacker more than it costs the defence.")
