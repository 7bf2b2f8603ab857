"""A turn: which Orders to give and in what order, or what to discard instead (5)."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from wwnb.engine.actions import Action
from wwnb.engine.command import Order, order
from wwnb.systems.great_war_commander import activation, fire, marching, turns
from wwnb.systems.great_war_commander.activation import Chain
from wwnb.systems.great_war_commander.cards import OPPORTUNITY_FIRE
from wwnb.systems.great_war_commander.charts import LEADER
from wwnb.systems.great_war_commander.orders import ACTIVATING
from wwnb.systems.great_war_commander.staff import (
    assaults,
    chains,
    hand,
    manoeuvre,
    missions,
    services,
)
from wwnb.systems.great_war_commander.staff.gunnery import Gunnery
from wwnb.systems.great_war_commander.staff.situation import Situation

RENEWAL = 0.2
"""What it is worth to discard one useless card, against which a turn of Orders is weighed."""
SEARCH = 0.02
"""What it adds, for each point of worth that is waiting to be rallied."""
CREEPING = 0.5
"""The share of its gain that counts, for an Advance that only crosses ground."""
_PREPARATIONS = ("Artillery Request", "HMG Suppress", "Air Assault")
_SEQUENCE = {"Recover": -2, **dict.fromkeys(_PREPARATIONS, -1), "Rout": 1}
"""Some Orders prepare the way for the rest, and a Rout follows them all."""


class Scheme(NamedTuple):
    """A use for an Order."""

    value: float
    why: str
    units: Sequence[str] = ()
    """Those to activate."""


def _best_group(chain: Chain, worth: Callable[[list[str]], float]) -> tuple[float, list[str]]:
    return max(((worth(g), g) for g in chains.groups(chain)), key=lambda e: e[0], default=(0.0, []))


def _firing(s: Situation, chain: Chain) -> Scheme:
    field, tasks = s.field, missions.Missions(s)
    gunnery = Gunnery(s, fire.ORDERED, [u for u in chain.free if tasks.of(u).fights])
    if not (firers := gunnery.firers()):
        return Scheme(0, "")
    value, group = _best_group(chain, lambda g: gunnery.total(g)[0] if set(g) & set(firers) else 0)
    if not (shot := gunnery.total(group)[1]):
        return Scheme(0, "")
    useful = [
        fire.formation(field, p) for p, gain in gunnery.alone.items() if gain > 0 or p in shot.group
    ]
    units = chains.trimmed(chain, group, useful)
    why = f"{field.name(units[0])} has a good target at {field.label(shot.target)}."
    return Scheme(value, why, units)


def _marching(s: Situation, chain: Chain) -> Scheme:
    field = s.field
    gains = manoeuvre.gains(s, chain.order, chain.free)
    value, group = _best_group(chain, lambda units: sum(gains.get(unit, 0) for unit in units))
    if value <= 0:
        return Scheme(0, "")
    presses = missions.Missions(s).of(group[0]).presses
    wanted = [u for u in group if gains.get(u) or (presses and u in gains and not field.weapon(u))]
    units = chains.trimmed(chain, group, wanted)
    who, where = field.name(units[0]), manoeuvre.aim(s, field.hex[units[0]], not presses)
    men = " and those with him" * (len(units) > 1 and field.kind(units[0]) == LEADER)
    if s.player.directive(field, units[0]):
        return Scheme(value, f"{who}{men} must move to carry out the plan.", units)
    aim = f"gain ground toward {where}" if presses else f"be better placed to hold {where}"
    return Scheme(value, f"{who}{men} can {aim}.", units)


def _advancing(s: Situation, chain: Chain) -> Scheme:
    field, reach = s.field, manoeuvre.neighbours(s, chain.free)
    plans: dict[tuple[str, ...], list[assaults.Assault]] = {}

    def plan(group: list[str]) -> list[assaults.Assault]:
        near = tuple(sorted(unit for unit in group if unit in reach))
        if near not in plans:
            plans[near] = assaults.plan(s, {unit: reach[unit] for unit in near})
        return plans[near]

    value, group = _best_group(chain, lambda units: sum(each.value for each in plan(units)))
    if value <= 0:
        spare = sum(card.order == marching.ADVANCE for card in s.hand) > 1
        if not spare and isinstance(field.stack[-1], turns.Command):
            return Scheme(0, "")
        scheme = _marching(s, chain)
        return scheme._replace(value=scheme.value * CREEPING)
    where = field.label(plan(group)[0].hex)
    return Scheme(
        value, f"{field.name(group[0])} has the strength at hand to storm {where}.", group
    )


def scheme(s: Situation, name: str) -> Scheme:
    """The best use of an Order."""
    if name not in ACTIVATING:
        return Scheme(*services.weigh(s, name))
    chain = chains.own_chain(s, name)
    if name == activation.FIRE:
        return _firing(s, chain)
    return _advancing(s, chain) if name == marching.ADVANCE else _marching(s, chain)


class _Option(NamedTuple):
    gain: float
    name: str
    action: Action
    scheme: Scheme


def _options(s: Situation) -> list[_Option]:
    """The Orders that are worth their cards, the best first."""
    field, senior, found = s.field, s.player.charge.senior, {}
    plays = (each for each in s.others if each.verb in (turns.ORDER, turns.WORK))
    for action in sorted(plays, key=lambda each: (hand.cost(s, each), each.option)):
        name = action.unit or field.site.cards[action.option].order
        if name in found or not (s.own([name]) if action.unit else senior or name in ACTIVATING):
            continue
        use = Scheme(*services.labour(s, name)) if action.unit else scheme(s, name)
        found[name] = _Option(use.value - hand.cost(s, action), name, action, use)
    useful = (each for each in found.values() if each.gain > 0 and each.scheme.value > 0)
    return sorted(useful, key=lambda each: -each.gain)


def _give(s: Situation, option: _Option) -> Order:
    units = option.scheme.units
    picks = chains.activating(Chain(s.field, s.side, option.name), units) if units else []
    return Order((option.action, *picks), option.scheme.why)


def _discard(s: Situation) -> Order | None:
    """One card at least goes in a turn without Orders, or the clock would stop."""
    field, kept = s.field, hand.worths(s)
    legal = {each.option: each for each in s.others if each.verb == turns.DISCARD}
    done = field.count("track", "discards")
    room = field.site.terms[s.side].discards - done
    cards = hand.junk(s)[:room] or sorted(kept, key=kept.__getitem__)[: not done]
    if not (legal and cards):
        return None
    actions = (*(legal[card] for card in cards), turns.END)
    text = f"Pass, and discard {', '.join(cards)}"
    return Order(actions, f"{s.us} waits, and sends for fresh orders.", text)


def _renewal(s: Situation) -> float:
    """What a turn of discarding is worth: more to a side that must find a Recover card."""
    field = s.field
    wanting = all(card.order != "Recover" for card in s.hand)
    shaken = sum(s.worth(unit) for unit in field.force(s.side) if field.is_broken(unit))
    each = RENEWAL + SEARCH * shaken * wanting
    return each * len(hand.junk(s)[: field.site.terms[s.side].discards])


def command(s: Situation) -> Order | None:
    field, senior = s.field, s.player.charge.senior
    terms, given = field.site.terms[s.side], field.count("track", "orders")
    if not senior and given:  # The rest of the turn's Orders are his senior's.
        return None
    options = _options(s)[: terms.orders - given if senior else 1]
    passing = "begun" not in field.track
    if passing and sum(each.gain for each in options) < _renewal(s):
        options = []
    if not senior:
        return _give(s, options[0]) if options else None
    if (options or not passing) and (found := services.stratagem(s)):
        return found
    if options:
        return _give(s, min(options, key=lambda each: _SEQUENCE.get(each.name, 0)))
    return _discard(s) or order(turns.END, f"{s.us} has done what it usefully can in this turn.")


def activate(s: Situation, frame: activation.Activation) -> Order:
    """An Order from headquarters, or one that somebody else gave."""
    field = s.field
    chain, begun = Chain(field, s.side, frame.order, frame.target), field.present(frame.chosen)
    if begun:
        wanted: Sequence[str] = s.own(chain.widest(begun))
    elif frame.order == OPPORTUNITY_FIRE:
        wanted = watchers(s, frame.target)[1]
    else:
        wanted = scheme(s, frame.order).units
    actions = chains.activating(chain, wanted, begun)
    first = begun[0] if begun else actions[0].unit
    text = f"Activate {field.name(first)}, and those needed with it" if len(actions) > 1 else ""
    actions[0] = s.decision.actions.find(actions[0]) or actions[0]
    return Order(
        tuple(actions), f"{field.name(first)} is best placed to carry out the Order.", text
    )


def watchers(s: Situation, target: str) -> tuple[float, list[str]]:
    """Who had best be activated for Opportunity Fire, and what their first shot promises."""
    chain = chains.own_chain(s, OPPORTUNITY_FIRE, target)
    gunnery = Gunnery(s, fire.OPPORTUNITY, chain.free, s.field.board.bit[target])
    firers = set(gunnery.firers())

    def worth(group: list[str]) -> float:
        shot = gunnery.best(group) if firers.intersection(group) else None
        return shot.value + len(group) / 1000 if shot else -1

    return _best_group(chain, worth) if firers else (0.0, [])
