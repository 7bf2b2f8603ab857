"""When a roll is worth the Initiative (9.1), or a Strategy card (S98.2)."""

from collections.abc import Callable

from wwnb.engine.command import Order, order
from wwnb.systems.great_war_commander import clock, defence, dice, hazards, melee
from wwnb.systems.great_war_commander.staff import odds
from wwnb.systems.great_war_commander.staff.situation import Situation

INITIATIVE, STRATEGY = 1.6, 0.5
"""What each is worth keeping."""
DEFEAT = 100


def _outcome(s: Situation, stake: dice.Stake) -> Callable[[int], float] | None:
    """What each total is worth to us. The frame under the question is the one that reads it."""
    field, waiting = s.field, s.field.stack[-2]
    match waiting:
        case clock.SuddenDeath() if s.lead < 0:
            return lambda total: -DEFEAT * (total < field.turn)
        case melee.Clash():
            prize = sum(map(s.worth, field.formations(waiting.hex)))
            sign = 1 if stake.side == s.side else -1
            level = waiting.totals[0] - waiting.totals[1]
            if waiting.rolls == 2:
                return lambda total: sign * prize * ((total > level) + (total >= level)) / 2
            return lambda total: sign * prize * (1 - odds.at_least(level + total))
        case defence.Verdict() | hazards.Bogging():
            unit = waiting.unit if isinstance(waiting, defence.Verdict) else waiting.tank
            loss = s.gain(field.present([unit]), s.breaking)
            return lambda total: loss * (total < stake.needed)
    return None


def second_thoughts(s: Situation, frame: dice.Second) -> Order:
    stake = dice.Stake(*frame.stake)
    total = dice.Throw(frame.stake, frame.card, frame.last, frame.bonus).total(s.field)
    if outcome := _outcome(s, stake):
        afresh = sum(chance * outcome(each) for each, chance in odds.TOTALS.items())
        if frame.stage and outcome(total + 1) - outcome(total) > STRATEGY:
            return order(s.others[0], f"{s.us} can turn this roll of {total} by adding one.")
        if not frame.stage and afresh - outcome(total) > INITIATIVE:
            why = f"{s.us} has more to lose by this roll than the Initiative is worth."
            return order(dice.REROLL, why)
    return order(frame.decline, f"{s.us} lets the roll of {total} stand.")
