"""These rules, as the computer's general reckons with them."""

from collections.abc import Mapping
from functools import cache
from statistics import mean

from wwnb.engine.frames import DIE
from wwnb.engine.operations.doctrine import Doctrine, Force, Prospect, Weigher
from wwnb.engine.paths import Costs
from wwnb.systems.clash_of_giants import attacks, control, odds, victory, zones
from wwnb.systems.clash_of_giants.campaign import Campaign
from wwnb.systems.clash_of_giants.field import Field
from wwnb.systems.clash_of_giants.losses import modified
from wwnb.systems.clash_of_giants.supply import supply_lines

STEP = 0.5
"""In divisions."""
USUAL_TER = 3
POINT = 2.5
"""A victory point, in divisions."""
SOAK_OFF = 0.25
"""What is lost for each other stack that an attack from several hexes must engage (S8)."""


@cache
def _fails(ter: int, modifier: int | None, by: int = 1) -> float:
    """The chance that a loss roll exceeds a rating by at least so much."""
    return 0 if modifier is None else mean(modified(die, modifier) - ter >= by for die in DIE)


def _ter(field: Field, unit: str, by_infantry: bool = False) -> int:
    return USUAL_TER if field.printed_ter(unit) is None else field.ter(unit, by_infantry)


class ClashDoctrine(Doctrine[Field]):
    reach, raid, line, spacing = 3, 6, 0.5, 0.4

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign.board, campaign.adjacent)
        self.campaign = campaign
        rows = campaign.charts.command.values()
        tracks = {track for area in campaign.chits.values() for track in area.tracks.values()}
        self._paces = {
            False: mean(row.infantry for row in rows if row.track in tracks),
            True: mean(row.cavalry for row in rows if row.track in tracks),
        }

    def land(self, field: Field) -> int:
        return self.campaign.land

    def roads(self, hex_id: str) -> Costs:
        return self.campaign.costs

    def held(self, field: Field, side: str) -> int:
        return control.held(field, side)

    def prizes(self, field: Field, side: str) -> dict[str, float]:
        """Its own objectives and the enemy's. Austria's count in every turn, up to a limit."""
        campaign = self.campaign
        found: dict[str, float] = {}
        for owner, hexes in campaign.objectives.items():
            worth = POINT
            if campaign.galicia and not campaign.own and owner == campaign.second:
                worth *= 1.5 * (victory.points(field, owner) < victory.AUSTRIAN_LIMIT)
            for hex_id in field.board.ids(hexes) if worth else ():
                found[hex_id] = max(worth, found.get(hex_id, 0))
        return found

    def cover(self, field: Field, side: str, hex_id: str) -> float:
        rows = odds.ground(field, hex_id)
        return 0.7 * (1 + sum(0.25 * row.defence + 0.5 * row.shift for row in rows))

    def room(self, field: Field, hex_id: str) -> int:
        return 2 - len(field.at.get(hex_id, ()))

    def force(self, field: Field, unit: str) -> Force:
        strength = STEP * field.steps(unit)
        return Force(strength, strength * (0.6 if field.is_mounted(unit) else 1))

    def hostile(self, field: Field, side: str) -> int:
        return field.hostile(side)

    def seen(self, field: Field, side: str, hex_id: str) -> Force:
        strength, fort = STEP * sum(map(field.steps, field.at.get(hex_id, ()))), field.fort(hex_id)
        return Force(strength, max(strength, STEP * fort.strength if fort else 0))

    def pace(self, field: Field, unit: str) -> float:
        return self._paces[field.is_mounted(unit)]

    def has_moved(self, field: Field, unit: str) -> bool:
        return unit in field.tables["marker"]

    def supplied(self, field: Field, unit: str) -> int:
        return supply_lines(field, field.side(unit)).supplied()

    def allowed(self, field: Field, unit: str) -> int:
        return zones.home(field, unit)

    def can_take(self, field: Field, unit: str) -> bool:
        return not (self.campaign.galicia and field.is_mounted(unit))

    def may_attack(self, field: Field, unit: str) -> bool:
        return not field.has_fought(field.side(unit)) and not attacks.hindrance(field, unit)

    def weigher(self, field: Field, side: str, target: str) -> Weigher:
        return _Defence(field, side, target).against


class _Defence:
    """One enemy hex, ready to be weighed against many attacks."""

    def __init__(self, field: Field, side: str, target: str) -> None:
        self.field, self.side, self.target = field, side, target
        self.units, self.fort = field.at.get(target, ()), field.fort(target)
        self.rows = odds.ground(field, target)
        garrison = sum(map(field.steps, self.units))
        self.strength = max(garrison, self.fort.strength if self.fort else 0)
        done = field.board.mask((target, *field.tables["defended"]))
        self.others = field.occupied(field.enemy(side)) & ~done
        self.exits = field.campaign.compass[field.enemy(side)].step(field.board.bit[target])
        self.exits &= field.safe(field.enemy(side))

    def _column(self, posts: Mapping[str, str]) -> int:
        field, charts = self.field, self.field.campaign.charts
        sides = [field.board.neighbours[self.target][each] for each in posts.values()]
        rows = self.rows
        if all(each.river for each in sides):
            name = field.campaign.river(all(each.major for each in sides))
            rows = [*rows, *filter(None, [charts.terrain.get(name)])]
        attack = sum(map(field.steps, posts))
        defence = self.strength + sum(row.defence for row in rows)
        reached = sum(attack * each.defence >= defence * each.attack for each in charts.columns)
        number = max(0, reached - 1) - sum(row.shift for row in rows)
        number += field.track.get("offensive") == self.side
        return min(max(number, 0), len(charts.columns) - 1)

    def against(self, posts: Mapping[str, str]) -> Prospect:
        field, fort = self.field, self.fort
        column = field.campaign.charts.columns[self._column(posts)]
        origins = field.board.mask(posts.values())
        zone = field.campaign.adjacent.step(origins)
        trapped = not self.exits & ~origins & (self.others | ~zone)
        holds, by_foot = any(row.hold for row in self.rows), not all(map(field.is_mounted, posts))
        modifier = column.defender_modifier
        inflicted, clears = 0.0, 1.0
        standing = [unit for unit in self.units if trapped or not field.is_mounted(unit)]
        for unit in standing:
            ter, steps = _ter(field, unit, by_foot), field.steps(unit)
            leaves = _fails(ter, modifier, 1 + (holds and steps > 1))
            inflicted += STEP * (_fails(ter, modifier) + leaves * trapped * (steps - 1))
            clears *= leaves
        if fort:
            clears *= _fails(fort.ter, modifier) if not self.units else 0
            inflicted += clears
        ours = column.fort_modifier if fort else column.attacker_modifier
        risks = sorted(_fails(_ter(field, unit), ours) for unit in posts)
        limit = None if fort or column.attackers_rolling == "all" else column.attackers_rolling
        suffered = STEP * sum(risks[:limit]) * bool(standing or fort)
        if origins.bit_count() > 1:
            suffered += SOAK_OFF * (zone & self.others).bit_count()
        return Prospect(inflicted, suffered, clears, str(column))
