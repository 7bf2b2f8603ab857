"""Who plays what: the computer's seats at a game, from what a user types."""

import dataclasses
import numbers
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

from wwnb.engine.actions import Action, Decision
from wwnb.engine.armies import Commands
from wwnb.engine.command import Charge, Order, Player
from wwnb.engine.errors import BadFile, Error, UnknownName
from wwnb.engine.frames import Choice
from wwnb.engine.names import choose, fold, listed, unknown
from wwnb.engine.plans import COMPUTER, HUMAN, MARCHING, PASSIVE, RANDOM, RESERVED
from wwnb.engine.session import Session
from wwnb.engine.yardsticks import Gambler, Idler, Marcher

YARDSTICKS: dict[str, type[Player[Any]]] = {RANDOM: Gambler, PASSIVE: Idler, MARCHING: Marcher}

Army = frozenset[tuple[str, str]]


class Seats:
    """`players` gives a player to sides, powers or armies, and `default` plays all the rest.

    A power stands for its side, unless the rules let each power decide for itself.
    """

    def __init__(
        self, session: Session, players: Mapping[str, str], seed: int, default: str = HUMAN
    ) -> None:
        if not isinstance(players, Mapping):
            example = {session.system.scenario.sides[0]: COMPUTER}
            raise Error(f"players should say who plays what, as {example}, not {players!r}.")
        self._session, self._seed, self._default = session, seed, default
        self.seniors: dict[str, str] = {}
        self.juniors: dict[Army, str] = {}
        self._seated: dict[tuple[str, Charge], Player[Any]] = {}
        self._system = session.system
        for who, name in players.items():
            found, player = command(session, who), known_player(session, name)
            seats: dict[Any, str] = self.seniors if isinstance(found, str) else self.juniors
            if seats.setdefault(found, player) != player:
                raise Error(f"{who} is given to both {seats[found]!r} and {player!r}. Choose one.")

    def order(self) -> Order | None:
        """What the computer would play now. None if a person must decide, or the game is over."""
        session = self._session
        decision = session.decision
        if decision is None or not isinstance(session.position.stack[-1], Choice):
            return None
        for name, charge in self.in_turn(decision):
            if name == HUMAN:
                return None
            if found := self.player(name, charge).choose(session.position, decision):
                return found
        return None

    def in_turn(self, decision: Decision) -> Iterator[tuple[str, Charge]]:
        """Armies act before their commander-in-chief, and the computer's before a person's."""
        side, seniors, powers = decision.side, self.seniors, self._session.position.powers
        juniors = {a: name for a, name in self.juniors.items() if powers[min(a)[0]] == side}
        for army, name in juniors.items():
            if name != HUMAN:
                yield name, Charge(side, army, senior=False)
        senior = seniors.get(decision.power) or seniors.get(side, self._default)
        yield senior, Charge(side, frozenset().union(*juniors))

    def forget(self) -> None:
        """Seat the players afresh, with no scheme in mind."""
        self._seated = {}

    def player(self, name: str, charge: Charge) -> Player[Any]:
        system = self._session.system
        if system is not self._system:  # The map or the rules were edited.
            self._system, self._seated = system, {}
        if (name, charge) not in self._seated:
            staff, seed = system.staff, self._seed
            self._seated[name, charge] = (
                YARDSTICKS[name](staff, charge, seed)
                if name in YARDSTICKS
                else staff.commander(charge, seed, "" if name == COMPUTER else name)
            )
        return self._seated[name, charge]


def play_order(session: Session, order: Order) -> None:
    """As one step, with its reason in the log unless the choice is a secret."""
    why = "" if order.why and is_secret(session, order) else order.why
    session.play(_before_typing(session, order), order.text, why)


def _before_typing(session: Session, order: Order) -> tuple[Action, ...]:
    """Where dice are typed in, an order stops at the first that is needed."""
    if len(order.actions) > 1 and session.position.tables["dice"].get("typed"):
        trial = session.copy()
        for count, action in enumerate(order.actions, 1):
            trial.play((action,))
            if trial.decision and not isinstance(trial.position.stack[-1], Choice):
                return order.actions[:count]
    return order.actions


def seed_of(session: Session) -> int:
    """For the players of a game. Nothing can be told from it about the dice."""
    seed = session.position.tables["dice"].get("seed", 0)
    return zlib.crc32(f"players {seed}".encode())


def spelt_out(session: Session, players: Mapping[str, str] | str) -> Mapping[str, str]:
    """The name of one player stands for that player on both sides."""
    if isinstance(players, str):
        return dict.fromkeys(session.system.scenario.sides, players)
    return players


def suggestion(session: Session, plan: str | None = None) -> Order:
    decision = session.decision
    if decision is None:
        raise Error("The game is over, so there is nothing to suggest.")
    name = known_player(session, COMPUTER if plan is None else plan)
    found = Seats(session, {}, seed_of(session), name).order()
    if found is None:
        raise Error(f"There is nothing to suggest. {decision.side} to decide: {decision.prompt}")
    return worded(found, decision)


def worded(order: Order, decision: Decision) -> Order:
    """A player need not put its actions in words, unless somebody is to read them first."""
    first, *rest = order.actions
    return dataclasses.replace(order, actions=(decision.actions.find(first) or first, *rest))


def autoplay(session: Session, players: Mapping[str, str] | str, turns: int | None) -> None:
    if turns is not None and (not isinstance(turns, numbers.Integral) or turns < 1):
        raise Error(f"turns should be a whole number, 1 or more, not {turns!r}.")
    seats = Seats(session, spelt_out(session, players), seed_of(session))
    first = session.position.turn
    while (turns is None or session.position.turn < first + turns) and (found := seats.order()):
        play_order(session, found)


def is_secret(session: Session, order: Order) -> bool:
    decision, system = session.decision, session.system
    if not (decision and system.secrets):
        return False
    legal = decision.actions.find(order.actions[0])
    return bool(legal and legal.logged) or session.display.is_secret(decision)


def known_player(session: Session, name: object) -> str:
    plans = session.system.scenario.plans
    if fold(str(name)) not in RESERVED and plans.faults:
        raise BadFile("\n".join(plans.faults))
    return choose("player or plan", name, [*RESERVED, *plans.names])


def command(session: Session, name: object) -> str | Army:
    """A side, a power that decides for itself, or an army or corps."""
    position, typed = session.position, fold(str(name))
    scenario = position.scenario
    for each in (*scenario.sides, *session.system.manner.players):
        if fold(each) == typed:
            return each
    for power, side in position.powers.items():
        if fold(power) == typed:
            return side
    members = formations(session)
    found = [full for full in members if fold(full) == typed] or [
        full for full, pairs in members.items() if typed in {fold(own) for _, own in pairs}
    ]
    if len(found) > 1:
        raise UnknownName(
            f"{name!r} could mean {listed(map(repr, sorted(found)), 'or')}. Say which."
        )
    if not found:
        raise unknown("side, power or army", name, [*scenario.sides, *position.powers, *members])
    return members[found[0]]


def formations(session: Session) -> dict[str, Army]:
    """Every army and corps, by its full name."""
    commands = Commands(session.position.scenario)
    members: dict[str, set[tuple[str, str]]] = {}
    for unit in session.position.roster:
        for full, own in commands.above(unit).items():
            members.setdefault(full, set()).add((unit.power, own))
    return {full: frozenset(pairs) for full, pairs in members.items()}
