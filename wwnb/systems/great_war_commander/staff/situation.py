"""What a commander knows when he must decide, and what he thinks each thing is worth.

Every worth is in victory points, so that a shot, a march and a card can be compared. Of all that
is hidden, only the side's own hand and its own objective chits are read.
"""

from collections.abc import Callable, Iterable
from functools import cached_property

from wwnb.engine.actions import MOVE, Action, Decision
from wwnb.engine.command import Player
from wwnb.engine.names import the
from wwnb.systems.great_war_commander import stats, victory, windows
from wwnb.systems.great_war_commander.charts import LEADER, RUNNER, TANK, Card
from wwnb.systems.great_war_commander.field import Field
from wwnb.systems.great_war_commander.staff import odds

BREAK, PIN = 0.3, 0.06
"""The share of a formation's worth that is lost while it is broken, or suppressed."""
COLLAPSE = 6
"""What surrender is thought to cost. Each casualty that a side can still bear has a share of it."""
UNKNOWN_CHIT = 0.5
"""What a secret chit of the enemy's adds to each objective, on the average."""
ROLL = 0.07
"""What a roll costs a side that needs time, since the deck is the clock."""


class Situation:
    def __init__(self, player: Player[Field], field: Field, decision: Decision) -> None:
        self.player, self.field, self.decision = player, field, decision
        self.side, self.enemy = decision.side, field.enemy(decision.side)
        self.others = decision.actions.others
        self._worth: dict[str, float] = {}
        self.kept: dict[str, float] | None = None
        """Kept by `hand`."""

    # The side

    @property
    def us(self) -> str:
        """The side's name, to begin a sentence."""
        name = the(self.side)
        return name[0].upper() + name[1:]

    def own(self, units: Iterable[str]) -> list[str]:
        return self.player.own(self.field, units)

    def is_ours(self, unit: str) -> bool:
        return self.field.side(unit) == self.side

    @cached_property
    def hand(self) -> list[Card]:
        return [
            self.field.site.cards[card] for card in sorted(self.field.listed("hand", self.side))
        ]

    def plays(self, *names: str) -> list[Action]:
        """The legal ways of playing these Actions or Strategy cards."""
        found = (each for each in self.others if each.verb == windows.PLAY)
        return [each for each in found if not names or played_for(each) in names]

    def move(self, unit: str, hex_id: str) -> Action:
        """With its wording."""
        action = Action(MOVE, unit, hex_id)
        return self.decision.actions.find(action) or action

    def best(self, value: Callable[[Action], float]) -> Action:
        """Of the actions that are not moves. Passing is worth nothing."""
        return max(self.others, key=lambda each: 0 if each.verb == "end" else value(each))

    # The score

    @cached_property
    def prizes(self) -> dict[str, float]:
        """What each objective is thought to be worth."""
        field = self.field
        unknown = UNKNOWN_CHIT * len(victory.secrets(field, self.enemy))
        return {n: victory.value(field, n, self.side) + unknown for n in field.site.objectives}

    @cached_property
    def lead(self) -> float:
        """By how much the side thinks that it would win, were the fight to end now."""
        field = self.field
        held = sorted(field.tables["held"].items())
        ground = sum(self.prizes[n] * (1 if by == self.side else -1) for n, by in held)
        return field.count("points", self.side) - field.count("points", self.enemy) + ground

    @cached_property
    def prospect(self) -> float:
        """The lead, with the points that the defender has still to earn by holding out (6.1.2)."""
        site = self.field.site
        to_come = max(0, site.settings.sudden_death - self.field.turn) * bool(site.defender)
        return self.lead + (to_come if self.side == site.defender else -to_come)

    @property
    def roll_cost(self) -> float:
        return ROLL if self.prospect <= 0 else 0.0

    def nearness(self, hex_id: str, side: str) -> float:
        """1 in one of a side's hexes, and less with each hex from the nearest."""
        field, apart = self.field, self.field.grid.range[hex_id]
        return 1 / (1 + min((apart[h] for h in field.board.ids(field.occupied(side))), default=99))

    # Formations, of either side

    def worth(self, unit: str) -> float:
        """Its points, its use in the fight, and the step toward surrender that its loss is."""
        if unit not in self._worth:
            field = self.field
            counter, side = field.counter(unit), field.side(unit)
            worth: float = victory.worth(field, unit, "elimination") + counter.command
            worth += (counter.firepower + counter.gun) / 4
            if weapon := field.weapon(unit):
                worth += field.counter(weapon).firepower / 4
            if counter.kind != RUNNER and not victory.is_hero(field, unit):
                left = field.count("surrender", side) - victory.spaces(field, side)
                worth += COLLAPSE / max(0.5, left - 0.5) * (1 + (counter.kind == TANK))
            self._worth[unit] = worth
        return self._worth[unit]

    def breaking(self, unit: str) -> float:
        """What its side loses if it breaks, which eliminates one that is broken already."""
        return self.worth(unit) * (1 - BREAK if self.field.is_broken(unit) else BREAK)

    def pinning(self, unit: str) -> float:
        """What its side loses if it is suppressed, which silences its weapon."""
        field = self.field
        if field.is_suppressed(unit):
            return 0.0
        armed = stats.is_functional(field, field.weapon(unit))
        silenced = field.counter(field.weapon(unit)).firepower / 12 if armed else 0
        return self.worth(unit) * PIN / (1 + (field.kind(unit) == LEADER)) + silenced

    def gain(self, units: Iterable[str], loss: Callable[[str], float]) -> float:
        """What it is worth to us that formations of either side suffer something."""
        return sum(-loss(unit) if self.is_ours(unit) else loss(unit) for unit in units)

    def struck(self, hex_id: str, firepower: int) -> float:
        """What it is worth to us that shells or bombs fall on a hex."""
        field = self.field
        return self.gain(
            field.formations(hex_id),
            lambda unit: self.breaking(unit) * odds.beats(firepower - stats.morale(field, unit)),
        )


def played_for(action: Action) -> str:
    """The name of the Action or Strategy card that an action plays."""
    return action.option.split(":")[1]


def card_of(action: Action) -> str:
    return action.option.partition(":")[0]
