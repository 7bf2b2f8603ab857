"""Many games of one position, and any one of them again."""

import json
import os
import warnings
from collections.abc import Mapping
from typing import Any

import pandas

from wwnb.engine.errors import Error
from wwnb.engine.names import listed
from wwnb.experiments import runs
from wwnb.experiments.starts import Source, Start
from wwnb.experiments.trials import Outcome, Players, Trial, play_out
from wwnb.experiments.workers import Workers
from wwnb.game import Game

_RECIPE = ("start", "players", "seed")


def simulate(
    name: Source,
    games: int = 100,
    players: Players = None,
    seed: int = 1,
    executor: Any = None,
    *,
    workers: int | None = None,
    progress: bool = True,
    keep: str | os.PathLike[str] | None = None,
) -> pandas.DataFrame:
    """Play many games of a scenario, or on from a save or a game. Gives a row for each.

    players    as in `Game.autoplay`. The computer plays to win for whoever is left out
    seed       of the first game. Game n has `seed + n`, whichever worker plays it
    executor   any of `concurrent.futures`, or a Dask client. By default, all local cores
    workers    the number of local cores to use instead
    keep       a file for the finished games, from which a run goes on even after a restart
    """
    run = runs.Run(runs.seeds(games, seed), Workers(executor, workers), progress, keep)
    return run.frames([Trial.of(Start.of(name), players)])[0]


def reopen(row: "pandas.Series[Any] | pandas.DataFrame | Mapping[str, Any]") -> Game:
    """The game of a row, played again to its end, or to the point at which it failed."""
    given = _one(row)
    name = str(given["start"])
    if name.startswith(runs.UNNAMED) and name not in runs.STARTS:
        raise Error("This row began from a position that is no longer at hand. Run its cell again.")
    try:
        players, seed = json.loads(given["players"]), int(given["seed"])
    except (TypeError, ValueError):
        raise Error("The row's `players` or `seed` is not as `simulate` wrote it.") from None
    trial = Trial.of(runs.STARTS.get(name) or Start.of(name), players)
    session, outcome = trial.start.begin(seed), Outcome()
    try:
        play_out(trial, session, outcome)
    except Exception as error:  # The game that failed is the one most worth seeing.
        warnings.warn(f"The game stops here. {type(error).__name__}: {error}", stacklevel=2)
        return Game(session)
    if any(
        pandas.notna(given.get(c)) and given[c] != outcome["row"][c] for c in ("orders", "reason")
    ):
        raise Error(f"Seed {seed} no longer gives this game: {name}, or wwnb, has changed since.")
    return Game(session)


def _one(row: object) -> dict[Any, Any]:
    if isinstance(row, pandas.DataFrame):
        if len(row) != 1:
            raise Error(f"That is {len(row)} rows. Choose one, as with `.iloc[0]`.")
        row = row.iloc[0]
    if hasattr(row, "_asdict"):  # From `itertuples`.
        row = row._asdict()
    if not isinstance(row, pandas.Series | Mapping) or any(each not in row for each in _RECIPE):
        raise Error(f"Give a row from `simulate`, with its columns {listed(_RECIPE)}.")
    return dict(row.items())
