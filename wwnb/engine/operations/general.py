"""The general: his marches, attacks and advances. A system's own general adds all else."""

from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial
from typing import Generic

from wwnb.engine.actions import MOVE, Action, Decision
from wwnb.engine.command import Charge, Order, Player, Staff, order
from wwnb.engine.frames import P
from wwnb.engine.operations import aims
from wwnb.engine.operations.aims import Aim
from wwnb.engine.operations.assaults import WORTH_WHILE, Assault, Assaults
from wwnb.engine.operations.doctrine import Doctrine
from wwnb.engine.operations.posting import Posting
from wwnb.engine.operations.situation import Situation


class _Agenda(Generic[P]):
    """The units still to be looked at in one phase, and the hexes promised to attacks."""

    def __init__(self, phase: Hashable, units: Iterable[str], posts: dict[str, Assault]) -> None:
        self.phase, self.units, self.posts = phase, deque(units), posts


class General(Player[P]):
    def __init__(
        self, staff: Staff[P], doctrine: Doctrine[P], charge: Charge, seed: int, plan: str
    ) -> None:
        super().__init__(staff, charge, seed, plan)
        self.doctrine = doctrine
        self._situations: dict[int, tuple[Hashable, Situation[P]]] = {}
        self._aims: dict[int, tuple[Hashable, dict[str, Aim]]] = {}
        self._agenda: _Agenda[P] = _Agenda(None, (), {})
        self._targets: tuple[Hashable, deque[str]] = None, deque()

    def choose(self, position: P, decision: Decision, /) -> Order | None:
        found = self.decide(position, decision)
        if found or not self.charge.senior:
            return found
        if (action := self.staff.idle(position, decision)).verb == MOVE:
            return self.place(position, decision.actions.moves, anyone=True)
        return order(action, "Nothing more is worth doing here.")

    @abstractmethod
    def decide(self, position: P, decision: Decision, /) -> Order | None:
        """None to pass, or to leave the choice to the senior."""

    @abstractmethod
    def phase(self, position: P, /) -> Hashable:
        """It changes whenever the enemy may have acted, or other units may move."""

    def serve(self, position: P, unit: str, hexes: int, /) -> Order | None:
        """The march, if any, of a unit that only serves the others."""
        return None

    def shortcut(self, posting: Posting[P], march: str, /) -> Order | None:
        """Something better than marching to a hex, such as a train."""
        return None

    # What he knows

    def situation(self, position: P, hex_id: str) -> Situation[P]:
        front = self.doctrine.front(hex_id)
        key = position, self.phase(position), self.doctrine.hostile(position, self.side) & front
        if front not in self._situations or self._situations[front][0] != key:
            self._situations[front] = key, Situation(self.doctrine, position, self.side, front)
        return self._situations[front][1]

    def troops(self, position: P, hexes: int) -> list[str]:
        """His own units there that can fight and march."""
        doctrine = self.doctrine
        units = self.own(position, position.units_in(hexes & position.occupied(self.side)))
        return [
            u for u in units if doctrine.force(position, u).defence and doctrine.pace(position, u)
        ]

    def aim(self, situation: Situation[P], unit: str) -> Aim:
        position = situation.position
        if directive := self.directive(position, unit):
            return aims.planned(situation, unit, directive)
        key = position, self.phase(position)
        if self._aims.get(situation.land, (None,))[0] != key:
            units = self.troops(position, situation.land)
            free = [each for each in units if not self.directive(position, each)]
            self._aims[situation.land] = key, aims.shared_out(situation, free)
        return self._aims[situation.land][1].get(unit) or Aim(aims.TO_WIN, situation.to_the_line)

    def posting(self, position: P, unit: str, hex_id: str = "") -> Posting[P]:
        """On the front of a hex: by default the unit's own."""
        situation = self.situation(position, hex_id or position.hex[unit])
        return Posting(situation, unit, self.aim(situation, unit))

    def is_halted(self, position: P, unit: str) -> bool:
        directive = self.directive(position, unit)
        return bool(directive and not aims.TEMPERS[directive.posture].haste)

    # Marching

    def march(self, position: P, moves: Mapping[str, int]) -> Order | None:
        """The next move of a movement phase."""
        if self._agenda.phase != (phase := (position, self.phase(position))):
            self._agenda = self._draw_up(position, phase, moves)
        agenda = self._agenda
        while agenda.units:
            unit = agenda.units[0]
            if unit in moves and not self.doctrine.has_moved(position, unit):
                if found := self._march(position, unit, moves[unit], agenda.posts.get(unit)):
                    return found
            agenda.units.popleft()
        return None

    def _draw_up(self, position: P, phase: Hashable, moves: Mapping[str, int]) -> _Agenda[P]:
        """The attackers go first, then the others from front to rear, twice, and then the staffs."""
        doctrine, board = self.doctrine, position.board
        units = [u for u in self.own(position, moves) if u in position.hex]
        units = [unit for unit in units if not self.is_halted(position, unit)]
        fronts = {doctrine.front(position.hex[unit]): position.hex[unit] for unit in units}
        posts: dict[str, Assault] = {}
        threat: dict[str, float] = {}
        for front, hex_id in fronts.items():
            situation = self.situation(position, hex_id)
            threat |= situation.threat
            near = doctrine.links.fill(situation.hostile, limit=doctrine.raid + 1) & front
            able = (u for u in self.troops(position, near) if doctrine.may_attack(position, u))
            for assault in self._assaults(situation, able).planned(moves):
                posts |= dict.fromkeys(assault.posts, assault)
        troops = set(self.troops(position, board.mask(position.hex[unit] for unit in units)))
        others = [unit for unit in units if unit in troops and unit not in posts]
        others.sort(key=lambda unit: -threat.get(position.hex[unit], 0))
        again = [unit for unit in others if position.hex[unit] in threat]
        staffs = [unit for unit in units if unit not in troops]
        return _Agenda(phase, [*posts, *others, *again, *staffs], posts)

    def _march(self, position: P, unit: str, hexes: int, assault: Assault | None) -> Order | None:
        if not self.doctrine.force(position, unit).defence:
            return self.serve(position, unit, hexes)
        if assault and (post := assault.posts[unit]) == position.hex[unit]:
            return None
        if assault and position.board.bit[post] & hexes:
            why = f"To gather for an attack {self.doctrine.whereabouts(assault.target)}."
            return order(Action(MOVE, unit, post), why)
        posting = self.posting(position, unit)
        best = posting.best(hexes)
        if found := self.shortcut(posting, best):
            return found
        return (
            None if best == posting.here else order(Action(MOVE, unit, best), posting.reason(best))
        )

    def place(
        self, position: P, moves: Mapping[str, int], why: str = "", anyone: bool = False
    ) -> Order | None:
        """The best hex for the first unit that must be put somewhere, as in a retreat."""
        for unit in moves if anyone else self.own(position, moves):
            first = position.board.ids(moves[unit])[0]
            posting = self.posting(position, unit, first)
            best = posting.best(moves[unit] & self.doctrine.front(first), may_stay=False)
            return order(Action(MOVE, unit, best), why or "It is the best of the hexes open to it.")
        return None

    def advance(self, position: P, moves: Mapping[str, int]) -> Order | None:
        """The next unit that is better off in the ground that an attack has won."""
        for unit in self.own(position, moves):
            posting = self.posting(position, unit)
            if (best := posting.best(moves[unit])) != posting.here:
                why = f"To follow up the success {self.doctrine.whereabouts(best)}."
                return order(Action(MOVE, unit, best), why)
        return None

    # Attacking

    def _assaults(
        self, situation: Situation[P], units: Iterable[str], forced: bool = False
    ) -> Assaults[P]:
        postings = (Posting(situation, unit, self.aim(situation, unit)) for unit in units)
        willing = (each for each in postings if forced or each.aim.temper.thrift)
        return Assaults(situation, {each.unit: each for each in willing})

    def assault(
        self,
        position: P,
        target: str,
        able: Sequence[str],
        permits: Callable[[Sequence[str]], bool] = bool,
        forced: bool = False,
    ) -> Assault | None:
        """The best attack on a hex, if it is worth making or must be made."""
        units = able if forced else self.own(position, able)
        assaults = self._assaults(self.situation(position, target), units, forced)
        found = assaults.best(target, list(assaults.postings), permits)
        return found if found and (forced or found.gain > WORTH_WHILE) else None

    def next_assault(
        self,
        position: P,
        targets: Sequence[str],
        able: Callable[[str], Sequence[str]],
        permits: Callable[[str, Sequence[str]], bool] = lambda target, units: True,
    ) -> Assault | None:
        """The targets are ranked once in a phase, and each is weighed afresh when its turn comes."""

        def weighed(target: str) -> Assault | None:
            return self.assault(position, target, able(target), partial(permits, target))

        if self._targets[0] != (phase := (position, self.phase(position))):
            ranked = sorted(filter(None, map(weighed, targets)), key=lambda each: -each.gain)
            self._targets = phase, deque(each.target for each in ranked)
        waiting = self._targets[1]
        while waiting:
            if waiting[0] in targets and (found := weighed(waiting[0])):
                return found
            waiting.popleft()
        return None

    def complete(self, position: P, decision: Decision, resolve: Action) -> Order | None:
        """An attack that someone else has begun gets all that can join it."""
        joins = [each for each in decision.actions.others if each.unit]
        own = [each for each in joins if self.own(position, [each.unit])]
        if own or (self.charge.senior and resolve not in decision.actions):
            return order((own or joins)[0], "The more that join, the better the odds.")
        return order(resolve, "All are ready.") if self.charge.senior else None

    def attack(self, position: P, assault: Assault, actions: Iterable[Action]) -> Order:
        situation, prospect = self.situation(position, assault.target), assault.prospect
        if assault.gain <= WORTH_WHILE:
            why = "the rules demand it"
        elif assault.target in situation.prizes:
            why = "the objective is worth the cost"
        elif prospect.inflicted > prospect.suffered:
            why = "the enemy should lose the more"
        else:
            why = "the advance must go on, whatever it costs"
        count = len(assault.posts)
        text = f"Attack {position.board.label(assault.target)} with {count} unit{'s' * (count > 1)}"
        return Order(tuple(actions), f"At about {prospect.odds}, {why}.", text)
