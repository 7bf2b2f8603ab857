"""What an attack is likely to bring, read quickly from the tables of land combat.

`battle.forecast` is exact, but too slow for the hundreds of attacks that a commander weighs.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from wwnb.systems.fatal_alliances import dice, nations, weather
from wwnb.systems.fatal_alliances import names as n
from wwnb.systems.fatal_alliances.battle import field, results, strength, works
from wwnb.systems.fatal_alliances.land import supply
from wwnb.systems.fatal_alliances.staff import worth
from wwnb.systems.fatal_alliances.staff.survey import Survey
from wwnb.systems.fatal_alliances.world import World

_PRICES = (0.0, 3.2, 5.0, 8.0, 9.8)
"""Of so many half corps, in build points, with the morale that must be bought back."""
_FATIGUE = 0.2
"""What it costs to have an attacker face down for the rest of the turn."""


class Outcome(NamedTuple):
    """On average. Losses are in build points."""

    ours: float
    theirs: float
    cleared: float
    spent: float


def _price(halves: int) -> float:
    return _PRICES[halves] if halves < len(_PRICES) else 2.45 * halves


def outcome(world: World, table: str, modifier: int, halves: int) -> Outcome:
    """Against defenders who can pay so many half corps."""

    def work_out() -> Outcome:
        ours = theirs = cleared = spent = 0.0
        for roll, times in sorted(Counter(dice.TWO_D10).items()):
            result = results.read(results.cell(world, table, roll + modifier))
            chance = times / len(dice.TWO_D10)
            ours += chance * _price(result.attacker)
            theirs += chance * _price(min(halves, result.defender))
            cleared += chance * bool(result.flight or result.defender >= halves)
            spent += chance * (not result.fresh)
        return Outcome(ours, theirs, cleared, spent)

    return world.atlas.keep(("outcome", table, modifier, halves), work_out)


def _odds(world: World, ratio: float) -> int:
    def work_out() -> tuple[list[float], list[int]]:
        rows = sorted((e.attack / e.defence, e.modifier) for e in world.charts.rows(results.Odds))
        return [row[0] for row in rows], [row[1] for row in rows]

    ratios, modifiers = world.atlas.keep("ratios", work_out)
    return modifiers[bisect_right(ratios, ratio + 1e-9) - 1]


class Target:
    """An enemy stack, as a side that might attack it sees it."""

    def __init__(self, world: World, survey: Survey, side: str, hex_id: str) -> None:
        self.world, self.hex, self.side = world, hex_id, side
        self.units = field.opponents(world, hex_id, side)
        kits, bit = [world.kit[unit] for unit in self.units], world.board.bit[hex_id]
        ground, sky = weather.terrain(world, hex_id), weather.at(world, hex_id)
        self.defence = max(0.5, sum(self._factors(unit, ground) for unit in self.units))
        self.halves = sum(1 + each.corps for each in kits)
        dug = sum(each.corps and each.id in world.tables["trench"] for each in kits)
        down = [each.corps for each in kits if each.id in world.down]
        is_city = bool(bit & world.atlas.cities)
        causes = {
            "trench": dug,
            "face-down corps": sum(down),
            "face-down division": down.count(False),
            "city": is_city,
            "jungle": ground == "jungle",
            sky: sky != n.FINE,
        }
        self.shift: float = sum(k * results.worth(world, e) for e, k in causes.items() if k)
        beside = (u for e in survey.around[hex_id] for u in field.opponents(world, e, side))
        helpers = [world.kit[unit] for unit in (*self.units, *beside) if unit not in world.down]
        self.shift -= max((each.reorganisation for each in helpers), default=0) / 2
        guns = (e.strength for e in helpers if e.kind == n.ARTILLERY and e.id not in self.units)
        self._resistance = self.defence + min(self.defence, max(guns, default=0))
        self._is_open = ground in ("clear", "desert") and not (dug or is_city)
        self._suits_armour = ground in ("clear", "desert", "forest") and not is_city
        self._armour = sum(1 + each.corps for each in kits if each.kind in strength.ARMOURED)
        owner = field.chief(world, self.units, world.enemy(side))
        self._hurt = worth.frailty(world, owner) * worth.boldness(world, side)
        exits = sum(bool(world.board.bit[e] & survey.hostile) for e in survey.around[hex_id])
        kept = 1 / (1 + (survey.post(hex_id).assault / 25) ** 2)
        self.prize = (
            survey.gain(hex_id) * (0.4 + 0.6 * kept) + _price(self.halves) * (exits < 1) / 2
        )
        self._shares: dict[tuple[str, str], float] = {}

    def _factors(self, unit: str, ground: str) -> int:
        world, details = self.world, self.world.kit[unit]
        factors = 1 if unit in world.down and not supply.supplied(world, unit) else details.strength
        if ground in strength.MOUNTAINS:
            return factors * (3 if details.kind == n.MOUNTAIN else 2)
        return factors * (2 if ground == "marsh" else 1)

    def factors(self, unit: str, origin: str) -> float:
        """What a unit would count for from a neighbouring hex."""
        world, details = self.world, self.world.kit[unit]
        if (details.power, origin) not in self._shares:
            side = world.board.neighbours[origin][self.hex]
            theirs = (world.kit[each].power for each in self.units)
            is_sudden = any(nations.surprised(world, each, details.power) for each in theirs)
            halvings = bool(side.terrain or (side.river and not is_sudden))
            halvings_too = works.fortified(world, origin, self.hex)
            self._shares[details.power, origin] = 0.5 ** (halvings + halvings_too)
        return details.strength * self._shares[details.power, origin]

    def _lead_in_armour(self, units: Sequence[str]) -> int:
        kits = (self.world.kit[unit] for unit in units)
        armour = sum(1 + each.corps for each in kits if each.kind in strength.ARMOURED)
        return (armour - self._armour) * self._suits_armour

    def modifier(self, units: Sequence[str], factors: float, support: float = 0) -> int:
        """To the roll of these units, if each side calls on its headquarters."""
        world, kits = self.world, [self.world.kit[unit] for unit in units]
        crowns = {each.home for each in kits if each.power == n.AUSTRIA and each.corps}
        allies = len({nations.commander(world, unit) for unit in units}) - 1
        allies += crowns >= {"Austria", "Hungary"}
        shift = self.shift + support + allies * results.worth(world, "ally")
        shift += max(0, self._lead_in_armour(units)) * results.worth(world, "armour")
        shift += max(each.reorganisation for each in kits) / 2
        return dice.rounded(_odds(world, factors / self._resistance) + shift)

    def gain(self, units: Sequence[str], factors: float, support: float = 0) -> float:
        """Of an attack by these units with so many factors, in build points."""
        modifier, armour = self.modifier(units, factors, support), self._lead_in_armour(units)
        choose = max if armour > 0 or (self._is_open and not armour) else min
        caution = worth.caution(self.world, nations.commander(self.world, units[0]))
        return choose(
            self.on_table(table, modifier, caution, len(units))
            for table in (results.ASSAULT, results.BLITZ)
        )

    def on_table(self, table: str, modifier: int, frailty: float, attackers: int) -> float:
        likely = outcome(self.world, table, modifier, self.halves)
        won = likely.theirs * self._hurt + likely.cleared * self.prize
        return won - likely.ours * frailty - (0.5 + likely.spent / 2) * attackers * _FATIGUE
