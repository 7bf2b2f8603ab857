"""Where a party had best go with the movement points that it has, and by which way."""

import heapq
from typing import NamedTuple

from wwnb.systems.great_war_commander import ground, hazards, stats, victory
from wwnb.systems.great_war_commander.charts import LEADER, RUNNER, TANK
from wwnb.systems.great_war_commander.marching import ADVANCE, OFFENSIVE, ROAD, March
from wwnb.systems.great_war_commander.staff import odds
from wwnb.systems.great_war_commander.staff.outlook import WATCHFUL
from wwnb.systems.great_war_commander.staff.parties import CHOKING, Party

RESTLESS = 0.12
"""The least gain for which a party sets out."""


class Route(NamedTuple):
    gain: float
    hexes: tuple[str, ...]
    exits: bool = False


class _Way(NamedTuple):
    risk: float
    hexes: tuple[str, ...]
    left: int
    """The movement points still in hand at its end."""


def _risk(party: Party, crossing: ground.Crossing, step: str, crowded: int) -> float:
    """Of entering a hex: Opportunity Fire, mines, gas and bogging."""
    field, there = party.field, crossing.there
    _, tank, morale, stake, _, _ = party.profile
    risk = 0.0
    if step != ADVANCE and not crossing.covered:
        hit = WATCHFUL * party.outlook.danger(there, morale - 1, tank)
        risk += hit * (party.worth if crossing.bit & crowded else stake)
    if field.fort(there) == "mines":
        risk += 2 * stake * odds.beats(hazards.MINES + 1 - morale)
    if there in field.tables["gas"]:
        risk += CHOKING * stake
    if tank and (crossing.bog or crossing.first):
        risk += stake * (1 - odds.at_least(field.counter(party.units[0]).bog + 1))
    return risk


def _search(
    party: Party, march: March, barred: int, crowded: int, prizes: dict[str, float]
) -> dict[str, _Way]:
    """The safest way to each hex. A longer way is followed up only if it is safer."""
    field, tank, step = party.field, party.profile.tank, march.step
    wired = not tank and not stats.ignores_wire(field, party.units[0])
    forts, roads, start = field.tables["fort"], field.site.roads, march.hex
    found: dict[str, _Way] = {}
    risks: dict[tuple[str, bool, str], float] = {}
    queue: list[tuple[int, float, tuple[str, ...], tuple[str, ...]]] = [
        (-march.left(), 0.0, (), march.met)
    ]
    while queue:
        owed, risk, hexes, met = heapq.heappop(queue)
        here, left = hexes[-1] if hexes else start, -owed
        if here in found and found[here].risk <= risk:
            continue
        ended = bool(hexes) and (
            step == ADVANCE or (wired and "wire" in (forts.get(here), forts.get(start)))
        )
        found[here] = _Way(risk, hexes, 0 if ended else left)
        if ended or (left <= 0 and step != ADVANCE):
            continue
        for there, crossing in ground.crossings(field, here, tank).items():
            first = crossing.first and crossing.first not in met
            cost = 0 if step == ADVANCE else crossing.cost + bool(first)
            if (cost and cost > left) or crossing.bit & barred or there == start or there in hexes:
                continue
            if (key := (there, crossing.covered, crossing.bog)) not in risks:
                risks[key] = _risk(party, crossing, step, crowded) - prizes.get(there, 0)
            total, new = risk + risks[key], (*met, crossing.first) if first else met
            if there in found and found[there].risk <= total:
                continue
            if there in roads and ROAD not in met:
                cost, new = cost - 1, (*new, ROAD)
            heapq.heappush(queue, (cost - left, total, (*hexes, there), new))
    return found


def _ways(party: Party, march: March) -> dict[str, _Way]:
    field, friends, board = party.field, party.friends, party.field.board
    left = march.left()
    near = field.grid.disc(march.hex, 1 if march.step == ADVANCE else max(0, left) + 1)
    crowded = near & board.mask(filter(party.is_crowded, friends.at))
    barred = field.occupied(party.s.enemy) | field.holding(TANK) * party.profile.tank
    if march.step == OFFENSIVE:
        barred |= crowded | board.mask(march.visited)
    prizes = {} if party.kinds == [RUNNER] else friends.unclaimed
    key = (
        (party.profile, party.worth, field.counter(party.units[0]).bog, tuple(prizes.items())),
        (march.step, march.hex, left, march.met, barred & near, crowded),
        stats.ignores_wire(field, party.units[0]),
    )
    if key not in party.outlook.notes:
        party.outlook.notes[key] = _search(party, march, barred, crowded, prizes)
    found: dict[str, _Way] = party.outlook.notes[key]
    return found


def _exit(party: Party) -> tuple[int, float]:
    """The hexes from which it would leave the map, and for how many points (7.2.1, O27.2.1)."""
    s, field, units = party.s, party.field, party.units
    staying = [unit for unit in field.force(s.side) if unit not in units]
    if not party.profile.mission.exits or not staying or units[0] in field.tables["exited"]:
        return 0, 0
    if party.kinds == [RUNNER]:
        return field.site.edge[s.side], 1
    if party.leader and LEADER not in map(field.kind, staying):
        return 0, 0
    return field.site.edge[s.enemy], sum(victory.worth(field, unit, "exit") for unit in units)


def best(party: Party, march: March) -> Route | None:
    """The best route that leaves the hex, even if it gains nothing. None if it cannot move."""
    if march.stopped():
        return None
    (edge, points), bit = _exit(party), party.field.board.bit
    staying, found = party.value(march.hex), None
    for there, way in _ways(party, march).items():
        gain = party.value(there) - way.risk - staying - 0.01 * len(way.hexes)
        if way.hexes and (found is None or gain > found.gain):
            found = Route(gain, way.hexes)
        if edge & bit[there] and (way.left >= 1 or (march.step == ADVANCE and not way.hexes)):
            gain = points - way.risk - staying - party.profile.zeal * party.bearings[there]
            if found is None or gain > found.gain:
                found = Route(gain, way.hexes, True)
    return found
