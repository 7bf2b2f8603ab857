"""These rules, as the computer's general reckons with them.

Of a covered stack (7.25) he knows the top unit and the height, and takes the rest to be alike.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from statistics import mean

from wwnb.engine.board import OPPOSITE
from wwnb.engine.frames import DIE
from wwnb.engine.operations.doctrine import Doctrine, Force, Prospect, Weigher
from wwnb.engine.paths import Costs, Links
from wwnb.engine.scenario import Unit
from wwnb.systems.great_war_in_europe import (
    attacks,
    limits,
    odds,
    secrecy,
    supply,
    trenches,
    victory,
)
from wwnb.systems.great_war_in_europe import names as n
from wwnb.systems.great_war_in_europe.battle import terrain_of, weather_on
from wwnb.systems.great_war_in_europe.campaign import Campaign
from wwnb.systems.great_war_in_europe.resources import income
from wwnb.systems.great_war_in_europe.war import MOST_UNITS, War

POINT = 4.0
"""A victory point, in divisions."""
FATAL = 16.0
"""A place whose fall ends the war, or a great power's part in it."""
CAPITAL, CITY = 6.0, 2.5
EDGE = 2.5
"""One of a row of victory hexes along the edge of the map, which fall or stand together."""


def known(war: War, side: str, hex_id: str) -> list[str]:
    """The combat units that a side takes an enemy stack to hold."""
    stack = war.at.get(hex_id, ())
    fighters = war.fighters(stack)
    if fighters and war.board.bit[hex_id] & secrecy.opaque(war, side):
        return fighters[:1] * min(len(stack), MOST_UNITS)
    return fighters


class EuropeDoctrine(Doctrine[War]):
    reach, raid, line, spacing = 3, 9, 1.3, 1.0

    def __init__(self, campaign: Campaign, units: Iterable[Unit]) -> None:
        atlas = campaign.atlas
        pairs = (each[1:] for front in atlas.fronts for each in atlas.crossings(front, False))
        super().__init__(atlas.board, Links(pairs))
        self.campaign, self.atlas = campaign, atlas
        self.outcomes = lru_cache(maxsize=None)(self._outcomes)
        kits = [campaign.kit(unit) for unit in units]
        strengths = [kit.values[1] for kit in kits if kit.kind in n.FOOT]
        self.division = max(1.0, mean(strengths or [1]))
        """In factors."""

    def _outcomes(self, table: str, column: int, modifier: int) -> list[tuple[int, int]]:
        rows = (min(6, max(1, die + modifier)) for die in DIE)
        return [self.campaign.charts.losses(table, column, row) for row in rows]

    def front(self, hex_id: str) -> int:
        return self.atlas.front[self.atlas.front_of[hex_id]]

    def land(self, war: War) -> int:
        return self.atlas.land & limits.playable(war) & ~self.atlas.terrain["alpine"]

    def roads(self, hex_id: str) -> Costs:
        return self.campaign.costs(self.atlas.front_of[hex_id], n.FAIR, False, 0)

    def held(self, war: War, side: str) -> int:
        return war.held[side]

    def prizes(self, war: War, side: str) -> dict[str, float]:
        return war.lasting("prizes", lambda: self._prizes(war))

    def _prizes(self, war: War) -> dict[str, float]:
        """The same for both sides: what one gains, the other loses."""
        named, campaign, atlas = war.named, self.campaign, self.atlas
        kinds = [
            (CITY, atlas.cities & atlas.country[n.RUSSIA] * (not war.collapsed(n.RUSSIA))),
            (POINT, campaign.victory & ~war.marked("devastated") | campaign.central_cities),
            (POINT, named["turkish surrender"] * (war.game != n.EUROPE)),
            (EDGE, (campaign.victory | campaign.central_cities) & atlas.edges & ~atlas.towns),
            (EDGE, campaign.victory & atlas.region["West of Suez"] & ~atlas.towns),
            (CAPITAL, named["sofia"] | named["bucharest"] | named["trent and trieste"]),
            (CAPITAL, named["paris"] | campaign.victory & atlas.towns * (war.game == n.NEAR_EAST)),
            (FATAL, named["berlin"] | named["vienna and budapest"] | named["constantinople"]),
            (FATAL, named["ruhr"] | named["baku"] * war.played("army-of-islam")),
        ]
        return {hex_id: worth for worth, hexes in kinds for hex_id in war.board.ids(hexes)}

    def stages(self, war: War, side: str) -> int:
        return self.atlas.towns

    def shifts(self, war: War, side: str, hex_id: str) -> int:
        """The columns that a side's defence of a hex is worth."""
        bit, ground = war.board.bit[hex_id], self.campaign.charts.terrain[terrain_of(war, hex_id)]
        foul = weather_on(war, self.atlas.front_of[hex_id]) in (n.WET, n.SNOW)
        shifts = (ground.foul_shift if foul else ground.shift) + bool(bit & self.atlas.cities)
        if side == war.central and hex_id in war.tables["hindenburg"]:
            return shifts + 2
        return shifts + bool(bit & war.forts(side)) * (1 + bool(bit & war.named["heavy fort"]))

    def cover(self, war: War, side: str, hex_id: str) -> float:
        european = war.board.bit[hex_id] & self.atlas.europe
        depth = trenches.level(war, n.GERMANY) if european else 0
        return 0.9 + 0.35 * (self.shifts(war, side, hex_id) + depth)

    def room(self, war: War, hex_id: str) -> int:
        return MOST_UNITS - len(war.fighters(war.at.get(hex_id, ())))

    def force(self, war: War, unit: str) -> Force:
        if war.kit[unit].kind == n.HEADQUARTERS:
            return Force()
        attack, defence, _ = war.values(unit)
        return Force(attack / self.division, max(0.5, defence) / self.division)

    def hostile(self, war: War, side: str) -> int:
        """A neutral's army is no threat."""
        return war.defended(side) & limits.playable(war)

    def seen(self, war: War, side: str, hex_id: str) -> Force:
        values = [war.values(unit) for unit in known(war, side, hex_id)]
        fort = bool(war.board.bit[hex_id] & war.forts(war.enemy(side)))
        attack, defence = sum(v[0] for v in values), sum(v[1] for v in values) + fort
        return Force(attack / self.division, defence / self.division)

    def pace(self, war: War, unit: str) -> float:
        return war.values(unit)[2]

    def has_moved(self, war: War, unit: str) -> bool:
        return unit in war.tables["spent"] or unit in war.tables["pledged"]

    def supplied(self, war: War, unit: str) -> int:
        breed = war.kit[unit].breed
        fronts = [war.front(unit)] if unit in war.hex else self.atlas.fronts
        return sum(supply.haven(war, front, breed) & self.atlas.front[front] for front in fronts)

    def allowed(self, war: War, unit: str) -> int:
        return limits.ground(war, war.kit[unit].breed)

    def can_take(self, war: War, unit: str) -> bool:
        return war.kit[unit].power != n.ARABIA

    def turns_left(self, war: War) -> int:
        return victory.last_turn(war) - war.now + 1

    def may_attack(self, war: War, unit: str) -> bool:
        return not attacks.idle(war, unit) and unit not in war.tables["pledged"]

    def thrift(self, war: War, power: str) -> float:
        """Men are dear to a power that has more dead than it can soon replace."""
        fates = war.tables["fate"]
        dead = sum(fate == n.ELIMINATED and war.kit[u].power == power for u, fate in fates.items())
        return min(1.8, 0.6 + 0.5 * dead / (1 + income(war, power) * war.can_earn(power)))

    def weigher(self, war: War, side: str, target: str) -> Weigher:
        return _Defence(self, war, side, target).against


class _Defence:
    """One enemy hex, ready to be weighed against many attacks."""

    def __init__(self, doctrine: EuropeDoctrine, war: War, side: str, target: str) -> None:
        self.doctrine, self.war, self.target = doctrine, war, target
        enemy, bit, units = war.enemy(side), war.board.bit[target], known(war, side, target)
        fort, front = bool(bit & war.forts(enemy)), war.atlas.front_of[target]
        self.strength = sum(war.values(unit)[1] for unit in units) + fort
        self.steps = sum(map(war.steps, units)) + fort
        self.table = "A" if len(units) + fort <= 3 else "B"
        self.shifts, self.sheltered = doctrine.shifts(war, enemy, target), fort
        self.depth = int(target in war.tables["trench"])
        if front in n.EUROPEAN and units and not fort and not trenches.is_mounted(war, units[0]):
            self.depth = trenches.level(war, war.kit[units[0]].power)
        weather = weather_on(war, front)
        self.climate = 2 * (weather == n.HOT or (weather == n.SNOW and front == n.CAUCASUS))
        near = war.units_in(war.atlas.adjacent.fill(bit, limit=2) & war.stands[side])
        fresh = (war.kit[unit] for unit in near if unit not in war.tables["depleted"])
        self.guns = {kit.power: kit.support for kit in fresh if kit.kind == n.HEADQUARTERS}
        free = side == war.allies and war.played("allied-initiative")
        self.stalls = front == n.WESTERN and self.depth >= 2 and not free

    def against(self, posts: Mapping[str, str]) -> Prospect:
        war, target = self.war, self.target
        kits, hexes = [war.kit[unit] for unit in posts], set(posts.values())
        powers = {kit.power for kit in kits}
        attack = sum(war.values(unit)[0] for unit in posts)
        guns = max(self.guns.get(power, 0) for power in powers)
        column = odds.ratio(attack, self.strength) - self.shifts + guns - (len(powers) > 1)
        column -= all(war.board.neighbours[target][each].river for each in hexes)
        if column < 0:
            return Prospect(0, min(len(posts), 2 if self.table == "A" else 4), 0, "1-3")
        ways = {war.board.direction(target, each) for each in hexes}
        storm = sum(map(war.storms, posts))
        tanks = max((kit.support for kit in kits if kit.kind == n.TANK), default=0)
        modifier = max(0, column - odds.LAST_COLUMN) - self.depth - self.climate + tanks
        modifier += (storm > 0) + (storm >= 4)
        modifier += not self.sheltered and any(OPPOSITE[way] in ways for way in ways)
        column = min(column, odds.LAST_COLUMN)
        results = self.doctrine.outcomes(self.table, column, max(odds.WORST_MODIFIER, modifier))
        clears = sum(theirs >= self.steps and ours < len(posts) for ours, theirs in results) / 6
        return Prospect(
            sum(min(theirs, self.steps) for _, theirs in results) / 6,
            sum(min(ours, len(posts)) for ours, _ in results) / 6,
            clears * (0.3 if self.stalls and not (guns or storm or tanks) else 1),
            odds.in_words(column),
        )
