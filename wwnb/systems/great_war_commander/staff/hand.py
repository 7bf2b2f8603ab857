"""What each card in the hand is worth keeping for."""

from wwnb.engine.actions import Action
from wwnb.engine.plans import HOLD
from wwnb.systems.great_war_commander import cards
from wwnb.systems.great_war_commander.staff import missions
from wwnb.systems.great_war_commander.staff.assaults import BONUSES
from wwnb.systems.great_war_commander.staff.situation import Situation, card_of

FRESH = 0.25
"""What the card that would be drawn in its place is worth."""
JUNK = 0.4
"""A card worth less is discarded in a turn without Orders."""
CLOSE = 3
"""The range at which a melee is to be expected."""

_PRESSING = {
    "Advance": (1.3, 0.6, 0.2),
    "Move": (0.7, 0.3),
    "Offensive": (0.3,),
    "Fire": (0.35, 0.15),
    "Recover": (0.7, 0.2),
}
_HOLDING = {"Advance": (0.45,), "Move": (0.2,), "Fire": (0.7, 0.5, 0.3), "Recover": (0.7, 0.2)}
"""By Order: the worth of the first such card, of the second, and so on."""
_ACTIONS = {"Ambush": 0.7, **dict.fromkeys(BONUSES, 0.4), "No Quarter": 0.35}
"""Those of a melee, when one is to be expected."""
_ALWAYS = {"Take Cover": 0.3, "Light Wounds": 0.25, "Lucky Star": 0.35}
_DEFENDING = {
    "Hidden Unit": 1.0,
    "Hidden Position": 0.6,
    "Hidden Pillbox": 0.5,
    "Hidden Wire": 0.35,
}


def _is_close(s: Situation) -> bool:
    field, foes = s.field, s.field.occupied(s.enemy)
    return any(field.grid.disc(h, CLOSE) & foes for h in field.board.ids(field.occupied(s.side)))


def worths(s: Situation) -> dict[str, float]:
    if s.kept is None:
        close = _is_close(s)
        orders = _HOLDING if missions.posture(s) == HOLD else _PRESSING
        actions = {
            name: worth if close else worth / 3 for name, worth in _ACTIONS.items()
        } | _ALWAYS
        if s.side == s.field.site.defender:
            actions |= _DEFENDING
        s.kept, counted = {}, dict.fromkeys(cards.ORDERS, 0)
        for card in sorted(s.hand, key=lambda each: -actions.get(each.action, 0)):
            ranks = orders.get(card.order, ())[counted[card.order] :]
            counted[card.order] += 1
            as_order = ranks[0] if ranks else 0.0
            if card.order == "Advance" and not close:
                as_order /= 2
            uses = as_order, actions.get(card.action, 0.0)
            s.kept[card.card] = max(uses) + 0.3 * min(uses)
    return s.kept


def cost(s: Situation, action: Action) -> float:
    """Of playing a card. A Strategy card costs nothing, since only an empty hand draws another."""
    return worths(s).get(card_of(action), FRESH) - FRESH


def junk(s: Situation) -> list[str]:
    """The worst first."""
    kept = worths(s)
    return sorted((card for card in kept if kept[card] < JUNK), key=kept.__getitem__)
