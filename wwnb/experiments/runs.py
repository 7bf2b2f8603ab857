"""Playing trials on a run of seeds, with a progress bar and a journal."""

import hashlib
import json
import numbers
import os
import warnings
from collections.abc import Callable
from contextlib import closing
from typing import Any, NamedTuple

import pandas
from tqdm.auto import tqdm

from wwnb import lookup
from wwnb.engine.errors import Error
from wwnb.experiments import journal
from wwnb.experiments.starts import Start
from wwnb.experiments.trials import Outcome, Trial
from wwnb.experiments.workers import Workers
from wwnb.files.notices import notify, numbered

STARTS: dict[str, Start] = {}
"""Those that have no name, by what stands for one in the column `start`."""
UNNAMED = "position "


class Run(NamedTuple):
    """How games are to be played."""

    seeds: range
    workers: Workers
    progress: bool
    keep: str | os.PathLike[str] | None

    def frames(
        self, trials: list[Trial], noting: Callable[[int, int, Outcome], None] | None = None
    ) -> list[pandas.DataFrame]:
        """A table of games for each trial. After an interrupt, of those that had finished."""
        keys = [trial.key for trial in trials]
        rows: list[dict[int, dict[str, Any]]] = [{} for _ in trials]

        def take(key: str, seed: int, outcome: Outcome) -> None:
            for number in (n for n, each in enumerate(keys) if each == key and seed not in rows[n]):
                rows[number][seed] = outcome["row"]
                if noting and "held" in outcome:
                    noting(number, seed, outcome)

        whole = hashlib.sha256(json.dumps(keys).encode()).hexdigest()
        path = journal.unnamed(whole) if self.keep is None else lookup.path(self.keep)
        firsts = [keys.index(key) for key in dict.fromkeys(keys)]
        total = len(firsts) * len(self.seeds)
        with journal.opened(path) as kept:
            for key, seed, outcome in kept.games():
                if seed in self.seeds:
                    take(key, seed, outcome)
            jobs = [(n, seed) for seed in self.seeds for n in firsts if seed not in rows[n]]
            bar = tqdm(
                total=total,
                initial=total - len(jobs),
                unit="game",
                leave=False,
                disable=not self.progress,
            )
            try:
                with bar, closing(self.workers.play(trials, jobs)) as played:
                    for (number, seed), outcome in played:
                        kept.add(keys[number], seed, outcome)
                        take(keys[number], seed, outcome)
                        bar.update()
            except KeyboardInterrupt:
                done = sum(len(rows[number]) for number in firsts)
                notify(f"Interrupted after {done} of {total} games. Run it again to go on.")
        if self.keep is None and all(len(each) == len(self.seeds) for each in rows):
            path.unlink()
        _report_failures(rows)
        return [_frame(trial, own, self.seeds) for trial, own in zip(trials, rows, strict=True)]


def seeds(games: int, seed: int) -> range:
    if not isinstance(games, numbers.Integral) or games < 1:
        raise Error(f"games should be a whole number, 1 or more, not {games!r}.")
    if not isinstance(seed, numbers.Integral):
        raise Error(f"The seed should be a whole number, not {seed!r}.")
    return range(seed, seed + games)


def _report_failures(rows: list[dict[int, dict[str, Any]]]) -> None:
    failed = sorted((s, row["error"]) for own in rows for s, row in own.items() if "error" in row)
    if failed:
        count = "A game" if len(failed) == 1 else f"{len(failed)} games"
        which = numbered("seed", [seed for seed, _ in failed])
        text = f"{count} failed, with {which}. See the column `error`. {failed[0][1]}"
        warnings.warn_explicit(text, UserWarning, "wwnb", 0)


def _frame(trial: Trial, rows: dict[int, dict[str, Any]], asked: range) -> pandas.DataFrame:
    start = trial.start
    name = start.name or f"{UNNAMED}{start.digest}"
    if not start.name:
        STARTS[name] = start
    measures = [f"{what} {side}" for what in ("lead", "losses") for side in start.scenario.sides]
    columns = ["seed", "winner", "reason", "turns", "orders", *measures, "error"]
    frame = pandas.DataFrame(
        [{"seed": seed, **rows[seed]} for seed in sorted(rows)],
        pandas.Index([seed - asked.start for seed in sorted(rows)], name="game", dtype=int),
        columns,
    )
    frame = frame.astype(dict.fromkeys(measures, float) | {"turns": "Int64", "orders": "Int64"})
    for column in ("winner", "reason", "error"):
        frame[column] = pandas.Series(
            [rows[s].get(column) for s in sorted(rows)], frame.index, object
        )
    return frame.assign(start=name, players=json.dumps(trial.players, ensure_ascii=False))
