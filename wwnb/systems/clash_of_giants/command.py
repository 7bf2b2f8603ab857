"""Command chits, command tracks and activations (G5.34, G9; Y5.35, Y9)."""

from wwnb.engine.actions import MOVE, Action, Decision
from wwnb.engine.errors import IllegalAction
from wwnb.engine.frames import Chance, Choice, Roll, frame, illegal
from wwnb.systems.clash_of_giants import control, refusals, stacking, zones
from wwnb.systems.clash_of_giants.campaign import Area
from wwnb.systems.clash_of_giants.combat import Declaration
from wwnb.systems.clash_of_giants.field import DONE, Field
from wwnb.systems.clash_of_giants.movement import Going, March
from wwnb.systems.clash_of_giants.supply import is_besieged


def track(area: Area, turn: int) -> str:
    """Some armies change track as the campaign goes on (G9.2, G9.3)."""
    return area.tracks[max(first for first in area.tracks if first <= turn)]


def commanded(field: Field, area: Area) -> int:
    """The hexes whose units a chit moves. A closed zone has no chit, so its neighbour's serves."""
    closed = zones.closed(field, area.side)
    is_beside = closed and field.campaign.adjacent.step(closed) & area.hexes
    return area.hexes | closed if is_beside else area.hexes


@frame("clash-of-giants/draw")
class Draw(Roll[Field]):
    """Draws chits until the cup is empty."""

    def chance(self, field: Field) -> Chance | None:
        cup, campaign = tuple(area.chit for area in field.cup()), field.campaign
        drawer = campaign.second if field.turn % 2 else campaign.first
        return Chance(drawer, "Command chit", field.rule("G5.34", "Y5.35"), cup) if cup else None

    def resolve(self, field: Field, chit: str) -> None:
        field.push(CommandRoll(chit), self)


@frame("clash-of-giants/command-roll")
class CommandRoll(Roll[Field]):
    chit: str

    def chance(self, field: Field) -> Chance:
        area = field.campaign.chits[self.chit]
        label = f"Command die for {field.campaign.title(area)}"
        return Chance(area.side, label, field.rule("G9.1", "Y9.1"))

    def resolve(self, field: Field, die: int) -> None:
        area = field.campaign.chits[self.chit]
        row = field.campaign.charts.command[track(area, field.turn), die]
        field.set("drawn", self.chit, (row.infantry, row.cavalry, row.asterisk))
        text = (
            f"Chit drawn: {area.side}, {field.campaign.title(area)}. Die {die}: "
            f"infantry moves {row.infantry}, cavalry {row.cavalry}."
        )
        if row.asterisk and not field.has_fought(area.side):
            text += " Infantry in its area may not attack this turn."
        occupied = field.occupied(area.side) & commanded(field, area)
        if not occupied:
            text += " No units are there."
        field.note(text, field.rule("G9.1", "Y9.1"), die)
        field.push(*([Activation(self.chit)] if occupied else []), Declaration(area.side))


@frame("clash-of-giants/activation")
class Activation(Choice[Field]):
    """Units move one at a time. The last to move may go on, if it has points `left`."""

    chit: str
    mover: str = ""
    left: int = 0

    def march(self, going: Going, unit: str) -> March:
        """An unsupplied unit moves at half speed (S5)."""
        if unit == self.mover:
            return going.march(unit, self.left, fresh=False)
        field = going.field
        infantry, cavalry, _ = field.tables["drawn"][self.chit]
        points = cavalry if field.is_mounted(unit) else infantry
        return going.march(unit, (points + 1) // 2 if field.is_unsupplied(unit) else points)

    def movers(self, field: Field, area: Area) -> list[str]:
        markers = field.tables["marker"]
        units = [
            unit
            for unit in field.units_in(commanded(field, area) & field.occupied(area.side))
            if unit not in markers and unit != self.mover and not is_besieged(field, unit)
        ]
        return [*units, self.mover] if self.mover in field.hex else units

    def options(self, field: Field) -> tuple[dict[str, int], tuple[str, str] | None]:
        """Each unit's destinations, and a move that must be made first, with its rule."""
        area = field.campaign.chits[self.chit]
        going, units = Going.of(field, area.side), self.movers(field, area)
        moves: dict[str, int] = {}
        crowded, mixed = stacking.overstacked(field), stacking.mixed(field)
        duty = None
        for unit, welcome in zip(units, stacking.welcomes(field, units), strict=True):
            march = self.march(going, unit)
            moves[unit] = march.destinations(welcome)
            if duty or not moves[unit]:
                continue
            if march.duty:
                duty = march.obligation(), march.duty
            elif march.start & (mixed | crowded):
                rule = "Y12.2" if march.start & mixed else field.rule("G6.1", "Y12.1")
                duty = f"The stack at {field.label(field.hex[unit])} must be broken up", rule
        return moves, duty

    def is_bound(self, field: Field, unit: str) -> bool:
        """Whether a rule obliges a unit that can move to do so."""
        march = self.march(Going.of(field, field.side(unit)), unit)
        return bool(
            march.duty or march.start & (stacking.overstacked(field) | stacking.mixed(field))
        )

    def ask(self, field: Field) -> Decision:
        area = field.campaign.chits[self.chit]
        infantry, cavalry, asterisk = field.tables["drawn"][self.chit]
        moves, duty = self.options(field)
        points = f"{infantry} movement point{'s' * (infantry != 1)}"
        if "dismounted" not in field.track:
            points = f"infantry has {points}, cavalry {cavalry}"
        prompt = f"Move the units of {field.campaign.title(area)}: {points}."
        if asterisk and not field.has_fought(area.side):
            prompt += " Infantry in this area may not attack this turn."
        if duty:
            return field.decision(area.side, f"{prompt} {duty[0]}.", duty[1], (), moves)
        return field.decision(area.side, prompt, field.rule("G9.1", "Y9.1"), (END,), moves)

    def answer(self, field: Field, action: Action) -> None:
        if action.verb != MOVE:
            return
        unit, going = action.unit, Going.of(field, field.side(action.unit))
        march = self.march(going, unit)
        cost = march.cost(action.hex)
        field.note(
            f"{field.name(unit)} moves from {field.label(field.hex[unit])} to "
            f"{field.label(action.hex)}, spending {cost} of {march.budget}.",
            march.duty or "S4",
        )
        control.march(field, unit, march.route(action.hex))
        field.set("marker", unit, DONE)
        left = 0 if march.duty or field.bit(unit) & going.zoc else march.budget - cost
        field.push(Activation(self.chit, unit if left else "", left))

    def costs(self, field: Field, unit: str) -> dict[str, int]:
        march = self.march(Going.of(field, field.side(unit)), unit)
        return {hex_id: march.cost(hex_id) for hex_id in field.board.ids(march.reach.hexes)}

    def refuse(self, field: Field, action: Action) -> IllegalAction | None:
        area, unit = field.campaign.chits[self.chit], action.unit
        rule = field.rule("G5.34", "Y5.35")
        if action == END and (duty := self.options(field)[1]):
            return illegal(f"Movement cannot end yet. {duty[0]}", duty[1])
        if action.verb != MOVE:
            return None
        if found := refusals.not_theirs(field, unit, area.side, rule) or refusals.absent(
            field, unit
        ):
            return found
        if unit != self.mover:
            if found := refusals.marked(field, unit):
                return found
            if not field.bit(unit) & commanded(field, area):
                return _elsewhere(field, unit, area)
            if is_besieged(field, unit):
                return illegal(f"{field.name(unit)} is besieged, and cannot move", "G10.2")
        return self.march(Going.of(field, area.side), unit).refusal(action.hex)


END = Action("end", text="End movement")


def _elsewhere(field: Field, unit: str, active: Area) -> IllegalAction:
    own, title = field.campaign.area(active.side, field.hex[unit]), field.campaign.title
    why = f"{field.name(unit)} stands in the area of {title(own)}, and {title(active)} is moving"
    if own.chit in field.tables["drawn"]:
        return illegal(why, field.rule("G9.1", "Y9.1"), "Its own chit has been played this turn.")
    return illegal(why, field.rule("G5.34", "Y5.35"), "Wait for its own chit.")
