"""The Strategy decks, and the cards that a side plays between its Orders (S98).

Those that answer a moment are with that moment: in `dice`, `movement`, `melee` and the like.
"""

from typing import ClassVar

from wwnb.engine.actions import Action
from wwnb.engine.frames import Chance, Roll, frame
from wwnb.systems.great_war_commander import (
    aircraft,
    artillery,
    command,
    dice,
    harm,
    victory,
    windows,
)
from wwnb.systems.great_war_commander.cards import REMINDERS, STRATEGIES
from wwnb.systems.great_war_commander.charts import LEADER
from wwnb.systems.great_war_commander.field import Field
from wwnb.systems.great_war_commander.windows import Offer, Pick

HOMEWARD = {"N": (0, -4), "S": (0, 4), "E": (6, 0), "W": (-6, 0)}
"""Two hexes toward an edge, in the grid's units."""
REPORTED_HAND = 3


def _next(field: Field, side: str, label: str) -> Chance | None:
    """The cards that could be on top of a side's deck."""
    cards = (
        field.listed("top", side) or field.listed("pool", side) or field.listed("bottom", side)[:1]
    )
    if not cards:
        return None
    return Chance(
        side, label, "1.S", cards, lambda card: f"Draw {STRATEGIES[card].name}", None, True
    )


def _lift(field: Field, side: str, card: str) -> None:
    for table in ("top", "pool", "bottom"):
        field.discard(table, side, card)


@frame("great-war-commander/strategy")
class Draw(Roll[Field]):
    """A side with no Strategy card draws one."""

    side: str
    at_once: bool
    """Whether it may be played in this turn. One drawn as Time advances may not."""

    def chance(self, field: Field) -> Chance | None:
        return (
            None
            if self.side in field.tables["strategy"]
            else _next(field, self.side, "A Strategy card")
        )

    def resolve(self, field: Field, card: str) -> None:
        _lift(field, self.side, card)
        field.set("strategy", self.side, card)
        field.note(f"{self.side} draws a Strategy card.", "1.S")
        if not self.at_once:
            field.set("locked", self.side, field.track["round"])


@frame("great-war-commander/peek")
class Peek(Roll[Field]):
    side: str
    deck: str

    def chance(self, field: Field) -> Chance | None:
        chance = _next(field, self.deck, f"The top Strategy card of {self.deck}")
        return chance and chance._replace(side=self.side)

    def resolve(self, field: Field, card: str) -> None:
        _lift(field, self.deck, card)
        field.set("top", self.deck, (card,))
        field.append("seen", self.side, card)


@frame("great-war-commander/survey")
class Survey(Roll[Field]):
    """One of the two cards of which a side keeps one."""

    side: str

    def chance(self, field: Field) -> Chance | None:
        return _next(field, self.side, "A Strategy card")

    def resolve(self, field: Field, card: str) -> None:
        _lift(field, self.side, card)
        field.append("choice", self.side, card)


@frame("great-war-commander/keep")
class Keep(Pick):
    prompt: ClassVar = "Keep one Strategy card. The other goes under your deck."
    rule: ClassVar = "S98.3.1"

    def options(self, field: Field) -> list[Action]:
        return [
            Action("keep", "", "", card, f"Keep {STRATEGIES[card].name}", "Keep a Strategy card")
            for card in field.listed("choice", self.side)
        ]

    def take(self, field: Field, action: Action) -> None:
        field.set("strategy", self.side, action.option)
        field.append(
            "bottom",
            self.side,
            *(c for c in field.listed("choice", self.side) if c != action.option),
        )
        field.set("choice", self.side, None)


def offers(field: Field, side: str) -> list[Offer]:
    """The uses of the card in hand."""
    if not windows.may_use_strategy(field, side):
        return []
    name, enemy = STRATEGIES[field.tables["strategy"][side]].effect, field.enemy(side)
    ways: dict[str, tuple[str, object]] = {}
    unmask = "discard the enemy's face-up cards", field.listed("reminders", enemy)
    if name in REMINDERS:
        ways[""] = "in force from now on", True
    elif name == "Aerial Surveillance":
        observes = artillery.has_telephone(field, side) and "observed" not in field.track
        ways["guns"] = "an Artillery Request by the observer", observes
        ways["spy"] = "discard the enemy's Strategy card, and look at both decks", True
        ways["unmask"] = unmask
        ways["draw"] = "draw two Strategy cards and keep one", _next(field, side, "")
    elif name == "Air Supremacy":
        ways[""] = "two Air Assaults", aircraft.can_fly(field, side)
    elif name == "Field Reports":
        ways[""] = "the enemy loses its cards and shows its objectives", True
    elif name == "Counter-Battery":
        ways[""] = "break the enemy's telephone", artillery.has_telephone(field, enemy)
    elif name == "Short Rounds":
        ways[""] = "the enemy's barrage falls two hexes short", field.listed("barrage", enemy)
    elif name == "Walter Rathenau":
        for power in (8, 9, 10):
            other = artillery.has_telephone(field, side) and power != field.count("telephone", side)
            ways[str(power)] = f"change to guns of firepower {power}", other
        ways["unmask"] = unmask
    elif name == "Morale":
        leaders = (each for each in field.force(side, LEADER) if _is_needed(field, each))
        return [Offer(name, f"rally around {field.name(each)}", each) for each in leaders]
    return [Offer(name, words, way=way) for way, (words, possible) in ways.items() if possible]


def _around(field: Field, leader: str) -> list[str]:
    radius = command.radius(field, leader)
    return [
        u for u in field.force(field.side(leader)) if field.is_unit(u) and field.bit(u) & radius
    ]


def _is_needed(field: Field, leader: str) -> bool:
    return any(map(field.is_broken, (leader, *_around(field, leader))))


def _disarm(field: Field, side: str) -> None:
    if side in field.tables["strategy"]:
        card = STRATEGIES[windows.use_strategy(field, side)]
        field.note(f"{side} discards the Strategy card {card.name}.", card.rule)


def play(field: Field, side: str, action: Action) -> None:
    rule, enemy = STRATEGIES[field.tables["strategy"][side]].rule, field.enemy(side)
    name, way = windows.spend(field, side, action)
    if way == "unmask":
        field.set("reminders", enemy, None)
    elif way == "guns":
        artillery.call(field, side, artillery.OBSERVER)
    elif way == "spy":
        _disarm(field, enemy)
        field.push(Peek(side, enemy), Peek(side, side))
    elif way == "draw":
        field.push(Survey(side), Survey(side), Keep(side))
    elif name == "Walter Rathenau":
        harm.connect(field, side, int(way), rule)
    elif name == "Air Supremacy":
        aircraft.fly(field, side)
        aircraft.fly(field, side)
    elif name == "Field Reports":
        field.set("hand", enemy, None)
        _disarm(field, enemy)
        for chit in victory.secrets(field, enemy):
            victory.reveal(field, chit, rule)
        field.push(dice.Refill(enemy, REPORTED_HAND))
    elif name == "Counter-Battery":
        harm.break_telephone(field, enemy, rule)
    elif name == "Short Rounds":
        step = HOMEWARD[field.site.terms[enemy].edge]
        line = artillery.shifted(field, field.listed("barrage", enemy), *step)
        field.set("barrage", enemy, line or None)
        field.push(artillery.Impact(side, line, field.count("telephone", enemy)))
    elif name == "Morale":
        harm.rally(field, [action.unit], rule)
        harm.rally(field, _around(field, action.unit), rule)
