"""The computer opponent. It keeps no scheme: each order comes from the position as it stands."""

from wwnb.engine.actions import Decision
from wwnb.engine.command import Order, Player
from wwnb.systems.great_war_commander import (
    activation,
    aircraft,
    arrivals,
    artillery,
    defence,
    dice,
    melee,
    movement,
    nerve,
    opportunity,
    shots,
    turns,
    upheavals,
    windows,
)
from wwnb.systems.great_war_commander.field import Field
from wwnb.systems.great_war_commander.staff import (
    bombardment,
    firing,
    incidents,
    manoeuvre,
    placing,
    reactions,
    rerolls,
    turn,
)
from wwnb.systems.great_war_commander.staff.situation import Situation


class Commander(Player[Field]):
    def choose(self, field: Field, decision: Decision) -> Order | None:
        s, frame = Situation(self, field, decision), field.stack[-1]
        match frame:
            case turns.Command():
                return turn.command(s)
            case movement.Moving():
                return manoeuvre.conduct(s)
            case opportunity.Reaction():
                return reactions.to_a_move(s, frame)
            case shots.Firing():
                return firing.open_fire(s, frame)
            case shots.Shot():
                return firing.complete(s, frame)
            case arrivals.Placing() | nerve.Stride() | upheavals.Escape():
                return placing.place(s)
        return _for_the_side(s) if self.charge.senior else None


def _for_the_side(s: Situation) -> Order:
    """The decisions that a junior leaves to his senior."""
    match frame := s.field.stack[-1]:
        case defence.Defence():
            return reactions.under_fire(s, frame)
        case dice.Second():
            return rerolls.second_thoughts(s, frame)
        case melee.Grapple():
            return reactions.in_melee(s, frame)
        case activation.Activation():
            return turn.activate(s, frame)
        case shots.OnTarget():
            return firing.add_to_hit(s, frame)
        case artillery.Spotter():
            return bombardment.spot(s)
        case artillery.Mission():
            return bombardment.direct(s, frame)
        case artillery.Alignment():
            return bombardment.align(s, frame)
        case artillery.Salvo():
            return bombardment.thicken(s, frame)
        case aircraft.Run():
            return bombardment.dive(s)
        case windows.Window():
            return reactions.at_a_window(s, frame)
    assert isinstance(frame, windows.Pick), f"the staff has no view on {frame.name}"
    return incidents.pick(s, frame)
