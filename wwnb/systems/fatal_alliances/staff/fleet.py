"""Where the ships are sent: blockade, escort, raids, submarine patrols and the convoy routes."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from wwnb.engine.actions import MOVE, PICK, Action
from wwnb.engine.command import Order
from wwnb.engine.names import listed
from wwnb.systems.fatal_alliances import limits, nations, setup, weather
from wwnb.systems.fatal_alliances import names as n
from wwnb.systems.fatal_alliances.economy import accounts, treaties
from wwnb.systems.fatal_alliances.land import network
from wwnb.systems.fatal_alliances.sea import forces, harbours, sailing
from wwnb.systems.fatal_alliances.sea.state import SAILED
from wwnb.systems.fatal_alliances.staff import ferries
from wwnb.systems.fatal_alliances.staff.desk import Case, answers
from wwnb.systems.fatal_alliances.staff.waters import Errand, Waters
from wwnb.systems.fatal_alliances.world import World

_MOST_HUNTERS = 4
"""More in one area add little to the column of 13.5.6."""


class _Station(NamedTuple):
    gain: float
    guns: float
    hulls: int
    """Both are what must be added to the ships that are there."""
    why: str


def _station(waters: Waters, sea: str) -> _Station | None:
    world, ours, theirs = waters.world, waters.ours, waters.theirs
    afloat, moored = theirs.guns[sea], theirs.guns_in_port[sea]
    is_trading = treaties.in_force(world).get((n.AMERICA, n.GERMANY))
    if afloat and (ours.convoys[sea] or ours.guns_in_port[sea]) and ours.guns[sea] < 1.5 * afloat:
        gain = 1.5 + 0.4 * min(5, ours.convoys[sea])
        why = f"Enemy warships are at large in the {sea}."
        return _Station(gain, 1.5 * afloat - ours.guns[sea], 1, why)
    if (waters.power, sea) == (n.COMMONWEALTH, treaties.CHAIN[-1]) and is_trading:
        why = f"The fleet holds the {sea}, to keep up the blockade of Germany."
        is_kept = any(forces.section(world, e) > 0 for e in _squadron(world, waters.power, sea))
        return None if is_kept else _Station(4, 0.8 * moored, 2, why)
    if ours.convoys[sea] > 1 and (boats := min(_MOST_HUNTERS, theirs.boats[sea])) > ours.hulls[sea]:
        why = f"Submarines threaten the convoys in the {sea}."
        lacking = boats - ours.hulls[sea]
        return _Station(0.6 + 0.5 * lacking, 0.5 * moored - ours.guns[sea], lacking, why)
    prey = min(_MOST_HUNTERS, theirs.convoys[sea]) - ours.hulls[sea] - ours.boats[sea]
    if prey > 1:
        near = sum(theirs.guns[e] + theirs.guns_in_port[e] for e in world.atlas.borders[sea])
        guns = 1.3 * (afloat + moored) + 0.3 * near - ours.guns[sea]
        return _Station(0.4 * prey, guns, prey, f"Enemy convoys are exposed in the {sea}.")
    return None


def _squadron(world: World, power: str, sea: str) -> list[str]:
    ships = forces.of_kind(world, forces.afloat(world, sea), *n.COMBAT_SHIPS)
    return [ship for ship in ships if nations.commander(world, ship) == power]


def _by_port(world: World, ships: list[str], *kinds: str) -> list[list[str]]:
    groups: dict[tuple[str, str], list[str]] = {}
    for ship in forces.of_kind(world, ships, *kinds):
        groups.setdefault((world.hex[ship], world.kit[ship].power), []).append(ship)
    return [groups[key] for key in sorted(groups)]


def _sorties(waters: Waters, ships: list[str]) -> Iterator[Errand]:
    """Each station gets the squadron that can lie highest in it. A port sends one."""
    world, kits = waters.world, waters.world.kit
    seas = sorted({*waters.ours.convoys, *waters.theirs.convoys, *waters.theirs.guns} - {""})
    seas = list(dict.fromkeys([*seas, *({treaties.CHAIN[-1]} & world.atlas.seas.keys())]))
    stations = {sea: found for sea in seas if (found := _station(waters, sea))}
    groups = _by_port(world, ships, *n.COMBAT_SHIPS) if stations else []
    reach = {ship: waters.sections((ship,)) for group in groups for ship in group}
    for sea, station in sorted(stations.items(), key=lambda each: -each[1].gain):
        box, best = world.atlas.box[sea] & ~world.board.bit[world.atlas.sections[sea][0]], None
        for group in groups:
            able, force = [ship for ship in group if reach[ship] & box], list[str]()
            able.sort(key=lambda e: (-(reach[e] & box).bit_count(), -kits[e].strength))
            while able and (len(force) < station.hulls or _guns(world, force) < station.guns):
                force.append(able.pop(0))
            if force and _guns(world, force) >= station.guns:
                height = (reach[force[-1]] & box).bit_count()
                rank = min(len(force), station.hulls), height, -_guns(world, force)
                end = world.atlas.sections[sea][height]
                is_better = not best or rank > best[0]
                if is_better and waters.is_safe(tuple(force), end, _guns(world, force)):
                    best = rank, group, tuple(force), end
        if best and waters.sections(best[2]) & world.board.bit[best[3]]:
            groups.remove(best[1])
            yield Errand(station.gain * best[0][0] / station.hulls, best[2], best[3], station.why)


def _guns(world: World, ships: list[str]) -> int:
    return sum(world.kit[ship].strength for ship in ships)


def _patrols(waters: Waters, ships: list[str]) -> Iterator[Errand]:
    """A submarine must lie above section 0 to be still at sea when convoys are hunted (13.3)."""
    world, theirs, sent = waters.world, waters.theirs, Counter(waters.ours.boats)
    for boat in forces.of_kind(world, ships, n.SUBMARINE):
        reach, ways = waters.sections((boat,)), []
        for sea in sorted(theirs.convoys.keys() - {""}):
            height = (reach & world.atlas.box[sea]).bit_count() - 1
            if height > 0 and theirs.convoys[sea] > sent[sea]:
                gain = 0.9 + 0.1 * height - 0.1 * sent[sea] - 0.25 * (theirs.hulls[sea] > sent[sea])
                ways.append((gain, sea, world.atlas.sections[sea][height]))
        for gain, sea, end in sorted(ways, reverse=True):
            if waters.is_safe((boat,), end, limits.ANY):
                sent[sea] += 1
                yield Errand(gain, (boat,), end, f"Enemy convoys pass through the {sea}.")
                break


def gaps(world: World, power: str) -> Counter[str]:
    """The convoy points that each area lacks, of those that the power kept there at the outset.

    A power that kept none at sea, and has idle factories, tries the waters of its ports.
    """

    def at_the_outset() -> Counter[str]:
        own = (e for e in world.scenario.units if e.power == power and e.values["start"] == "map")
        return Counter(setup.station(world, e.id) for e in own if e.id in world.units)

    convoys = forces.of_kind(world, nations.commanded(world, power, n.SEA), n.CONVOY)
    wanted = Counter(world.atlas.keep(("trade routes", power), at_the_outset))
    del wanted[""]
    account = accounts.recorded(world, world.turn - 1, power)
    if not wanted and account and account.resources < account.factories:
        wanted = Counter({sea: 1 for e in convoys for sea in world.atlas.seas_at(world.hex[e])})
    return wanted - Counter(map(world.sea_of, convoys))


def _trade(waters: Waters, ships: list[str]) -> Iterator[Errand]:
    world, lacking = waters.world, gaps(waters.world, waters.power)
    for group in _by_port(world, ships, n.CONVOY) if lacking else ():
        for sea, count in lacking.most_common():
            force, end = tuple(group[:count]), world.atlas.sections[sea][0]
            if (
                force
                and waters.sections(force) & world.board.bit[end]
                and waters.is_safe(force, end)
            ):
                lacking[sea] -= len(force)
                why = f"The convoy route through the {sea} must be made good."
                yield Errand(0.9 * len(force), force, end, why)
                break


def errands(case: Case, power: str) -> list[Errand]:
    """The best first. They are drawn up once, and stand while only the power's own ships move."""
    world = case.world
    others = {e: at for e, at in world.hex.items() if world.side(e) != case.side}
    others |= {e: world.hex[e] for e in network.headquarters(world, power)}  # They open countries.
    found, where = case.scheme(
        ("errands", power), others, lambda: (_errands(case, power), dict(world.hex))
    )
    return [each for each in found if all(world.hex.get(e) == where[e] for e in each.ships)]


def _errands(case: Case, power: str) -> list[Errand]:
    world = case.world
    if not nations.is_active(world, power) or power == n.REDS:
        return []
    ports = world.atlas.ports & ~weather.closed_ports(world)
    ships = [
        ship
        for ship in case.forces(power, n.SEA)
        if world.bit(ship) & ports and ship not in world.down and ship not in world.tables[SAILED]
    ]
    if not ships:
        return []
    waters, neutral = Waters(world, power), harbours.neutral(world)
    found = [*_sorties(waters, ships), *_patrols(waters, ships), *_trade(waters, ships)]
    found += ferries.errands(case, power, (ship for ship in ships if not world.bit(ship) & neutral))
    return sorted(found, key=lambda each: -each.gain)


def gains(world: World, found: list[Errand]) -> list[float]:
    """Of each naval move, the best first. All submarines sail for one (11.3.1)."""
    boats = [each.gain for each in found if world.kit[each.ships[0]].kind == n.SUBMARINE]
    others = [each.gain for each in found if world.kit[each.ships[0]].kind != n.SUBMARINE]
    return sorted([*others, sum(boats)], reverse=True)


@answers(sailing.Orders, juniors=True)
def sail(case: Case, frame: sailing.Orders) -> Order | None:
    world = case.world
    found = [e for e in errands(case, frame.power) if all(ship in case.moves for ship in e.ships)]
    boats = [each for each in found if world.kit[each.ships[0]].kind == n.SUBMARINE]
    if boats and sum(each.gain for each in boats) >= found[0].gain:
        found = boats
    for _, ships, end, why in found:
        if not all(case.moves[ship] & world.board.bit[end] for ship in ships):
            continue
        if not ships[1:]:
            return case.move(ships[0], end, why)
        picks = (Action(PICK, ship) for ship in ships)
        actions = Action(PICK, hex=world.hex[ships[0]]), *picks, Action(MOVE, ships[0], end)
        names = listed(map(world.name, ships)) if len(ships) < 4 else f"{len(ships)} ships"
        text = f"Sail {names} from {world.label(world.hex[ships[0]])} to {world.label(end)}"
        return Order(actions, why, text)
    return None
