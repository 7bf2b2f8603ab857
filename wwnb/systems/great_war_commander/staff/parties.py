"""Formations that march together, and how they weigh a hex as a place to stand."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from wwnb.systems.great_war_commander import command, stats
from wwnb.systems.great_war_commander.charts import LEADER, PLATOON, RUNNER, SQUAD, TANK
from wwnb.systems.great_war_commander.field import FIGURES, MOST_FIGURES, Field
from wwnb.systems.great_war_commander.staff import odds
from wwnb.systems.great_war_commander.staff.assaults import strength
from wwnb.systems.great_war_commander.staff.missions import Mission, Missions
from wwnb.systems.great_war_commander.staff.outlook import Arm, arms, outlook
from wwnb.systems.great_war_commander.staff.situation import Situation

EXPOSURE, FIELD_OF_FIRE = 1.0, 1.0
"""How many shots a party expects to suffer, and to fire, before it moves again."""
CLOSING, BESET = 0.35, 0.3
"""The chance that it gets to begin a melee with a neighbour, and that the neighbour does."""
ASTRAY, FOLLOWER, LED = 0.8, 0.25, 0.8
"""What it costs a Unit to be beyond every leader; what a leader gains for each formation that only
he commands; and what he gains by standing with a platoon."""
CATCHING_UP = 2
"""How many hexes those who have still to move are trusted to make up."""
MENACE = 0.35
"""The chance that an empty objective is lost to an enemy who is close by."""
ENTRENCHED = 0.03
"""What each point of cover is worth against fire that cannot be foreseen, as a share of a break."""
CHOKING = 0.5
"""The share of a break that it costs to stand in gas."""
LAGGING = 0.35
"""The share of the drive forward that is felt by heavy weapons and by leaders on their own."""


class Profile(NamedTuple):
    """All about a party that bears on a hex's worth, apart from where its friends are."""

    mission: Mission
    tank: bool
    morale: int
    """Without cover."""
    stake: float
    """What is lost if it breaks."""
    arms: tuple[Arm, ...]
    zeal: float


def form(field: Field, units: Sequence[str]) -> list[tuple[str, ...]]:
    """A leader goes with a platoon in his hex, if both are unbroken. All others go singly."""
    left, found = list(units), []
    leaders = (u for u in units if field.kind(u) == LEADER and not field.is_broken(u))
    for leader in sorted(leaders, key=lambda unit: -stats.command(field, unit)):
        there = field.present(left, field.hex[leader])
        men = (u for u in there if field.kind(u) == PLATOON and not field.is_broken(u))
        if platoon := next(men, None):
            found.append((platoon, leader))
            left = [unit for unit in left if unit not in found[-1]]
    return found + [(unit,) for unit in left]


class Friends:
    """Where the side stands. The `pending` have yet to move in this Order."""

    def __init__(self, s: Situation, pending: Collection[str] = ()) -> None:
        field = s.field
        self.s, self.pending, self.outlook, self.missions = s, pending, outlook(s), Missions(s)
        self.at: dict[str, list[str]] = {}
        for unit in field.force(s.side):
            self.at.setdefault(field.hex[unit], []).append(unit)
        self.figures = {h: sum(FIGURES[field.kind(u)] for u in at) for h, at in self.at.items()}
        self.leaders = field.force(s.side, LEADER)
        self.senior = next(iter(command.seniors(field, s.side)), "")
        self.radius = {each: self._radius(each) for each in self.leaders}
        self.objective = {
            hex_id: number
            for number, hexes in field.site.objectives.items()
            for hex_id in field.board.ids(hexes)
            if not hexes & field.occupied(s.enemy)
        }
        """The hexes of those that the enemy is not in."""
        self.unclaimed = {
            hex_id: s.prizes[number]
            for hex_id, number in self.objective.items()
            if field.tables["held"].get(number) != s.side
        }

    def _radius(self, leader: str) -> int:
        field = self.s.field
        follows = CATCHING_UP * (leader in self.pending)
        return field.grid.disc(field.hex[leader], field.counter(leader).command + follows)


class Party:
    def __init__(self, friends: Friends, units: tuple[str, ...], here: str = "") -> None:
        """`here` is for a formation that is not yet on the map."""
        s, field = friends.s, friends.s.field
        units = tuple(sorted(units, key=lambda unit: -FIGURES[field.kind(unit)]))
        self.s, self.field, self.friends, self.units = s, field, friends, units
        self.outlook, self.here = friends.outlook, here or field.hex[units[0]]
        self.kinds = [field.kind(unit) for unit in units]
        self.leader = next((u for u in units if field.kind(u) == LEADER), "")
        self.figures = sum(FIGURES[kind] for kind in self.kinds)
        self.worth = sum(map(s.worth, units))
        self.profile = self._profile()
        self.bearings = self.outlook.bearings(self.profile.mission, self.profile.tank)
        self._ground: dict[str, float] = self.outlook.notes.setdefault(self.profile, {})
        self._commanded = 0
        for leader, radius in friends.radius.items():
            self._commanded |= radius * (leader not in units)
        self._followers = self._find_followers() if self.leader else []
        self._astray = 0.0
        if not self.leader and self.kinds[0] in (PLATOON, SQUAD) and friends.leaders:
            self._astray = ASTRAY / (1 + command.is_self_reliant(field, units[0]))

    def _profile(self) -> Profile:
        s, field, first = self.s, self.field, self.units[0]
        counter, broken = field.counter(first), field.is_broken(first)
        mission = self.friends.missions.of(first)
        morale = counter.broken_morale if broken else counter.morale
        morale += (first in field.tables["veteran"]) - field.is_suppressed(first)
        if self.leader not in ("", first):
            morale += stats.command(field, self.leader)
        weapon = field.weapon(first)
        heavy = weapon and field.counter(weapon).movement < -1
        zeal = LAGGING if heavy or first == self.leader else 1.0
        if broken and mission.fights:
            zeal = 0.0
        armed = first in field.hex and first != self.leader and mission.fights
        stake = round(sum(map(s.breaking, self.units)), 1)
        weapons = tuple(arms(field, first)) if armed else ()
        return Profile(mission, TANK in self.kinds, morale, stake, weapons, zeal)

    def _find_followers(self) -> list[int]:
        """For each formation that looks to him alone, the hexes from which he reaches it."""
        field, friends, reach = self.field, self.friends, self.field.counter(self.leader).command
        found = []
        for hex_id, units in friends.at.items():
            for unit in units:
                if field.kind(unit) == LEADER:
                    follows = self.leader == friends.senior
                else:
                    follows = field.kind(unit) in (PLATOON, SQUAD)
                    follows = follows and not field.board.bit[hex_id] & self._commanded
                if follows and unit not in self.units:
                    far = reach + CATCHING_UP * (unit in friends.pending)
                    found.append(field.grid.disc(hex_id, far))
        if friends.senior not in ("", self.leader):
            found.append(friends.radius[friends.senior])
        return found

    def is_crowded(self, hex_id: str) -> bool:
        """Whether it would make more than seven figures there (8.2)."""
        there = self.friends.figures.get(hex_id, 0)
        return there + self.figures * (self.field.hex.get(self.units[0]) != hex_id) > MOST_FIGURES

    def value(self, hex_id: str) -> float:
        """Of ending its march in a hex."""
        value = self._ground.get(hex_id)
        if value is None:
            value = self._ground[hex_id] = self._of_the_ground(hex_id)
        friends, bit = self.friends, self.field.board.bit[hex_id]
        company = []
        if hex_id in friends.at:
            company = [unit for unit in friends.at[hex_id] if unit not in self.units]
            value += self._of_company(hex_id, company) if company else 0
        if hex_id in self.outlook.beside:
            value += self._of_contact(hex_id, company)
        if hex_id in friends.objective and self.kinds != [RUNNER]:
            value += self._of_guarding(hex_id)
        if self._astray and not bit & self._commanded:
            value -= self._of_straying(hex_id)
        for reach in self._followers:
            if reach & bit:
                value += FOLLOWER
        return value

    def _of_the_ground(self, hex_id: str) -> float:
        field, seen = self.field, self.outlook
        _, tank, morale, stake, weapons, zeal = self.profile
        value = -zeal * self.bearings[hex_id] - EXPOSURE * stake * seen.danger(hex_id, morale, tank)
        value += 0 if tank else ENTRENCHED * stake * seen.cover[hex_id]
        value -= CHOKING * stake * (hex_id in field.tables["gas"] or field.fort(hex_id) == "mines")
        apart, height = field.grid.range[hex_id], seen.level[hex_id]
        for firepower, least, reach, pierces in weapons if field.fort(hex_id) != "wire" else ():
            best = 0.0
            for post in seen.posts:
                if least <= apart[post.hex] <= reach and hex_id in seen.views[post.hex]:
                    other = seen.level[post.hex]
                    power = firepower + 1 - seen.views[post.hex][hex_id]
                    power += (height > other) - (height < other)
                    harm = 0.0
                    for steadiness, prize, armoured in post.targets:
                        harm += prize * odds.beats(power - steadiness) * (pierces or not armoured)
                    best = max(best, harm)
            value += FIELD_OF_FIRE * best
        return value

    def _of_straying(self, hex_id: str) -> float:
        """It grows with the distance to a leader. An objective keeps a Unit in cohesion (3.3.2)."""
        apart, friends = self.field.grid.range[hex_id], self.friends
        far = min(apart[self.field.hex[leader]] for leader in friends.leaders)
        return self._astray * (0.7 + 0.1 * far) / (1 + (hex_id in friends.objective))

    def _of_company(self, hex_id: str, company: list[str]) -> float:
        if self.is_crowded(hex_id):
            return -self.worth
        staying = [self.field.kind(u) for u in company if u not in self.friends.pending]
        kinds = [self.field.kind(unit) for unit in company]
        if self.kinds == [LEADER] and LEADER not in kinds:
            return LED if PLATOON in kinds else LED / 2 * (SQUAD in kinds)
        if not self.leader and LEADER in staying and self.kinds[0] in (PLATOON, SQUAD):
            return LED / 2 * (PLATOON not in staying)
        return -0.1

    def _of_contact(self, hex_id: str, company: list[str]) -> float:
        """What a melee with a neighbour promises, and what it threatens."""
        together = strength(self.field, (*self.units, *company))
        ours = strength(self.field, self.units) if company else together
        promise = threat = 0.0
        for post in self.outlook.beside[hex_id]:
            chance = odds.beats(ours - post.strength)
            if chance >= self.profile.mission.temper.odds:
                promise = max(promise, chance * post.worth - (1 - chance) * self.worth)
            chance = odds.beats(post.strength - together)
            threat = max(threat, chance * self.worth - (1 - chance) * post.worth)
        return CLOSING * promise * self.profile.zeal - BESET * threat

    def _of_guarding(self, hex_id: str) -> float:
        """An objective that is left empty goes to any enemy who walks in."""
        field, number = self.field, self.friends.objective[hex_id]
        others = (u for u in field.units_in(field.site.objectives[number]) if u not in self.units)
        guarded = any(field.kind(unit) in (PLATOON, SQUAD, TANK) for unit in others)
        if guarded and (PLATOON not in self.kinds or self.profile.mission.presses):
            return 0.0
        apart = field.grid.range[hex_id]
        near = min((apart[post.hex] for post in self.outlook.posts), default=99)
        menace = MENACE / (1 if near <= 3 else 2 if near <= 6 else 8)
        return self.s.prizes[number] * menace / (1 + guarded)
