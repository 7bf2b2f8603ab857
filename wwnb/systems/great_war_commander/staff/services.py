"""The Orders that activate no group, the engineers' work, and Strategy cards between Orders."""

from wwnb.engine.actions import Action
from wwnb.engine.command import Order, order
from wwnb.engine.plans import HOLD
from wwnb.systems.great_war_commander import (
    artillery,
    command,
    nerve,
    orders,
    pieces,
    stats,
    strategy,
)
from wwnb.systems.great_war_commander.cards import REMINDERS
from wwnb.systems.great_war_commander.charts import TANK
from wwnb.systems.great_war_commander.staff import bombardment, missions, odds
from wwnb.systems.great_war_commander.staff.situation import BREAK, PIN, Situation, played_for

SORTIE, CUT_LINE, MENDED_LINE, REPORT = 0.4, 0.6, 0.6, 0.4
"""What an Air Assault, a cut in the enemy's line, a mend in ours and a runner's leg are worth."""
RALLY = 1.3
"""A rally is worth more than the break cost: it also takes away the risk of a second."""


def _recovery(s: Situation) -> tuple[float, str]:
    field, strays = s.field, command.out_of_cohesion(s.field, s.side)
    gains = {}
    for unit in field.force(s.side):
        gain = 0.0
        if field.is_broken(unit):
            gain += RALLY * BREAK * s.worth(unit) * (1 - odds.at_least(stats.morale(field, unit)))
        if field.is_suppressed(unit) and field.hex[unit] not in field.tables["gas"]:
            weapon = field.weapon(unit)
            gain += field.counter(weapon).firepower / 12 if weapon else 0
            gain += PIN * s.worth(unit) / (1 + 3 * (unit in strays))
        gains[unit] = gain
    worst = max(gains, key=gains.__getitem__)
    return sum(gains.values()), f"{field.name(worst)} is shaken, and must be brought to order."


def routing(s: Situation, side: str) -> float:
    """What it is worth to us that a side's broken formations are tested (O26.2)."""
    field = s.field

    def loss(unit: str) -> float:
        morale, depth = stats.morale(field, unit), field.site.depth[side][field.hex[unit]]
        flees = odds.at_least(morale + depth + 1)
        return flees * s.breaking(unit) + (odds.at_least(morale + 1) - flees) * 0.2 * s.worth(unit)

    shaken = [u for u in field.force(side) if field.is_broken(u) and field.kind(u) != TANK]
    return s.gain(shaken, loss) - s.roll_cost * len(shaken)


def pinned(s: Situation, action: Action) -> float:
    """By a heavy machine gun's traverse."""
    hexes = filter(None, (action.hex, action.option))
    return sum(s.pinning(unit) for each in hexes for unit in s.field.formations(each, s.enemy))


def sweep(s: Situation, gun: str) -> float:
    return max(pinned(s, each) for each in orders.Traverse(s.side, gun).options(s.field))


def errand(s: Situation, action: Action) -> float:
    """A runner earns a point by leaving with his report (O27.2.1)."""
    field = s.field
    if action.option == "guns":
        return _through_runner(s)
    if not s.own([action.unit]):
        return -1
    if action.option == "move":
        return 2 * REPORT
    return REPORT if pieces.has_room(field, action.unit, field.hex[action.unit]) else -1


def _through_runner(s: Situation) -> float:
    return max(bombardment.promise(s, each) for each in artillery.messengers(s.field, s.side))


def weigh(s: Situation, name: str) -> tuple[float, str]:
    """What an Order that can be given promises, and the reason for giving it."""
    field, side = s.field, s.side
    match name:
        case "Recover":
            return _recovery(s)
        case "Rout":
            value = routing(s, s.enemy) if s.enemy in nerve.routable(field) else 0
            return value, "The enemy has broken troops, who may be made to run."
        case "Air Assault":
            return SORTIE, "An aircraft may catch some of the enemy, and pin them down."
        case "Artillery Denied":
            return CUT_LINE, "Cutting the enemy's telephone will silence his guns."
        case "Artillery Request" if side in field.tables["silent"]:
            return MENDED_LINE, "The telephone must be mended before the guns can fire."
        case "Artillery Request":
            value = max(bombardment.promise(s, each) for each in artillery.spotters(field, side))
            return value, "The guns have a target that is clear enough of friends."
        case "Command Confusion":
            return _through_runner(s), "A runner can carry the call for fire back to the guns."
        case "HMG Suppress":
            guns = (each.unit for each in orders.Gunner(side).options(field))
            value, gun = max(
                ((sweep(s, g), g) for g in guns if s.own([field.carrier(g)])), default=(0, "")
            )
            return value, gun and f"{field.name(gun)} can pin the enemy down."
    value = max(errand(s, each) for each in orders.Errand(side).options(field))
    return value, "A runner can take word to the rear."


def labour(s: Situation, unit: str) -> tuple[float, str]:
    """Of engineers (3.1.9)."""
    field, hex_id = s.field, s.field.hex[unit]
    who, where = field.name(unit), field.label(hex_id)
    if field.fort(hex_id):
        return 0.6, f"{who} cuts the wire that holds it at {where}."
    stays = (
        missions.Missions(s).of(unit).posture == HOLD or field.bit(unit) & field.site.any_objective
    )
    gain = stats.FORT_COVER["foxhole"] - stats.cover(field, hex_id)
    return 0.2 * gain * bool(stays), f"{who} digs in, to hold {where}."


def stratagem(s: Situation) -> Order | None:
    """A Strategy card is played as soon as it does any good, since only then is another drawn."""
    field = s.field

    def weigh(play: Action) -> tuple[float, str]:
        name, way = played_for(play), play.option.rpartition(":")[2]
        if name in REMINDERS:
            return 1, f"{s.us} gains most from this measure by taking it early."
        if name == "Morale":
            near = field.units_in(command.radius(field, play.unit) & field.occupied(s.side))
            return sum(
                map(field.is_broken, near)
            ), f"{field.name(play.unit)} rallies the men about him."
        if name == "Short Rounds":
            return _short_rounds(s), "The enemy's barrage, falling short, will catch his own men."
        if way == "guns":
            return bombardment.promise(
                s, artillery.OBSERVER
            ), "Observers aloft can direct the guns."
        if way.isdecimal():
            return int(way) - field.count("telephone", s.side), "Heavier guns can be had."
        if way == "draw":
            return 0.3, f"{s.us} looks for a better stratagem."
        return 0.2 if way else 1, f"{s.us} takes the chance to upset the enemy's arrangements."

    if not (plays := s.plays()):
        return None
    play = max(plays, key=lambda each: weigh(each)[0])
    value, why = weigh(play)
    return order(play, why) if value > 0 else None


def _short_rounds(s: Situation) -> float:
    field = s.field
    step = strategy.HOMEWARD[field.site.terms[s.enemy].edge]
    line = artillery.shifted(field, field.listed("barrage", s.enemy), *step)
    return sum(s.struck(each, field.count("telephone", s.enemy)) for each in line)
