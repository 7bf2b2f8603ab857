"""Offensives, the declaring of attacks, and the choices within a battle on land."""

from wwnb.engine.actions import PICK, TARGET, Action
from wwnb.engine.command import Order, order
from wwnb.engine.names import listed
from wwnb.systems.fatal_alliances import dice, limits, nations, offensives, reorganisation, sequence
from wwnb.systems.fatal_alliances import names as n
from wwnb.systems.fatal_alliances.battle import (
    advance,
    attacks,
    combat,
    eligibility,
    field,
    losses,
    modifiers,
    retreats,
    strength,
)
from wwnb.systems.fatal_alliances.politics import wars
from wwnb.systems.fatal_alliances.staff import postures, survey, worth
from wwnb.systems.fatal_alliances.staff.desk import Case, answers, place
from wwnb.systems.fatal_alliances.staff.odds import Target
from wwnb.systems.fatal_alliances.staff.operations import Planner, air_support
from wwnb.systems.fatal_alliances.staff.sketch import Sketch
from wwnb.systems.fatal_alliances.world import World

_FRONT_OF_AN_OFFENSIVE = 3
"""The attacks that one is judged by."""


@answers(offensives.Offensives)
def launch(case: Case, frame: offensives.Offensives) -> Order | None:
    """Points are spent on the headquarters whose doubling adds most, if that is enough."""
    world, power = case.world, frame.power
    front = survey.of(world, case.side).troops
    offers = [
        each
        for each in case.offers("offensive")
        if each.option == n.LAND
        and case.own([each.unit])
        and world.atlas.within(world.bit(each.unit), world.kit[each.unit].reorganisation) & front
    ]
    if not offers:
        return None

    def gain(staff: str) -> float:
        assaults = Planner(case, power).gather(_FRONT_OF_AN_OFFENSIVE, staff)
        return sum(each.gain for each in assaults)

    offers.sort(key=lambda each: -world.kit[each.unit].reorganisation)
    gains = {each: gain(each.unit) for each in offers[:4]}
    best = max(gains, key=gains.__getitem__)
    is_flush = world.count("offensives", power) >= 16 or worth.turns_left(world) < 3
    if gains[best] - gain("") < (0.3 if is_flush else 2):
        return None
    where = place(world, world.hex[best.unit])
    return order(best, f"The enemy's front before {where} may give way to a prepared offensive.")


def _factors(world: World, target: Target, units: list[str]) -> float:
    leaders = (world.kit[e] for e in sorted(world.tables[offensives.LEADERS]) if e in world.hex)
    doublings = sum(2 * each.reorganisation for each in leaders)
    others = eligibility.engaged(world).difference(units) if doublings else ()
    doublings -= sum(offensives.may_boost(world, unit) for unit in others)
    total = 0.0
    for unit in units:
        is_doubled = doublings > 0 and offensives.may_boost(world, unit)
        doublings -= is_doubled
        origin = world.get(field.INVADING, unit, ("", world.hex[unit]))[1]
        total += target.factors(unit, origin) * (1 + is_doubled)
    return total


def _party(case: Case, power: str, hex_id: str) -> tuple[float, list[str]]:
    """The power's units that had best join the attack on a hex, and by how much it is worth it."""
    world, muster = case.world, attacks.Muster(power, hex_id)
    able = [unit for unit in muster.open(world) if postures.may_attack(case, unit)]
    own = case.own(unit for unit in able if nations.commander(world, unit) == power)
    if not own or not field.opponents(world, hex_id, case.side):
        return 0.0, []
    target = Target(world, survey.of(world, case.side), case.side, hex_id)
    begun = list(attacks.declared(world).get(hex_id, ()))
    acting = limits.acting(world)
    later = [u for u in able if nations.commander(world, u) in acting[acting.index(power) + 1 :]]
    units = sorted([*own, *later], key=lambda unit: -target.factors(unit, world.hex[unit]))
    units = eligibility.party(world, hex_id, units)
    support = air_support(case, power)
    before = target.gain(begun, _factors(world, target, begun), support) if begun else 0.0
    least = 0.0 if begun else postures.least_gain(case, own[0])
    best: tuple[float, list[str]] = 0.0, []
    for count in range(1, len(units) + 1):
        party = [*begun, *units[:count]]
        gain = target.gain(party, _factors(world, target, party), support) - before - least
        if gain > best[0] - 0.1 * bool(best[1]):
            best = gain, [unit for unit in units[:count] if unit in own]
    return best


@answers(attacks.Declare, juniors=True)
def declare(case: Case, frame: attacks.Declare) -> Order | None:
    world = case.world
    power = attacks.declaring(world)
    parties = {each.hex: _party(case, power, each.hex) for each in case.offers(TARGET)}
    parties = {hex_id: party for hex_id, party in parties.items() if party[1]}
    if not parties:
        return None
    hex_id = max(parties, key=lambda each: parties[each][0])
    units = parties[hex_id][1]
    target = Target(world, survey.of(world, case.side), case.side, hex_id)
    party = [*attacks.declared(world).get(hex_id, ()), *units]
    aim = "to take it" if target.prize > 3 else "to wear the enemy down"
    why = (
        f"At {place(world, hex_id)} the odds are {_factors(world, target, party):g} to "
        f"{target.defence:g}, and the attack is made {aim}."
    )
    text = f"Attack {world.label(hex_id)} with {listed(map(world.name, units))}"
    return Order(tuple(attacks.orders(world, hex_id, units)), why, text)


@answers(attacks.Muster, juniors=True)
def muster(case: Case, frame: attacks.Muster) -> Order | None:
    """Somebody has named the target already."""
    where = place(case.world, frame.target)
    for each in case.offers(PICK):
        if case.own([each.unit]) and postures.may_attack(case, each.unit):
            return order(each, f"Every unit at hand improves the odds at {where}.")
    why = f"The attack on {where} is ready."
    return (case.say("attack", why) or case.say("all", why)) if case.player.charge.senior else None


@answers(combat.Table)
def choose_table(case: Case, frame: combat.Table) -> Order | None:
    world = case.world
    battle = field.Battle(world, frame.target)
    target = Target(world, survey.of(world, battle.side), battle.side, frame.target)
    modifier = dice.rounded(strength.total(modifiers.on_the_roll(battle)))
    frailty, sign = (
        worth.frailty(world, battle.chief(battle.side)),
        1 - 2 * (battle.side != case.side),
    )

    def gain(action: Action) -> float:
        return sign * target.on_table(action.option, modifier, frailty, len(battle.attackers))

    best, where = max(case.offers("table"), key=gain), place(world, frame.target)
    return order(best, f"At these odds the {best.option} table serves better at {where}.")


@answers(losses.Losses)
def pay(case: Case, frame: losses.Losses) -> Order | None:
    def price(action: Action) -> float:
        details, is_reduced = case.world.kit[action.unit], action.verb != PICK
        paid = min(frame.halves, 2 if details.corps and not is_reduced else 1)
        dear = details.cost + 0.3 * details.strength + 2 * details.reorganisation
        return (dear - 2 * is_reduced) / paid

    return order(min(case.decision.actions.others, key=price), "It can best be spared.")


@answers(retreats.Retreat)
def drive_back(case: Case, frame: retreats.Retreat) -> Order | None:
    world, sites = case.world, worth.sites(case.world)
    unit = min(case.moves)

    def use(hex_id: str) -> float:
        return sites.get(hex_id, 0) + 2 * len(world.stack_at(hex_id, n.LAND))

    end = min(world.board.ids(case.moves[unit]), key=use)
    return case.move(unit, end, f"At {place(world, end)} it is least in the way of the advance.")


@answers(advance.Advance, juniors=True)
def follow_up(case: Case, frame: advance.Advance) -> Order | None:
    """A hex that one unit could not hold may be worth taking with two or three."""
    world, units, party = case.world, case.own(case.moves), list[str]()
    sketch, is_empty = Sketch(world, case.side), not world.stack_at(frame.target, n.LAND)

    def gain(unit: str) -> float:
        values = sketch.appraise(unit, [frame.target, world.hex[unit]])
        return values[frame.target] - 0.55 * values[world.hex[unit]]

    total = 1.0 * is_empty
    while units := [e for e in units if e not in party and sketch.fits(e, frame.target)]:
        party.append(max(units, key=gain))
        if (total := total + gain(party[-1])) > 0:
            why = "The defenders have gone from {}." if is_empty else "{} must be firmly held."
            why = wars.sentence(why.format(place(world, frame.target)))
            return case.move(party[0], frame.target, why)
        sketch.move(party[-1], frame.target)
    return None


@answers(reorganisation.Reorganise)
def rally(case: Case, frame: reorganisation.Reorganise) -> Order | None:
    """It ties a headquarters down for the turn, so it is kept for corps that face the enemy."""
    world = case.world
    near = survey.of(world, case.side).threatened
    offers = [
        each
        for each in case.offers(PICK)
        if world.kit[each.unit].corps and world.bit(each.unit) & near
    ]
    if not offers or sequence.ends_on(world) > 6:
        return None
    front = survey.of(world, case.side).front
    best = max(offers, key=lambda e: (bool(world.bit(e.unit) & front), world.kit[e.unit].strength))
    return order(best, f"It must be fit to fight again at {place(world, world.hex[best.unit])}.")
