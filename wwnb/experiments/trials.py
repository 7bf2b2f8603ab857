"""One simulated game. It depends on its start, its players and its seed, and on nothing else."""

import hashlib
import json
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any, NamedTuple, Self

from wwnb.analysis.comparison import played_fronts
from wwnb.engine.errors import Error
from wwnb.engine.plans import COMPUTER, HUMAN
from wwnb.engine.session import Session
from wwnb.experiments.starts import Start
from wwnb.players import Seats, play_order, seed_of, spelt_out

Players = Mapping[str, str] | str | None
Outcome = dict[str, Any]
"""JSON data: the game's `row` and, if they were asked for, the ground `held` and the `fronts`."""
MOST_ORDERS = 1_000_000
"""Far more than the longest war takes. A game that reaches it is going round in a circle."""


class Trial(NamedTuple):
    start: Start
    players: dict[str, str]
    mapped: int | None = None
    """The turn at whose end the map is noted, or the game's end if that comes first."""

    @classmethod
    def of(cls, start: Start, players: Players) -> Self:
        """Raises an Error now for whatever would stop every game."""
        given = spelt_out(start.session, {} if players is None else players)
        seats = Seats(start.begin(0), given, 0, COMPUTER)
        if HUMAN in (*seats.seniors.values(), *seats.juniors.values()):
            raise Error(f"No person takes part in simulated games, so no player can be {HUMAN!r}.")
        return cls(start, {str(who): str(player) for who, player in given.items()})

    @property
    def key(self) -> str:
        """Equal for trials that give the same games."""
        facts = version("wwnb"), self.start.digest, list(self.players.items()), self.mapped
        return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


def play_out(trial: Trial, session: Session, outcome: Outcome) -> None:
    seats, first = Seats(session, trial.players, seed_of(session), COMPUTER), session.history.now
    while found := seats.order():
        play_order(session, found)
        is_due = trial.mapped is not None and session.position.turn > trial.mapped
        if is_due and "held" not in outcome:
            outcome |= _map(session)
        if session.history.now.depth > MOST_ORDERS:
            raise Error(f"The game had not ended after {MOST_ORDERS:,} orders.")
    result, staff, position = session.result, session.system.staff, session.position
    if result is None:
        raise Error("The game stopped at a decision that no player could make.")
    if trial.mapped is not None and "held" not in outcome:
        outcome |= _map(session)
    outcome["row"] = {
        "winner": result.winner,
        "reason": result.reason,
        "turns": position.turn,
        "orders": session.history.now.depth - first.depth,
        **{f"lead {side}": staff.lead(position, side) for side in position.scenario.sides},
        **{f"losses {side}": staff.losses(position, side) for side in position.scenario.sides},
    }


def play(trial: Trial, seed: int) -> Outcome:
    outcome: Outcome = {}
    try:
        play_out(trial, trial.start.begin(seed), outcome)
    except Exception as error:  # Whatever it is, the other games go on, and this one is reported.
        return failure(error)
    return outcome


def failure(error: BaseException) -> Outcome:
    return {"row": {"error": f"{type(error).__name__}: {error}".strip()}}


def _map(session: Session) -> Outcome:
    position, staff = session.position, session.system.staff
    fronts = played_fronts(session, position) if position.scenario.days_per_turn else {}
    return {
        "held": [f"{staff.holdings(position, side):x}" for side in position.scenario.sides],
        "fronts": {
            front: [[[round(lon, 3), round(lat, 3)] for lon, lat in line] for line in lines]
            for front, lines in fronts.items()
        },
    }
