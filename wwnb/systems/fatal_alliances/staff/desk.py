"""A decision as it lies before the commander, and who on its staff answers each kind."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from wwnb.engine.actions import MOVE, Action, Decision
from wwnb.engine.command import Charge, Order, Player, order
from wwnb.engine.frames import Frame
from wwnb.systems.fatal_alliances import names as n
from wwnb.systems.fatal_alliances import nations
from wwnb.systems.fatal_alliances.politics import wars
from wwnb.systems.fatal_alliances.world import World

F = TypeVar("F", bound=Frame[Any])
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Case:
    world: World
    decision: Decision
    player: Player[World]
    schemes: dict[Hashable, tuple[object, Any]]
    """What the commander has worked out, each with the circumstances in which it holds."""

    def as_whole_side(self) -> "Case":
        """For a choice that binds the juniors' units too."""
        player = self.player
        if not player.charge.armies:
            return self
        chief = player.staff.commander(Charge(self.side), 0, player.plan)
        return Case(self.world, self.decision, chief, {})

    @property
    def side(self) -> str:
        return self.player.side

    @property
    def moves(self) -> dict[str, int]:
        return self.decision.actions.moves

    @property
    def who(self) -> str:
        """The power that decides, at the start of a sentence."""
        return wars.sentence(wars.titled(self.decision.power))

    def offers(self, verb: str) -> list[Action]:
        return [each for each in self.decision.actions.others if each.verb == verb]

    def say(self, verb: str, why: str, option: str = "") -> Order | None:
        """The first action with this verb whose option begins so, if there is one."""
        found = (each for each in self.offers(verb) if each.option.startswith(option))
        return next((order(each, why) for each in found), None)

    def move(self, unit: str, hex_id: str, why: str) -> Order:
        return order(Action(MOVE, unit, hex_id), why)

    def own(self, units: Iterable[str]) -> list[str]:
        """Without Japan's, when Germany's player moves them against its own colonies (15.3.1)."""
        world = self.world
        return self.player.own(world, sorted(e for e in units if world.side(e) == self.side))

    def forces(self, power: str, domain: str = n.LAND) -> list[str]:
        """Those of a power's units on the map that this player commands."""
        return self.own(nations.commanded(self.world, power, domain))

    def scheme(self, name: Hashable, circumstances: object, work_out: Callable[[], T]) -> T:
        """It lasts for an impulse at most, and only while the circumstances are equal."""
        world = self.world
        now = world.turn, world.count("track", "impulse"), circumstances
        if name not in self.schemes or self.schemes[name][0] != now:
            self.schemes[name] = now, work_out()
        found: T = self.schemes[name][1]
        return found


Answer = Callable[[Case, F], Order | None]
"""None leaves the decision to a senior, or to the routine."""
ANSWERS: dict[str, Answer[Any]] = {}
"""By the name of the frame that asks."""
FOR_JUNIORS: set[str] = set()
"""The frames in which the commander of one army has a say."""


def answers(
    *frames: type[Frame[Any]], juniors: bool = False
) -> Callable[[Answer[Any]], Answer[Any]]:
    def register(answer: Answer[Any]) -> Answer[Any]:
        ANSWERS.update({each.name: answer for each in frames})
        FOR_JUNIORS.update(each.name for each in frames if juniors)
        return answer

    return register


def place(world: World, hex_id: str) -> str:
    """A hex by the name of its town, or of the nearest. It reads well after "at" and "from"."""
    board = world.board
    if board[hex_id].place:
        return board[hex_id].place
    for ring in world.atlas.around.rings(board.bit[hex_id], limit=3):
        if towns := [board[each].place for each in board.ids(ring) if board[each].place]:
            return f"a point near {towns[0]}"
    return board.label(hex_id)
