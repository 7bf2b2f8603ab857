"""Who fires on what, together or apart (O21, A42)."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from wwnb.engine.actions import Action
from wwnb.systems.great_war_commander import cards, defence, fire, sight, stats
from wwnb.systems.great_war_commander.charts import FLAMETHROWER, MORTAR, TANK, WEAPON
from wwnb.systems.great_war_commander.staff import hand, odds
from wwnb.systems.great_war_commander.staff.outlook import slope
from wwnb.systems.great_war_commander.staff.situation import Situation, card_of, played_for

FUTILE = 0.02
"""A shot that promises less is not fired, even by a side with time to spare."""


class Aim(NamedTuple):
    """One piece against one hex."""

    piece: str
    firepower: int
    hindrance: int
    slope: int
    pierces: bool
    flames: bool
    hits: float
    """The chance of a hit for light artillery, and otherwise 1."""


class _Mark(NamedTuple):
    """A formation under fire."""

    morale: int
    without_cover: int
    tank: bool
    moving: bool
    breaking: float
    pinning: float


class Shot(NamedTuple):
    target: str
    group: tuple[str, ...]
    value: float
    """Less what the rolls cost in time."""


class Gunnery:
    """The shots open to some formations on an occasion."""

    def __init__(
        self,
        s: Situation,
        occasion: str,
        units: Iterable[str],
        among: int = -1,
        ready: Collection[str] | None = None,
    ) -> None:
        """`ready`, if given, has the only pieces that may fire."""
        field = s.field
        self.s, self.field, self.occasion = s, field, occasion
        self.aims: dict[str, dict[str, Aim]] = {}
        """By target, and then by piece."""
        self._harm: dict[tuple[str, int, int, bool], float] = {}
        self._marks: dict[str, list[_Mark]] = {}
        self.alone: dict[str, float] = {}
        """What each piece could gain by itself."""
        among &= field.occupied(s.enemy)
        for unit in fire.near_enough(field, units, among):
            for piece in fire.pieces_of(field, unit, occasion):
                if ready is None or piece in ready:
                    self._lay(piece, among)

    def _lay(self, piece: str, among: int) -> None:
        field, counter = self.field, self.field.counter(fire.owner(piece))
        start, reach = field.hex[fire.owner(piece)], fire.reach(field, piece)
        for target in field.board.ids(field.grid.disc(start, reach) & among):
            seen = sight.look(field, start, target)
            if not seen.clear or fire.hindrance(field, piece, target, reach):
                continue
            power, hindrance, hits = fire.firepower_of(field, piece, target), seen.hindrance, 1.0
            if fire.is_ordnance(field, piece):
                hindrance, hits = 0, odds.hits(fire.to_hit(field, start, target))
            if counter.role == MORTAR and field.terrain(target) == "woods":
                power += fire.AIRBURST
            pierces, flames = counter.kind in (WEAPON, TANK), counter.role == FLAMETHROWER
            aim = Aim(piece, power, hindrance, slope(field, start, target), pierces, flames, hits)
            self.aims.setdefault(target, {})[piece] = aim
            self.alone[piece] = max(self.alone.get(piece, 0), self.value(target, [aim]))

    def _targets(self, target: str) -> list[_Mark]:
        if target not in self._marks:
            s, field = self.s, self.field
            self._marks[target] = [
                _Mark(
                    stats.morale(field, unit),
                    stats.morale(field, unit, 0),
                    field.kind(unit) == TANK,
                    defence.is_moving(field, unit),
                    s.breaking(unit),
                    s.pinning(unit),
                )
                for unit in field.formations(target, s.enemy)
            ]
        return self._marks[target]

    def value(self, target: str, group: Sequence[Aim], bonus: int = 0) -> float:
        firepower = _firepower(group) + bonus
        piercing = [aim for aim in group if aim.pierces]
        key = (
            target,
            firepower,
            _firepower(piercing) + bonus if piercing else -99,
            any(aim.flames for aim in group),
        )
        if key not in self._harm:
            marks = self._targets(target)
            harm = -self.s.roll_cost * (1 + len(marks))
            for morale, bare, tank, moving, breaking, pinning in marks if firepower > 0 else ():
                margin = (key[2] if tank else firepower) - (bare if key[3] else morale)
                breaks, shakes = odds.beats(margin + moving), odds.beats(margin + 1)
                harm += breaks * breaking + (shakes - breaks) * pinning
            self._harm[key] = harm
        hits = group[0].hits
        return self._harm[key] * hits - self.s.roll_cost * (hits < 1)

    def grow(self, target: str, group: Sequence[str], pieces: Collection[str]) -> Shot:
        """A piece joins if it adds more to the group than it could gain by a shot of its own."""
        aims, one_shot = self.aims[target], self.occasion in (fire.OPPORTUNITY, fire.ASSAULT)
        chosen, names = [aims[piece] for piece in group], list(group)
        rest = [aim for piece, aim in aims.items() if piece in pieces and piece not in group]
        rest.sort(key=lambda aim: (aim.hindrance, self.alone[aim.piece]))
        value, grown = self.value(target, chosen), chosen[0].hits == 1
        while grown:
            grown = False
            for aim in list(rest):
                more = self.value(target, [*chosen, aim])
                adds = more - value > (0 if one_shot else self.alone[aim.piece])
                if adds and not fire.misfit(self.field, names, aim.piece, self.occasion):
                    chosen.append(aim)
                    names.append(aim.piece)
                    rest.remove(aim)
                    value, grown = more, True
        return Shot(target, tuple(names), value)

    def best(self, units: Collection[str] | None = None) -> Shot | None:
        """The best shot of all the formations, or of some."""
        field, found = self.field, []
        pieces = [p for p in self.alone if units is None or fire.formation(field, p) in units]
        hopeless = field.listed("order", "hopeless")
        for target, aims in self.aims.items():
            firsts = [p for p in pieces if p in aims and (p, target) not in hopeless]
            if firsts:
                first = max(
                    firsts, key=lambda p: (self.value(target, [aims[p]]), _firepower([aims[p]]))
                )
                found.append(self.grow(target, [first], pieces))
        return max(found, key=lambda shot: shot.value, default=None)

    def total(self, units: Collection[str]) -> tuple[float, Shot | None]:
        """What a Fire Order to these formations promises, and its first shot."""
        shot = self.best(units)
        if not shot or shot.value < FUTILE:
            return 0.0, None
        rest = (
            p for p in self.alone if p not in shot.group and fire.formation(self.field, p) in units
        )
        return shot.value + sum(self.alone[piece] for piece in rest), shot

    def firers(self) -> list[str]:
        return [fire.formation(self.field, piece) for piece in self.alone]

    def boosts(self, shot: Shot, plays: Sequence[Action], bonus: int = 0) -> list[Action]:
        """The cards that are worth adding to a shot."""
        group, found = (
            [self.aims[shot.target][p]._replace(hits=1) for p in shot.group],
            list[Action](),
        )
        for play in sorted(plays, key=lambda each: hand.cost(self.s, each)):
            gain = self.value(shot.target, group, bonus + cards.BONUS) - self.value(
                shot.target, group, bonus
            )
            if played_for(play) not in cards.ACTIONS:
                found.append(play)
            elif gain > max(FUTILE, hand.cost(self.s, play)) and card_of(play) not in map(
                card_of, found
            ):
                found.append(play)
                bonus += cards.BONUS
        return found


def _firepower(group: Sequence[Aim]) -> int:
    """O21.3.1.2, O21.3.5, T110.2."""
    if len(group) == 1:
        return group[0].firepower - group[0].hindrance + group[0].slope
    _, powers, hindrances, slopes, *_ = zip(*group, strict=True)
    total: int = max(powers) + len(group) - 1 - max(hindrances) + (1 in slopes) - (-1 in slopes)
    return total
