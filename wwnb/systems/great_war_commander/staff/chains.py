"""Through which leader an Order is passed, and to whom (O14)."""

from collections.abc import Collection, Sequence

from wwnb.engine.actions import PICK, Action
from wwnb.systems.great_war_commander import activation
from wwnb.systems.great_war_commander.activation import Chain
from wwnb.systems.great_war_commander.charts import LEADER
from wwnb.systems.great_war_commander.marching import OFFENSIVE
from wwnb.systems.great_war_commander.staff.situation import Situation


def own_chain(s: Situation, order: str, target: str = "") -> Chain:
    """Of the formations that the player commands."""
    chain = Chain(s.field, s.side, order, target)
    chain.free = s.own(chain.free)
    return chain


def groups(chain: Chain) -> list[list[str]]:
    """All that could be activated at once, each list beginning with the one to activate first."""
    field = chain.field
    if chain.order == OFFENSIVE:
        lines = (chain.widest([unit]) for unit in chain.free if field.kind(unit) == LEADER)
        return [line for line in lines if len(line) > 1]
    found = [chain.widest([unit]) for unit in chain.free if not field.is_unit(unit)]
    reached = {unit for group in found for unit in group}
    return found + [[unit] for unit in chain.free if unit not in reached]


def trimmed(chain: Chain, group: Sequence[str], wanted: Collection[str]) -> list[str]:
    """Only those wanted, and the leaders who pass the Order to them: the rest may get another."""
    if chain.order == OFFENSIVE:
        return list(group)
    field, kept = chain.field, list(group)
    if len(needed := [unit for unit in group if unit in wanted]) == 1:
        return needed
    for unit in reversed(group[1:]):
        if unit not in wanted:
            chain.free, free = [each for each in kept if each != unit], chain.free
            if field.is_unit(unit) or set(chain.widest(group[:1])) >= set(needed):
                kept.remove(unit)
            chain.free = free
    return kept


def activating(chain: Chain, wanted: Sequence[str], begun: Sequence[str] = ()) -> list[Action]:
    """The actions that activate as many of `wanted` as can be, less those that play themselves.

    If they could not obey the Order, it adds others who can.
    """
    actions: list[Action] = []
    chosen = list(begun)
    while more := chain.recruits(chosen) if chosen else chain.firsts():
        enough = bool(chosen) and chain.suffices(chosen)
        if chosen and len(more) > 1 and set(chain.widest(chosen)) <= set(wanted) | set(chosen):
            return [*actions, activation.ALL]
        unit = next((each for each in wanted if each in more), None)
        if unit is None and enough:
            return [*actions, activation.DONE]
        chosen.append(unit or max(more, key=chain.is_able))
        if len(more) > 1 or enough:
            actions.append(Action(PICK, chosen[-1]))
    return actions
