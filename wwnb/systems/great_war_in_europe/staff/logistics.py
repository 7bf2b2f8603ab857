"""Where the computer sends its new units, its trains and its headquarters."""

from collections.abc import Callable, Mapping

from wwnb.engine.actions import MOVE, Action
from wwnb.engine.command import Order, order
from wwnb.engine.operations.doctrine import FAR
from wwnb.engine.operations.situation import Situation
from wwnb.systems.great_war_in_europe import names as n
from wwnb.systems.great_war_in_europe import trenches
from wwnb.systems.great_war_in_europe.war import War

FAR_BEHIND = 5
"""Movement points from the line, beyond which a unit takes a train to it."""
IMBALANCE = 1.35
"""How much better off one front must be than another before it gives up troops."""
DENSEST = 3
"""The enemy divisions that can bear on one hex of a line."""
IN_THE_OPEN, DUG_IN = 1.25, 0.75
"""The west has the least ground to give, but in time the deepest trenches."""


class Fronts:
    """A side's fronts, and how hard pressed each is."""

    def __init__(self, war: War, side: str, situation: Callable[[str], Situation[War]]) -> None:
        self.war, self.side = war, side
        self.situations = {
            front: situation(war.board.hexes[hexes.bit_length() - 1].id)
            for front in war.atlas.fronts
            if (hexes := war.atlas.front[front])
        }

    def plenty(self, front: str) -> float:
        """Its divisions for each that the enemy and the length of its line call for."""
        situation = self.situations[front]
        if not situation.hostile:
            return FAR
        ours = self.war.board.ids(self.war.troops[self.side] & self.war.atlas.front[front])
        theirs = sum(force.attack for force in situation.enemy.values())
        length = situation.line(False).hexes.bit_count()
        wanted = min(theirs, DENSEST * length) + length / 2
        if front == n.WESTERN:
            wanted *= DUG_IN if trenches.level(self.war, n.FRANCE) > 1 else IN_THE_OPEN
        return (1 + sum(map(situation.defence, ours))) / (1 + wanted)

    def neediest(self, hexes: int) -> str:
        """Of the fronts that some hexes lie on."""
        return min((f for f in self.situations if hexes & self.war.atlas.front[f]), key=self.plenty)

    def is_needed(self, unit: str) -> bool:
        """Where it stands."""
        here, situation = self.war.hex[unit], self.situations[self.war.front(unit)]
        left = situation.defence(here) - situation.doctrine.force(self.war, unit).defence
        on_duty = here in situation.line(False).worth or here in situation.stakes
        return on_duty and (left < 0.1 or situation.risk(here, left) > 0.3)

    def can_spare(self, unit: str, needy: str) -> bool:
        front = self.war.front(unit)
        return self.plenty(front) > IMBALANCE * self.plenty(needy)


def post_for_headquarters(
    situation: Situation[War], unit: str, hexes: int, may_stay: bool = True
) -> str:
    """With troops of its own nation, beside the most of them that have no other headquarters."""
    war = situation.position
    board, power, here = war.board, war.kit[unit].power, war.hex.get(unit, "")
    step, way = situation.doctrine.links.step, situation.to_the_line
    others = war.staffs[power] & ~(board.bit[here] if here else 0)
    unserved = situation.ours & war.holding(power) & ~others & ~step(others)
    fresh = unit not in war.tables["depleted"]

    def worth(hex_id: str) -> float:
        bit, guard = board.bit[hex_id], situation.defence(hex_id)
        served = sum(
            situation.defence(each) * min(1, situation.threat.get(each, 0))
            for each in board.ids((bit | step(bit)) & unserved)
        )
        danger = situation.risk(hex_id, guard) if guard else bool(bit & situation.raidable)
        far = way.cost.get(hex_id, FAR) if way else 0
        return (
            min(served, 12) * (0.2 if fresh else 0.1)
            - 4 * danger
            - 0.05 * far
            + 0.1 * (hex_id == here)
        )

    choice = hexes & (step(situation.ours) | situation.ours) or hexes
    return max([here] * (may_stay and bool(here)) + board.ids(choice), key=worth)


def headquarters(situation: Situation[War], unit: str, hexes: int) -> Order | None:
    best = post_for_headquarters(situation, unit, hexes)
    if best == situation.position.hex[unit]:
        return None
    return order(Action(MOVE, unit, best), "To supply and support the front from a safe place.")


def first_of(war: War, moves: Mapping[str, int]) -> list[str]:
    """Headquarters first, since others may enter beside them, and then the strongest."""
    return sorted(moves, key=lambda u: (war.kit[u].kind != n.HEADQUARTERS, -war.values(u)[0], u))
