"""Which reconstructed values a conclusion hangs on."""

from collections.abc import Iterable

import pandas

from wwnb.engine.errors import Error
from wwnb.engine.names import choose
from wwnb.experiments import intervals
from wwnb.experiments.dials import Turner, dials
from wwnb.experiments.runs import Run
from wwnb.experiments.trials import Trial
from wwnb.experiments.variants import under

WAYS = {"lower": -1, "higher": 1}
UNCHANGED = "nothing", ""
COLUMNS = ["conclusion", "low", "high", "shift", "shift low", "shift high", "reversed", "note"]


def table(trials: list[Trial], run: Run, values: Iterable[str] | None) -> pandas.DataFrame:
    """Of one trial, or of the difference between two."""
    known = [dials(trial.start.session.origin) for trial in trials]
    names = list(dict.fromkeys(name for each in known for name in each))
    if values is not None:
        wanted = [values] if isinstance(values, str) else values
        names = list(dict.fromkeys(choose("group of values", each, names) for each in wanted))
    cases, refused = {UNCHANGED: trials}, {}
    for name in names:
        for word, way in WAYS.items():
            try:
                pairs = zip(trials, known, strict=True)
                cases[name, word] = [_turned(trial, own.get(name), way) for trial, own in pairs]
            except Error as error:
                refused[name, word] = f"Not tried. {error}"
    frames = iter(run.frames([trial for case in cases.values() for trial in case]))
    lead = f"lead {trials[0].start.scenario.sides[0]}"
    found = {}
    for key in cases:
        leads = [next(frames).set_index("seed")[lead] for _ in trials]
        found[key] = (leads[1] - leads[0] if leads[1:] else leads[0]).dropna()
    usual, rows = found[UNCHANGED], {}
    for key, conclusions in found.items():
        estimate, short = intervals.mean(conclusions), len(run.seeds) - len(conclusions)
        shift = intervals.mean((conclusions - usual).dropna())
        note = f"{short} of the seeds gave no result." * bool(short)
        rows[key] = (*estimate, *shift, bool(estimate.value * usual.mean() < 0), note)
    order = sorted(rows, key=lambda key: (key != UNCHANGED, -abs(rows[key][3])))
    listed = [rows[key] for key in order]
    listed += [
        (*intervals.Estimate(), *intervals.Estimate(), False, why) for why in refused.values()
    ]
    index = pandas.MultiIndex.from_tuples([*order, *refused], names=["values", "made"])
    return pandas.DataFrame(listed, index, COLUMNS)


def _turned(trial: Trial, turn: Turner | None, way: int) -> Trial:
    """Under other rules, a variant may have no such values."""
    return Trial.of(under(trial.start, turn(way)), trial.players) if turn else trial
