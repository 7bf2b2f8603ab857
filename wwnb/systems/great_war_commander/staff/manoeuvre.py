"""Carrying out a Move, an Offensive or an Advance, a hex at a time."""

from collections.abc import Iterable, Iterator, Sequence

from wwnb.engine.actions import MOVE, Action
from wwnb.engine.command import Order, order
from wwnb.engine.names import listed
from wwnb.engine.plans import HALT, HOLD, WITHDRAW
from wwnb.systems.great_war_commander import fire, ground, marching, melee, movement, stats
from wwnb.systems.great_war_commander.charts import LEADER, RUNNER, TANK
from wwnb.systems.great_war_commander.marching import March
from wwnb.systems.great_war_commander.staff import assaults, gunnery, hand, marches, missions
from wwnb.systems.great_war_commander.staff.marches import RESTLESS, Route
from wwnb.systems.great_war_commander.staff.parties import Friends, Party, form
from wwnb.systems.great_war_commander.staff.situation import Situation, played_for

GOOD_ASSAULT = 1.0
"""The least gain for which a card is played to charge in a Move."""


def _parties(friends: Friends, units: Sequence[str]) -> Iterator[Party]:
    """Leaders go first with their platoons, then the foremost, and leaders on their own last."""
    field = friends.s.field

    def turn(party: tuple[str, ...]) -> tuple[int, bool, float]:
        rank = 0 if len(party) > 1 else 2 if field.kind(party[0]) == LEADER else 1
        bearings = friends.outlook.bearings(friends.missions.of(party[0]), False)
        return rank, friends.senior not in party, bearings[field.hex[party[0]]]

    for party in sorted(form(field, units), key=turn):
        yield Party(friends, party)


def gains(s: Situation, step: str, units: Sequence[str]) -> dict[str, float]:
    """What each formation would gain by an Order that is not yet given."""
    friends, found = Friends(s, units), dict[str, float]()
    for members in form(s.field, units):
        if friends.missions.of(members[0]).posture != HALT:
            route = marches.best(Party(friends, members), March(s.field, step, members))
            gain = route.gain if route and route.gain > RESTLESS else 0.0
            found |= dict.fromkeys(members, gain / len(members))
    return found


def neighbours(s: Situation, units: Iterable[str]) -> dict[str, int]:
    """The enemy's hexes that each formation could advance into."""
    field, foes, found = s.field, s.field.occupied(s.enemy), {}
    for unit in units:
        if field.grid.disc(field.hex[unit], 1) & foes:
            found[unit] = March(field, marching.ADVANCE, (unit,)).destinations() & foes
    return found


def aim(s: Situation, hex_id: str, held: bool) -> str:
    """The nearest objective that the side holds, or does not. It owes nothing to secret chits."""
    field = s.field
    every = field.site.objective_hexes
    fitting = [each for each in every if (field.tables["control"].get(each) == s.side) == held]
    return field.label(min(fitting or every, key=field.grid.range[hex_id].__getitem__))


def _why(party: Party, route: Route) -> str:
    s, field, mission = party.s, party.field, party.profile.mission
    who = field.name(party.units[0])
    if party.kinds == [RUNNER]:
        return f"{who} carries a report to the rear."
    if route.exits or mission.exits:
        return f"{who} pushes on for the enemy's rear, as no objective is left to take."
    if route.gain <= 0:
        return f"{who} makes the least harmful move, since the Order must be obeyed."
    if route.hexes[0] in party.friends.unclaimed:
        return f"{who} takes {field.label(route.hexes[0])}, which the enemy has left empty."
    if mission.posture == WITHDRAW:
        return f"{who} falls back, as the plan requires."
    if field.is_broken(party.units[0]):
        return f"{who} is broken, and looks for shelter."
    if party.kinds == [LEADER]:
        return f"{who} moves to keep his men under command."
    if posts := party.outlook.beside.get(route.hexes[0]) if mission.presses else None:
        return f"{who} closes with the enemy at {field.label(posts[0].hex)}."
    if s.player.directive(field, party.units[0]) and mission.goals:
        goal = min((h for h, _ in mission.goals), key=field.grid.range[party.here].__getitem__)
        return f"{who} moves on {field.label(goal)}, as the plan requires."
    if mission.presses:
        return f"{who} works toward {aim(s, route.hexes[0], False)}, weighing speed against cover."
    return f"{who} takes up a better position to cover {aim(s, route.hexes[0], True)}."


def _stacking(s: Situation, party: Party) -> tuple[Action, ...] | None:
    """The actions that make a party into a stack. None if that cannot be done now."""
    units = party.units
    if len(units) == 1 or units[0] in s.field.listed("order", "group"):
        return ()
    if "group" in s.field.tables["order"] and "visited" not in s.field.tables["order"]:
        return None
    if Action(movement.STACK, units[0]) in s.others:
        return tuple(Action(movement.STACK, unit) for unit in units)
    whole = (each for each in s.others if (each.verb, each.hex) == (movement.STACK, party.here))
    return next(((each,) for each in whole), None)


def _set_out(s: Situation, party: Party, march: March, route: Route) -> Order | None:
    field, first, stacking = s.field, party.units[0], _stacking(s, party)
    if stacking is None:
        return None
    if not route.hexes:
        leave = Action(movement.EXIT, stacking[0].unit if stacking else march.units[0])
        text = f"Leave the map with {field.name(first)}"
        return Order((*stacking, leave), _why(party, route), text) if march.may_exit() else None
    there = route.hexes[0]
    if not march.destinations() & field.board.bit[there]:
        return None
    names = listed(map(field.name, party.units))
    step = Action(MOVE, first, there)
    return Order((*stacking, step), _why(party, route), f"Move {names} to {field.label(there)}")


def _storm(s: Situation, units: Sequence[str]) -> Order | None:
    field, moves = s.field, s.decision.actions.moves
    for assault in assaults.plan(s, {unit: moves[unit] for unit in units}):
        ours = assaults.strength(field, (*field.formations(assault.hex, s.side), *assault.units))
        theirs = melee.strength(field, assault.hex, s.enemy)
        unit, where = assault.units[0], field.label(assault.hex)
        why = f"{field.name(unit)} storms {where}, to make a melee of {ours} against {theirs}."
        return order(s.move(unit, assault.hex), why)
    return None


def _chargers(s: Situation, units: Sequence[str], card: str) -> dict[str, int]:
    """The enemy's hexes that a card would let each formation move into (A54, S98.3.4, S98.4.7)."""
    field, found = s.field, {}
    for unit in neighbours(s, units):
        march = March.of(field, unit)
        trained = field.is_unit(unit) and stats.is_boxed(field, unit, "range")
        if field.kind(unit) != TANK and not march.stopped() and (trained or card != "Stosstruppen"):
            ways = ground.crossings(field, march.hex, False).values()
            found[unit] = sum(each.bit for each in ways if march.cost(each) <= march.left())
    return found


def _card(s: Situation, units: Sequence[str]) -> Order | None:
    """An Action or a Strategy card that would help the march."""
    field, presses = s.field, missions.posture(s) != HOLD
    wire = field.board.mask(h for h, fort in field.tables["fort"].items() if fort == "wire")
    for play in s.plays():
        name = played_for(play)
        if name == "Assault Fire":
            ordered = s.own(field.present(field.listed("order", "units")))
            shot = gunnery.Gunnery(s, fire.ASSAULT, ordered).best()
            if shot and shot.value > max(0.1, hand.cost(s, play)):
                return order(play, f"{s.us} fires on {field.label(shot.target)} without halting.")
        elif name == "Engineering" and presses:
            return order(play, f"The engineers open a lane at {field.label(play.hex)}.")
        elif play.option.endswith(stats.WIRE_PROOF):
            if presses and any(field.grid.disc(field.hex[unit], 1) & wire for unit in units):
                return order(play, f"{s.us} has wire in its way, and goes straight through it.")
        elif name in ("Stosstruppen", "Assaults", "Sturmtruppen"):
            for each in assaults.plan(s, _chargers(s, units, name)):
                if each.value > GOOD_ASSAULT:
                    return order(play, f"{s.us} is close enough to rush {field.label(each.hex)}.")
    return None


def conduct(s: Situation) -> Order | None:
    field, moves, senior = s.field, s.decision.actions.moves, s.player.charge.senior
    step, group = field.tables["order"]["step"], field.present(field.listed("order", "group"))
    if not senior and group and group[0] in moves and not s.own(group):
        return None  # A march of somebody else's is under way.
    leaving = [a.unit for a in s.others if a.verb == movement.EXIT and a.unit not in moves]
    able = [*moves, *leaving]
    units = s.own(able)
    if found := (_card(s, units) if senior else None) or _storm(s, s.own(moves)):
        return found
    forced = senior and movement.END not in s.others
    friends = Friends(s, [unit for unit in able if unit not in group])
    units = [unit for unit in units if friends.missions.of(unit).posture != HALT]
    options: list[tuple[Party, March, Route]] = []

    def consider(party: Party, march: March, least: float) -> Order | None:
        if route := marches.best(party, march):
            options.append((party, march, route))
        return _set_out(s, party, march, route) if route and route.gain > least else None

    if under_way := [unit for unit in group if unit in units]:
        march = March.of(field, under_way[0])
        if found := consider(Party(friends, march.units), march, 0):
            return found
    for party in _parties(friends, [unit for unit in units if unit not in group]):
        if found := consider(party, March(field, step, party.units), RESTLESS):
            return found
    if not forced:
        return order(movement.END, f"{s.us} has its men where it wants them.") if senior else None
    for party, march, route in sorted(options, key=lambda each: -each[2].gain):
        if found := _set_out(s, party, march, route):
            return found
    return _obey(s)


def _obey(s: Situation) -> Order:
    """O14.5, where no party has a way of its own: a step that starts no melee, if there is one."""
    field, actions = s.field, s.decision.actions
    steps = (each for each in actions if each.verb in (MOVE, movement.EXIT))
    step = min(steps, key=lambda a: (not a.hex or a.hex in field.at, not s.own([a.unit])))
    return order(step, f"{field.name(step.unit)} moves only because the Order must be obeyed.")
