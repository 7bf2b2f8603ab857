"""Carrying troops over the sea to a front that wants them."""

from collections.abc import Iterable, Iterator

from wwnb.engine.actions import PICK
from wwnb.engine.command import Order, order
from wwnb.systems.fatal_alliances import access, nations, weather
from wwnb.systems.fatal_alliances import names as n
from wwnb.systems.fatal_alliances.battle import landings
from wwnb.systems.fatal_alliances.land import commitment, room
from wwnb.systems.fatal_alliances.sea import embarking, homeward, routes
from wwnb.systems.fatal_alliances.staff import postures
from wwnb.systems.fatal_alliances.staff.desk import Case, answers, place
from wwnb.systems.fatal_alliances.staff.fields import Field
from wwnb.systems.fatal_alliances.staff.operations import Planner
from wwnb.systems.fatal_alliances.staff.sketch import Sketch
from wwnb.systems.fatal_alliances.staff.waters import Errand, Waters
from wwnb.systems.fatal_alliances.world import World

HOLDS = (n.TRANSPORT, n.AMPHIBIOUS)
_FADE = 0.7
"""What a landing is worth from one sea area further off."""
_LEAST = 0.08
_CONTENT = 0.4
"""A unit that a front calls so strongly by land does not think of the sea."""


class Crossings:
    def __init__(self, sketch: Sketch) -> None:
        self.sketch, self.world = sketch, sketch.world
        self._waters: dict[str, Waters] = {}
        self._seas: dict[Field, dict[str, float]] = {}
        self._quays: dict[Field, Field] = {}

    def waters(self, power: str) -> Waters:
        if power not in self._waters:
            self._waters[power] = Waters(self.world, power)
        return self._waters[power]

    def spread(self, power: str, values: dict[str, float]) -> dict[str, float]:
        """To the areas from which these can be reached."""
        waters = self.waters(power)
        found = {sea: value for sea, value in values.items() if value and not waters.is_lost(sea)}
        queue = sorted(found, key=lambda sea: -found[sea])
        for sea in queue:
            for each in waters.beside(sea):
                if found[sea] * _FADE > found.get(each, 0.05) and not waters.is_lost(each):
                    found[each] = found[sea] * _FADE
                    queue.append(each)
        return found

    def beaches(self, unit: str) -> int:
        """Where it could be put ashore and fed."""
        world, nation = self.world, self.world.kit[unit].power
        fed = self.sketch.supplied(nation)[0] | world.atlas.ports
        return room.stops(world, unit, access.friendly(world, nation) & fed)

    def seas(self, unit: str) -> dict[str, float]:
        """What it would be worth to have a unit afloat in each area."""
        pull, world = self.sketch.call(unit, True), self.world
        if pull not in self._seas:
            beaches = self.beaches(unit)
            values = {sea: pull.best(beaches & e)[0] for sea, e in world.atlas.shore.items()}
            values = {sea: value for sea, value in values.items() if sea in world.atlas.seas}
            self._seas[pull] = self.spread(nations.commander(world, unit), values)
        return self._seas[pull]

    def longing(self, unit: str, seas: Iterable[str] = ()) -> float:
        """What a unit ashore would gain by sailing from these areas, or from the best."""
        world, sketch, details = self.world, self.sketch, self.world.kit[unit]
        if details.kind in (n.PARTISAN, n.TERRITORIAL) or details.power not in n.MAJORS:
            return 0.0
        if world.bit(unit) & sketch.survey.front & sketch.survey.threatened:
            return 0.0
        if sketch.call(unit).at(world.hex[unit]) > _CONTENT:
            return 0.0
        afloat = self.seas(unit)
        best = max((afloat.get(sea, 0) for sea in seas or afloat), default=0)
        here = max(1.5 * sketch.staying(unit), 2.5 * sketch.call(unit, True).at(world.hex[unit]))
        gain = (best - here) * (0.5 + 0.1 * details.strength + 0.4 * details.reorganisation)
        return gain if gain > _LEAST else 0.0

    def quays(self, unit: str) -> Field:
        """The pull of the ports from which it could best sail."""
        world, atlas, pull = self.world, self.world.atlas, self.sketch.call(unit, True)
        if pull not in self._quays:
            afloat, nation = self.seas(unit), world.kit[unit].power
            ours = access.friendly(world, nation) & ~weather.closed_ports(world)
            ours &= ~commitment.closed(world, unit)
            values = {
                port: max((afloat.get(sea, 0) for sea in atlas.seas_at(port)), default=0)
                for port in world.board.ids(room.stops(world, unit, atlas.ports & ours))
            }
            self._quays[pull] = Field(world.atlas, self.sketch.survey.links, values, ours, 0.93)
        return self._quays[pull]

    def waiting(self, case: Case, power: str) -> dict[str, float]:
        """A power's units that wait in port for a ship, with what each would gain."""
        world = self.world
        ports = world.atlas.ports & ~weather.closed_ports(world)
        units = [e for e in case.forces(power) if world.bit(e) & ports and e not in world.aboard]
        units = [unit for unit in units if not postures.posture(case, unit)]
        gains = {e: self.longing(e, world.atlas.seas_at(world.hex[e])) for e in units}
        return {unit: gain for unit, gain in gains.items() if gain}

    def fetching(self, power: str, waiting: dict[str, float]) -> dict[str, float]:
        """What it would be worth to have an empty transport in each area."""
        values: dict[str, float] = {}
        for unit, gain in waiting.items():
            for sea in self.world.atlas.seas_at(self.world.hex[unit]):
                values[sea] = max(values.get(sea, 0), gain)
        return self.spread(power, values)


def _transports(world: World, power: str) -> list[str]:
    return [e for e in nations.commanded(world, power, n.SEA) if world.kit[e].kind in HOLDS]


def to_the_quays(planner: Planner) -> None:
    """Units that no front can be marched to make for a port."""
    world, sketch = planner.world, planner.sketch
    if not _transports(world, planner.power):
        return
    crossings, moves = Crossings(sketch), []
    for unit in planner.reach:
        if not world.bit(unit) & world.atlas.ports and crossings.longing(unit):
            moves.append((unit, crossings.quays(unit), planner.reach[unit]))
    for unit, pull, reach in moves:
        open_ = world.board.mask(e for e in world.board.ids(reach) if sketch.fits(unit, e))
        value, hexes = pull.best(open_ & world.atlas.ports)
        value, hexes = (value, hexes) if hexes else pull.best(open_)
        if (
            planner.left
            and hexes
            and (hexes & world.atlas.ports or value > pull.at(world.hex[unit]))
        ):
            end = world.board.ids(hexes)[0]
            why = f"It makes for {place(world, pull.source(end))}, to take ship."
            planner.send(unit, end, 0.3, why)


def errands(case: Case, power: str, ships: Iterable[str]) -> Iterator[Errand]:
    """For transports in port. One that is still at sea when the turn ends sails on to a port."""
    world, atlas = case.world, case.world.atlas
    if not (ships := [each for each in ships if world.kit[each].kind in HOLDS]):
        return
    crossings = Crossings(Sketch(world, case.side))
    waters, waiting = crossings.waters(power), crossings.waiting(case, power)
    waiting = {unit: gain for unit, gain in waiting.items() if unit not in world.down}
    ships.sort(key=lambda ship: not any(world.hex[e] == world.hex[ship] for e in waiting))
    for ship in ships if waiting else ():
        reach, port = waters.sections((ship,)), world.hex[ship]
        seas = [sea for sea, box in atlas.box.items() if box & reach]
        ways: list[tuple[float, str, str]] = []
        near = crossings.spread(power, dict.fromkeys(atlas.seas_at(port), 1.0))
        for unit in (each for each in waiting if embarking.can_carry(world, ship, each)):
            afloat, shores = crossings.seas(unit), atlas.seas_at(world.hex[unit])
            scale = waiting[unit] / max(afloat.get(sea, 0) for sea in shores)
            is_here = world.hex[unit] == port
            usable = seas if is_here else [sea for sea in shores if sea in seas]
            for sea in usable:  # A long voyage keeps the ship from its next load.
                gain = scale * afloat.get(sea, 0) * (near.get(sea, 0) ** 0.5 if is_here else 1)
                ways.append((gain, unit, atlas.sections[sea][0]))
            if is_here and waiting[unit] == max(
                waiting[e] for e in waiting if world.hex[e] == port
            ):
                docks = waters.reach((ship,)) & atlas.ports & crossings.beaches(unit)
                value, hexes = crossings.sketch.call(unit, True).best(docks)
                for end in world.board.ids(hexes)[:1]:
                    share = max(near.get(sea, 0) for sea in atlas.seas_at(end)) ** 0.5
                    ways.append((1.1 * scale * value * share, unit, end))
        if not ways:
            fetching = crossings.fetching(power, waiting)
            now = max(fetching.get(sea, 0) for sea in atlas.seas_at(port) or ("",))
            nearer = (sea for sea in seas if fetching.get(sea, 0) > now)
            ways = [(0.4 * fetching[sea], "", atlas.sections[sea][0]) for sea in nearer]
        safe = (each for each in sorted(ways, reverse=True)[:6] if waters.is_safe((ship,), each[2]))
        gain, unit, end = next(safe, (0, "", ""))
        if gain > _LEAST:
            waiting.pop(unit, None)
            why = f"{world.name(unit)} is wanted overseas." if unit else "Troops wait for a ship."
            yield Errand(0.5 + 1.5 * gain, (ship,), end, why)


@answers(embarking.Embark, juniors=True)
def embark(case: Case, frame: embarking.Embark) -> Order | None:
    world = case.world
    if not any(world.kit[ship].kind in HOLDS for ship in frame.ships):
        return None
    offers = case.offers(PICK)
    if not case.offers("end"):
        return order(max(offers, key=lambda e: world.kit[e.unit].kind in HOLDS), "It has room.")
    offers = [e for e in offers if world.kit[e.unit].domain == n.LAND and case.own([e.unit])]
    if not offers:
        return None
    crossings = Crossings(Sketch(world, case.side))
    seas = [frame.at] if frame.at in world.atlas.seas else world.atlas.seas_at(frame.at)
    gains = {each: crossings.longing(each.unit, seas) for each in offers}
    if not any(gains.values()):
        return None
    return order(max(gains, key=gains.__getitem__), "It is of more use overseas than here.")


@answers(landings.Debark, juniors=True)
def debark(case: Case, frame: landings.Debark) -> Order | None:
    """It stays aboard if the transport can bring it to a better front when the turn ends."""
    world, crossings = case.world, Crossings(Sketch(case.world, case.side))
    for unit in sorted(case.own(case.moves), key=lambda each: -world.kit[each].reorganisation):
        pull, hexes = crossings.sketch.call(unit), case.moves[unit] & crossings.beaches(unit)
        value, best = pull.best(hexes)
        docked, ports = pull.best(hexes & world.atlas.ports)
        if best and value >= 0.9 * crossings.seas(unit).get(world.sea_of(unit), 0):
            end = world.board.ids(ports if docked > 0.7 * value else best)[0]
            return case.move(unit, end, f"It is wanted at {place(world, pull.source(end))}.")
    return None


@answers(homeward.Homeward)
def berth(case: Case, frame: homeward.Homeward) -> Order | None:
    """A laden transport makes for the front, and an empty one for the troops that wait."""
    world, atlas = case.world, case.world.atlas
    ship = next((each for each in sorted(case.moves) if world.kit[each].kind in HOLDS), "")
    if not ship or frame.force or not (power := nations.commander(world, ship)):
        return None
    crossings = Crossings(Sketch(world, case.side))
    ours = case.moves[ship] & access.friendly(world, world.kit[ship].power)
    cargo = [unit for unit in world.cargo(ship) if world.kit[unit].domain == n.LAND]
    if cargo:
        pull, seas = crossings.sketch.call(cargo[0]), crossings.seas(cargo[0])
        values = {port: pull.at(port) for port in world.board.ids(ours)}
    else:
        waiting, values = crossings.waiting(case, power), dict.fromkeys(world.board.ids(ours), 0.0)
        seas = crossings.fetching(power, waiting)
        for unit, gain in waiting.items():
            if (port := world.hex[unit]) in values:
                moored = sum(world.kit[each].kind in HOLDS for each in world.at[port])
                values[port] = max(values[port], gain / (1 + moored))
    for port in values:
        onward = max((seas.get(sea, 0) for sea in atlas.seas_at(port)), default=0)
        is_major = bool(world.board.bit[port] & atlas.major_ports)
        values[port] = max(values[port], onward * (0.4 + 0.02 * is_major))
    passage = routes.setting_out(world, power, [ship], frame.mode)
    for port in sorted(values, key=lambda each: -values[each])[:4]:
        way = routes.way_to(world, passage, port)
        if values[port] and way and not way.mines:
            why = "It brings troops nearer to the front." if cargo else "Troops wait for a ship."
            return case.move(ship, port, why)
    return None
