"""Who is strong in each sea area, and the sailings that a power might order."""

from collections import Counter
from typing import NamedTuple

from wwnb.systems.fatal_alliances import names as n
from wwnb.systems.fatal_alliances import nations
from wwnb.systems.fatal_alliances.sea import lanes, routes
from wwnb.systems.fatal_alliances.sea.state import SORTIE
from wwnb.systems.fatal_alliances.world import POLITICS, World


class Errand(NamedTuple):
    gain: float
    ships: tuple[str, ...]
    """Of one nation, in one port."""
    hex: str
    why: str


class Presence:
    """Some nations' ships, by sea area."""

    def __init__(self, world: World, flags: list[str] | tuple[str, ...]) -> None:
        self.guns, self.hulls, self.boats, self.convoys = (Counter[str]() for _ in range(4))
        self.guns_in_port = Counter[str]()
        for ship in (each for nation in flags for each in world.deployed(nation, n.SEA)):
            details, sea = world.kit[ship], world.sea_of(ship)
            if details.kind == n.CONVOY:
                self.convoys[sea] += 1
            elif sea and details.kind == n.SUBMARINE:
                self.boats[sea] += 1
            elif sea and details.kind in n.COMBAT_SHIPS:
                self.guns[sea] += details.strength
                self.hulls[sea] += 1
            elif not sea:
                for each in world.atlas.seas_at(world.hex[ship]):
                    self.guns_in_port[each] += details.strength * (details.kind in n.COMBAT_SHIPS)


class Waters:
    def __init__(self, world: World, power: str) -> None:
        self.world, self.power = world, power
        friends = nations.on_side(world, world.powers[power])
        self.ours = Presence(world, [e for e in friends if nations.is_active(world, e)])
        self.theirs = Presence(world, nations.foes(world, power))

    def is_lost(self, sea: str) -> bool:
        return self.theirs.guns[sea] > self.ours.guns[sea]

    def beside(self, sea: str) -> list[str]:
        """The areas that can be entered from it without running mines."""
        world, power = self.world, self.power

        def work_out() -> list[str]:
            open_ = (e for e in world.atlas.borders[sea] if lanes.passable(world, power, sea, e))
            return [each for each in open_ if not lanes.mined(world, power, sea, each)]

        return world.cached(("seas beside", power, sea), (POLITICS, "holder"), work_out)

    def reach(self, ships: tuple[str, ...]) -> int:
        return routes.destinations(
            self.world, routes.setting_out(self.world, self.power, ships, SORTIE)
        )

    def sections(self, ships: tuple[str, ...]) -> int:
        """Quicker than `reach`, where no port is wanted."""
        passage = routes.setting_out(self.world, self.power, ships, SORTIE)
        return routes.reach(self.world, passage)[0]

    def is_safe(self, ships: tuple[str, ...], hex_id: str, guns: float = 0) -> bool:
        """Whether the way there is free of mines, and of fleets that outgun the force and ours."""
        passage = routes.setting_out(self.world, self.power, ships, SORTIE)
        if not (way := routes.way_to(self.world, passage, hex_id)) or way.mines:
            return False
        return all(self.theirs.guns[each] <= self.ours.guns[each] + guns for each in way.nodes)
