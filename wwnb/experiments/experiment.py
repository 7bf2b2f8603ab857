"""Variants played on the same seeds, and what can be told from them."""

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import geopandas
import pandas

from wwnb import dataframes
from wwnb.engine.errors import Error
from wwnb.engine.names import choose
from wwnb.experiments import intervals, runs, sensitivity
from wwnb.experiments import variants as read
from wwnb.experiments.holdings import Holdings
from wwnb.experiments.starts import Source, Start
from wwnb.experiments.trials import Players, Trial
from wwnb.experiments.workers import Workers

if TYPE_CHECKING:
    from matplotlib.figure import Figure

CAVEAT = "These results describe the model, not the past."
_SHAPES = {"wins": "{:.0%}", "draws": "{:.0%}", "lead": "{:+.1f}", "losses": "{:,.0f}"}


def compare(
    name: Source,
    variants: Mapping[str, read.Variant],
    games: int = 100,
    players: Players = None,
    seed: int = 1,
    executor: Any = None,
    *,
    turn: int | None = None,
    workers: int | None = None,
    progress: bool = True,
    keep: str | os.PathLike[str] | None = None,
) -> "Experiment":
    """Play some variants of a scenario or a position on the same seeds, as `simulate` does one.

    Each variant has a name, and is a dict of changes: `{}` for none. The others are measured
    against the first. The maps show the end of a `turn`, by default the last.

    players   as in `simulate`, and so a plan       tables   a table's name: a file or a data frame
    move      a unit: a place                       rules    a key of `[rules]`: its value
    arrive    an army, corps or unit: a date        game     another scenario, save or game
    """
    run = runs.Run(runs.seeds(games, seed), Workers(executor, workers), progress, keep)
    if not isinstance(variants, Mapping) or not variants:
        example = {"As it was": {}, "With a better plan": {"players": "computer"}}
        raise Error(f"variants should give each a name and its changes, as {example}.")
    base, trials = Start.of(name), {}
    for label, variant in variants.items():
        try:
            trial = read.read(base, players, variant)
            trials[str(label)] = trial._replace(mapped=_mapped(trial, turn))
        except Error as error:
            raise type(error)(f"In the variant {label!r}: {error}") from None
    if len({frozenset(trial.start.scenario.sides) for trial in trials.values()}) > 1:
        raise Error("The variants should have the same two sides, under the same names.")
    return Experiment(trials, run)


def _mapped(trial: Trial, turn: object) -> int:
    first, last = trial.start.session.position.turn, trial.start.scenario.turns
    if turn is None:
        return last + 1000  # Some games run on past their last turn.
    if isinstance(turn, bool) or turn not in range(first, last + 1):
        raise Error(f"turn should be from {first} to {last}, not {turn!r}.")
    return int(turn)  # type: ignore[call-overload, no-any-return]


class Experiment:
    """From `wwnb.compare`. In a notebook it shows as its `summary`."""

    def __init__(self, trials: dict[str, Trial], run: runs.Run) -> None:
        self._trials, self._run = trials, run
        self._sides = next(iter(trials.values())).start.scenario.sides
        self._holdings = {
            name: Holdings(each.start.scenario.board) for name, each in trials.items()
        }
        held = list(self._holdings.values())
        frames = run.frames(list(trials.values()), lambda n, seed, game: held[n].add(seed, game))
        self._frames = dict(zip(trials, frames, strict=True))

    @property
    def games(self) -> pandas.DataFrame:
        """A row for each game, as from `simulate`, with its `variant`."""
        every = pandas.concat(self._frames, names=["variant"])
        return every.reset_index("variant").reset_index(drop=True)

    def summary(self) -> pandas.DataFrame:
        """A row for each variant and measure: its `value`, with `low` and `high` at 95%.

        `change`, with its own interval, is the mean difference from the first variant on each seed.
        """
        first, rows = _measures(next(iter(self._frames.values())), self._sides), []
        for number, (name, frame) in enumerate(self._frames.items()):
            own = _measures(frame, self._sides)
            for measure, values in own.items():
                is_share = values.dtype == bool
                found = (
                    intervals.share(int(values.sum()), len(values))
                    if is_share
                    else intervals.mean(values)
                )
                paired = (values.astype(float) - first[measure].astype(float)).dropna()
                measured = intervals.change_of_share if is_share else intervals.mean
                change = measured(paired if number else ())
                rows.append((name, measure, *found, *change, len(own), len(frame) - len(own)))
        columns = ["value", "low", "high", "change", "change low", "change high", "games", "failed"]
        return pandas.DataFrame(rows, columns=["variant", "measure", *columns]).set_index(
            ["variant", "measure"]
        )

    def control(self, variant: str | None = None) -> geopandas.GeoDataFrame:
        """The hexes, with a column for each side: the share of games in which it held each."""
        name = choose("variant", variant, self._trials) if variant else next(iter(self._trials))
        start, held = self._trials[name].start, self._holdings[name]
        shares = dict(zip(start.scenario.sides, held.counts / max(1, held.games), strict=True))
        hexes: geopandas.GeoDataFrame = dataframes.hexes(start.session).assign(**shares)
        return hexes

    def sensitivity(
        self, games: int | None = None, values: Iterable[str] | None = None
    ) -> pandas.DataFrame:
        """The conclusion again, with each group of reconstructed `values` lower and higher.

        The conclusion is what the second variant adds to the first side's lead or, if there is only
        one variant, that lead itself. The values that move it most come first.
        """
        seeds = self._run.seeds if games is None else runs.seeds(games, self._run.seeds.start)
        trials = [each._replace(mapped=None) for each in self._trials.values()][:2]
        return sensitivity.table(trials, self._run._replace(seeds=seeds), values)

    def plot(self) -> "Figure":
        """Each variant's wins and losses, with their intervals."""
        from wwnb.ui import outcomes  # Drawing is slow to import.

        return outcomes.chart(
            self.summary(), next(iter(self._trials.values())).start.scenario, CAVEAT
        )

    def plot_control(self, **options: Any) -> "Figure":
        """How often each side holds each hex. It takes `front`, `crop` and `labels`."""
        from wwnb.ui import outcomes

        return outcomes.maps(self._maps(), outcomes.draw_control, CAVEAT, options)

    def plot_fronts(self, **options: Any) -> "Figure":
        """The front of each game, beside the real one. It takes `front`, `crop` and `labels`."""
        from wwnb.ui import outcomes

        return outcomes.maps(self._maps(), outcomes.draw_fronts, CAVEAT, options)

    def _maps(self) -> list[tuple[str, Trial, Holdings]]:
        return [(name, trial, self._holdings[name]) for name, trial in self._trials.items()]

    def _table(self) -> pandas.DataFrame:
        """The summary, in words and round numbers."""
        cells: dict[str, dict[str, str]] = {name: {} for name in self._trials}
        for row in self.summary().reset_index().to_dict("records"):
            name, measure = row["variant"], row["measure"]
            shape = _SHAPES[measure.partition(" ")[0]]
            value, low, high = (shape.format(row[each]) for each in ("value", "low", "high"))
            cells[name][measure] = f"{value} ({low} to {high})" if row["games"] > 1 else value
            cells[name]["games"] = f"{row['games']}" + f", and {row['failed']} failed" * bool(
                row["failed"]
            )
        table = pandas.DataFrame(cells)
        return table.reindex([*table.index.drop("games"), "games"])

    def __repr__(self) -> str:
        return f"{self._table().to_string()}\nIn brackets, 95% intervals. {CAVEAT}"

    def _repr_html_(self) -> str:
        table = self._table().to_html(classes="tex2jax_ignore mathjax_ignore")
        return f"{table}<p>In brackets, 95% intervals. {CAVEAT}</p>"


def _measures(games: pandas.DataFrame, sides: tuple[str, str]) -> pandas.DataFrame:
    """By seed, for the games that ended."""
    games = games[games["error"].isna()].set_index("seed")
    wins = {f"wins {side}": games["winner"] == side for side in sides}
    others = [f"lead {sides[0]}", *(f"losses {side}" for side in sides)]
    return pandas.DataFrame({**wins, "draws": games["winner"].isna()}).join(games[others])
