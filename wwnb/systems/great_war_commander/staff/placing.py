"""Where to put a formation that arrives, runs from a Rout or escapes a fire."""

from wwnb.engine.command import Order, order
from wwnb.systems.great_war_commander import arrivals, stats
from wwnb.systems.great_war_commander.charts import LEADER
from wwnb.systems.great_war_commander.staff.parties import Friends, Party
from wwnb.systems.great_war_commander.staff.situation import Situation


def _friend(s: Situation, unit: str, hexes: list[str]) -> tuple[str, str]:
    field, party = s.field, Party(Friends(s), (unit,), hexes[0])

    def value(hex_id: str) -> float:
        risked = party.worth * bool(field.formations(hex_id, s.enemy))
        return party.value(hex_id) + party.friends.unclaimed.get(hex_id, 0) - risked

    arrives = isinstance(field.stack[-1], arrivals.Placing)
    return max(hexes, key=value), "is best placed to join the fight" if arrives else "is safest"


def _foe(s: Situation, hexes: list[str]) -> tuple[str, str]:
    """One of the enemy's walking wounded (E97)."""
    exposed = max(hexes, key=lambda h: s.nearness(h, s.side) - stats.cover(s.field, h) / 4)
    return exposed, "is least of a danger"


def place(s: Situation) -> Order | None:
    field, moves, senior = s.field, s.decision.actions.moves, s.player.charge.senior
    units = s.own(moves) or list(moves) * senior
    if not units:
        return order(s.others[-1], "There is nowhere to go.") if senior else None
    unit = min(units, key=lambda each: (field.kind(each) != LEADER, each))
    hexes = field.board.ids(moves[unit])
    there, why = _friend(s, unit, hexes) if s.is_ours(unit) else _foe(s, hexes)
    return order(s.move(unit, there), f"{field.name(unit)} {why} at {field.label(there)}.")
