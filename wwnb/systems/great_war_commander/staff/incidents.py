"""The small choices: whom an Event strikes or favours, and the routine steps of an Order."""

from collections.abc import Callable

from wwnb.engine.actions import Action
from wwnb.engine.command import Order, order
from wwnb.engine.names import the
from wwnb.engine.plans import HOLD
from wwnb.systems.great_war_commander import (
    activation,
    artillery,
    clock,
    defence,
    events,
    fortunes,
    melee,
    misfortunes,
    movement,
    nerve,
    orders,
    stats,
    strategy,
    turns,
    upheavals,
    windows,
)
from wwnb.systems.great_war_commander.cards import REMINDERS, STRATEGIES
from wwnb.systems.great_war_commander.charts import LEADER, SQUAD
from wwnb.systems.great_war_commander.field import FIGURES, MOST_FIGURES
from wwnb.systems.great_war_commander.staff import assaults, missions, services
from wwnb.systems.great_war_commander.staff.parties import Friends, Party
from wwnb.systems.great_war_commander.staff.situation import Situation

Judgement = tuple[Callable[[Action], float], str]
"""What each option is worth, and the reason for the best, in which {it} is its unit or its hex."""
_WORST = "Of those that it can fall on, {it} is the choice that serves {us} best."
_FEARED = {"Advance": 4, "Recover": 3, "Fire": 2, "Move": 1}


def _harm(s: Situation, frame: windows.Pick) -> Judgement | None:
    field = s.field

    def men(hex_id: str) -> list[str]:
        return list(filter(field.is_unit, field.formations(hex_id)))

    def in_melee(unit: str) -> float:
        counter, followers = field.counter(unit), len(field.formations(field.hex[unit], s.side)) - 1
        lost = counter.firepower - counter.broken_firepower + counter.command * followers
        return lost + s.worth(unit) * 2 * field.is_broken(unit)

    def overflow(unit: str) -> float:
        excess = field.figures(field.hex[unit], s.side) - MOST_FIGURES
        return s.worth(unit) / min(excess, FIGURES[field.kind(unit)])

    match frame:
        case misfortunes.Blow():
            loss = {"Suppress": s.pinning, "Break": s.breaking}.get(frame.verb, s.worth)
            return lambda a: s.gain([a.unit], loss), _WORST
        case events.Sniper():
            return lambda a: s.gain([a.unit], s.breaking), "{it} is the sniper's best mark."
        case misfortunes.Raid():
            return lambda a: 2 * s.pinning(a.unit) if a.option else s.breaking(a.unit), _WORST
        case defence.Counterattack() | activation.Mown():
            return lambda a: s.gain([a.unit], s.pinning), _WORST
        case misfortunes.AirSupport():
            return lambda a: s.gain(men(a.hex), s.pinning), "The airmen can do most harm at {it}."
        case misfortunes.Fatigue():
            why = "The men at {it} can best be rested."
            return lambda a: s.gain(field.formations(a.hex), s.pinning), why
        case upheavals.Trommelfeuer() | upheavals.Blaze():
            return lambda a: s.gain(field.formations(a.hex), s.breaking), _WORST
        case misfortunes.Malfunction():
            return lambda a: s.gain([a.unit], lambda u: field.counter(u).firepower), _WORST
        case misfortunes.Deserters() | misfortunes.LeaderRecalled():
            return lambda a: -s.worth(a.unit), "{it} can best be spared."
        case melee.Ambushed():
            return lambda a: -in_melee(a.unit), "{it} can break with the least loss to the melee."
        case turns.Overstacking():
            why = "There is no room for all, and {it} can best be spared."
            return lambda a: -overflow(a.unit), why
        case misfortunes.Intelligence():
            why = "Without this card the enemy can do least harm."
            return lambda a: _FEARED.get(field.site.cards[a.option].order, 0), why
    return None


def _help(s: Situation, frame: windows.Pick) -> Judgement | None:
    field = s.field

    def rallied(hex_id: str) -> float:
        return sum(s.worth(u) for u in field.formations(hex_id, s.side) if field.is_broken(u))

    def for_hero(hex_id: str) -> float:
        there = field.formations(hex_id, s.side)
        if field.figures(hex_id, s.side) >= MOST_FIGURES or field.formations(hex_id, s.enemy):
            return -1
        unled = LEADER not in map(field.kind, there)
        front = assaults.strength(field, there) * s.nearness(hex_id, s.enemy)
        return rallied(hex_id) + front * (1 if unled else 0.2)

    def wiring(hex_id: str) -> float:
        holds = missions.posture(s) == HOLD
        if field.fort(hex_id):
            return -1 if holds else s.nearness(hex_id, s.enemy)
        return s.nearness(hex_id, s.enemy) if holds and hex_id not in field.at else -1

    def shifting(action: Action) -> float:
        men = filter(field.is_unit, field.formations(field.hex[action.unit], s.side))
        party = Party(Friends(s), (*men, action.unit))
        free = not field.formations(action.hex, s.enemy) and s.own(party.units) == list(party.units)
        return party.value(action.hex) - party.value(party.here) if free else -1

    def detaching(action: Action) -> float:
        room = MOST_FIGURES - field.figures(field.hex[action.unit], s.side)
        return 1 if room >= FIGURES[SQUAD] else -1

    def arming(action: Action) -> float:
        weight = -field.counter(action.option).movement if action.option else 0
        if weight > 1 and field.kind(action.unit) != SQUAD and missions.posture(s) != HOLD:
            return -1  # It would slow a platoon that has ground to cross.
        return weight + s.nearness(field.hex[action.unit], s.enemy)

    match frame:
        case fortunes.DevilDogs():
            why = "This does most to keep {us} in the fight."
            return lambda a: s.worth(a.unit) / 3 if a.unit else 1.5, why
        case fortunes.Promotion() | fortunes.Inspiration() | fortunes.Mechanic():
            why = "{it} matters most to the fight."
            return lambda a: s.worth(a.unit) + (a.option == "broken"), why
        case fortunes.Nest() | fortunes.Scrounge():
            return arming, "{it} is best placed to use the weapon."
        case fortunes.Marseillaise():
            return lambda a: rallied(a.hex), "The most is to be saved at {it}."
        case fortunes.Hero():
            return lambda a: for_hero(a.hex), "The men at {it} have most need of an example."
        case fortunes.Runner():
            return lambda a: 1, "{it} has a report to send back."
        case fortunes.Detachment():
            return detaching, "{it} will move and fight more freely without its weapon."
        case fortunes.Sappers():
            return lambda a: wiring(a.hex), "{it} is where the sappers' work tells most."
        case fortunes.Auftragstaktik():
            return shifting, "{it} sees a better position close by."
        case fortunes.WalkingWounded():
            return lambda a: -s.gain([a.unit], s.worth), "The return of {it} serves {us} best."
    return None


def _routine(s: Situation, frame: windows.Pick) -> Judgement | None:
    field = s.field
    match frame:
        case orders.Gunner():
            return lambda a: services.sweep(s, a.unit), "{it} has the best target."
        case orders.Traverse():
            return lambda a: services.pinned(s, a), "The enemy at {it} is most worth pinning down."
        case orders.Errand():
            return lambda a: services.errand(s, a), "{it} has word for the rear."
        case orders.Courier():
            return lambda a: 1, "{it} takes the call for fire to the guns."
        case nerve.Rout():
            why = "{us} loses least, and gains most, by this test."
            return lambda a: services.routing(s, a.option), why
        case nerve.Tests():
            why = "Leaders are tested first, as the men take heart from them."
            return lambda a: a == nerve.ALL, why
        case melee.Melees():
            why = "The fight at {it} has most at stake."
            return lambda a: sum(map(s.worth, field.formations(a.hex))), why
        case artillery.Shelling():
            why = "The shells can do most good at {it}."
            return lambda a: s.struck(a.hex, frame.firepower), why
        case movement.Return():
            return lambda a: -int(a.option), "{us} wants its men back as soon as may be."
        case clock.Clearing():
            sign = 1 if (frame.cloud == "gas") == (missions.posture(s) != HOLD) else -1
            why = "Clear air at {it} suits {us} best."
            return lambda a: sign * s.nearness(a.hex, s.side), why
        case clock.Works():
            sign = 1 if frame.kind in stats.FORT_COVER else -1
            return lambda a: sign * s.nearness(a.hex, s.side), "The work is best placed at {it}."
        case strategy.Keep():
            why = "{us} keeps the more useful card."
            return lambda a: STRATEGIES[a.option].effect in REMINDERS, why
    return None


def judge(s: Situation, frame: windows.Pick) -> Judgement | None:
    return _harm(s, frame) or _help(s, frame) or _routine(s, frame)


def pick(s: Situation, frame: windows.Pick) -> Order:
    field = s.field
    judgement = judge(s, frame)
    assert judgement, f"the staff has no view on {frame.name}"
    value, why = judgement
    action = s.best(value)
    if action.verb == "end":
        return order(action, f"{s.us} would gain nothing by it.")
    it = field.name(action.unit) if action.unit else action.hex and field.label(action.hex)
    why = why.format(it=it, us=the(s.side))
    return order(action, why[0].upper() + why[1:])
