"""Who goes into which melee (O16.4)."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from wwnb.systems.great_war_commander import cards, melee, stats
from wwnb.systems.great_war_commander.charts import LEADER, RUNNER, TANK, UNITS
from wwnb.systems.great_war_commander.field import FIGURES, MOST_FIGURES, Field
from wwnb.systems.great_war_commander.staff import odds
from wwnb.systems.great_war_commander.staff.missions import Missions
from wwnb.systems.great_war_commander.staff.situation import Situation

BONUSES = ("Bayonet", "Grenade Bundle", "Charge", *cards.DASH)
MOST_STORMERS = 6
"""Of the formations next to a hex, only so many of the strongest are considered."""
IN_THE_WAY = 0.5
"""What it is worth to an attacker just to be rid of a post."""


class Assault(NamedTuple):
    hex: str
    units: tuple[str, ...]
    value: float


def strength(field: Field, units: Sequence[str], wired: bool = False) -> int:
    """What formations would have in a melee, once they were all in one hex (O16.4.1)."""
    total = command = led = 0
    for unit in units:
        counter, broken = field.counter(unit), field.is_broken(unit)
        both = counter.firepower, counter.gun
        if broken:
            both = counter.broken_firepower, counter.broken_gun
        total += min((each for each in both if each), default=0)
        total += stats.is_boxed(field, unit, "firepower")
        total += field.site.charts.veteran.firepower * (unit in field.tables["veteran"])
        total -= field.is_suppressed(unit) + wired
        led += counter.kind in UNITS
        if counter.kind == LEADER:
            command = max(command, stats.command(field, unit))
    return total + command * led


def _edge(s: Situation) -> int:
    """What our cards and the Initiative add, less what the enemy's unseen hand usually does."""
    useful = sum(card.action in (*BONUSES, "Ambush") for card in s.hand)
    initiative: bool = s.field.track["initiative"] == s.side
    return cards.BONUS * useful + initiative - min(2, len(s.field.listed("hand", s.enemy)) // 2)


def _overflow(s: Situation, units: Sequence[str]) -> float:
    """What must be given up at the end of the turn, for lack of room (8.2)."""
    excess = sum(FIGURES[s.field.kind(unit)] for unit in units) - MOST_FIGURES
    if excess <= 0:
        return 0.0
    lost = 0.0
    for unit in sorted(units, key=lambda each: s.worth(each) / FIGURES[s.field.kind(each)]):
        if excess > 0:
            lost, excess = lost + s.worth(unit), excess - FIGURES[s.field.kind(unit)]
    return lost


def _storm(s: Situation, missions: Missions, hex_id: str, able: list[str]) -> Assault | None:
    """The best party to send, on top of any who have gone in already."""
    field = s.field
    inside, wired = field.formations(hex_id, s.side), field.fort(hex_id) == "wire"
    mission, bit = missions.of(able[0]), field.board.bit[hex_id]
    prize = sum(map(s.worth, field.formations(hex_id, s.enemy)))
    prize += sum(s.prizes[n] for n, hexes in field.site.objectives.items() if hexes & bit)
    prize += IN_THE_WAY if mission.presses else -IN_THE_WAY
    margin = _edge(s) - melee.strength(field, hex_id, s.enemy) - 3 * (field.fort(hex_id) == "mines")

    def weigh(units: Sequence[str]) -> tuple[float, float]:
        chance = odds.beats(strength(field, units, wired) + margin)
        gained, risked = prize - _overflow(s, units), sum(map(s.worth, units))
        return chance, chance * gained - (1 - chance) * risked - 0.05 * len(units)

    before, best = weigh(inside)[1] if inside else 0.0, None
    able = sorted(able, key=lambda u: -strength(field, [u]) - 3 * field.counter(u).command)
    for count in range(1, 5):
        for party in combinations(able[:MOST_STORMERS], count):
            if sum(field.kind(unit) == TANK for unit in party) > 1:
                continue
            chance, value = weigh((*inside, *party))
            dares = inside or chance >= mission.temper.odds
            if dares and value - before > (best.value if best else 0):
                best = Assault(hex_id, party, value - before)
    return best


def plan(s: Situation, reach: Mapping[str, int]) -> list[Assault]:
    """`reach` has the hexes that each formation could enter. A melee that is begun comes first."""
    field, missions, found = s.field, Missions(s), []
    foes = field.occupied(s.enemy)
    near = {unit: hexes & foes for unit, hexes in reach.items() if hexes & foes}
    near = {u: h for u, h in near.items() if field.kind(u) != RUNNER and missions.of(u).fights}
    while near:
        options = []
        for hex_id in field.board.ids(foes):
            able = [unit for unit, hexes in near.items() if hexes & field.board.bit[hex_id]]
            if able and (assault := _storm(s, missions, hex_id, able)):
                options.append(assault)
        if not options:
            break
        best = max(options, key=lambda a: (bool(field.formations(a.hex, s.side)), a.value))
        found.append(best)
        foes &= ~field.board.bit[best.hex]
        near = {unit: hexes for unit, hexes in near.items() if unit not in best.units}
    return found
