"""The forces with which a campaign opens (22.1, 22.2)."""

from typing import Any

from wwnb.engine import places
from wwnb.engine.actions import Action, Decision
from wwnb.engine.errors import BadFile
from wwnb.engine.frames import Choice, Frame, frame
from wwnb.systems.fatal_alliances import deployment, nations, pools
from wwnb.systems.fatal_alliances import names as n
from wwnb.systems.fatal_alliances.economy import divisions
from wwnb.systems.fatal_alliances.sea import sailing
from wwnb.systems.fatal_alliances.world import World

_BOXES = {"reserve": n.RESERVE, "construction": n.CONSTRUCTION, "repair": n.REPAIR}


def muster(world: World) -> None:
    """Send each counter where its column `start` says."""
    standing = []
    for unit in world.roster:
        details = world.kit[unit.id]
        start, _, turn = str(unit.values["start"]).partition(" ")
        if start == "map":
            standing.append(unit.id)
        elif start in _BOXES:
            pools.store(world, unit.id, _BOXES[start])
        elif turn:
            pools.schedule(world, unit.id, int(turn) - 1, launching=start == "launch")
        elif start == "gone":
            pools.remove(world, unit.id)
        elif start == "pool" and details.year <= world.year and _may_build(world, unit.id):
            pools.store(world, unit.id, n.POOL)
    order = (n.WORKS, n.LAND, n.SEA, n.AIR)
    for name in sorted(standing, key=lambda each: order.index(world.kit[each].domain)):
        if not (_to_sea(world, name) or deployment.settle(world, name)):
            raise BadFile(f"In the table of units: there is no room to set up {world.name(name)}.")
    for name in standing:
        if "entrenched" in world.kit[name].roles:
            world.set("trench", name, True)


def _may_build(world: World, unit: str) -> bool:
    """A neutral has no militia (4.1.2), and one that has joined no side has no force pool."""
    details = world.kit[unit]
    if details.kind == n.MILITIA:
        return nations.is_active(world, details.power)
    return bool(nations.side_of(world, details.power))


def station(world: World, unit: str) -> str:
    """The sea area in which a convoy point begins, if that is its place."""
    details, atlas = world.units[unit], world.atlas
    if details.kind != n.CONVOY or not details.point:
        return ""
    sea = details.place if details.place in atlas.seas else ""
    if not sea and not atlas.place(details.place):
        nearest = world.board[places.nearest(world.board, atlas.all, details.point)]
        sea = nearest.coast if nearest.terrain == "sea" else ""
    return sea if sea in atlas.sections else ""


def _to_sea(world: World, unit: str) -> bool:
    if sea := station(world, unit):
        pools.put(world, unit, world.atlas.sections[sea][0])
    return bool(sea)


@frame("fa.set-up")
class SetUp(Choice[World]):
    def ask(self, world: World) -> Decision:
        offers = [
            Action("end", text="Begin with the historical deployment"),
            Action("deploy", text="Let each power change its own set-up"),
        ]
        prompt = "The forces stand where they really did."
        return world.decision(world.initiative, prompt, "22.2", offers)

    def answer(self, world: World, action: Action) -> None:
        steps: list[Frame[Any]] = []
        for power in nations.in_play(world) if action.verb == "deploy" else ():
            units = [u for d in (n.LAND, n.AIR, n.SEA) for u in nations.commanded(world, power, d)]
            ashore = tuple(unit for unit in units if not world.sea_of(unit))
            steps += [deployment.Deploy(power, ashore), divisions.BreakDown(power, anywhere=True)]
            steps.append(sailing.Deploy(power))
        world.push(*steps)
