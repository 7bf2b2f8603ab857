"""Figures of many games: wins and losses, who holds each hex, and the band of front lines."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy
import pandas
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter, StrMethodFormatter

from wwnb.engine.errors import Error
from wwnb.engine.record import in_words
from wwnb.engine.scenario import Scenario
from wwnb.experiments.holdings import Holdings
from wwnb.experiments.trials import Trial
from wwnb.ui import style
from wwnb.ui.abreast import abreast, sheet
from wwnb.ui.figure import plot
from wwnb.ui.figure.panel import LABELS

Drawer = Callable[[Axes, Trial, Holdings, str], list[Artist]]
"""Draws on a map of one front, or of all, and gives the keys for its legend."""
PLAYED, REAL = "#c4122f", "#111111"
_OPTIONS = ("front", "crop", "labels")
_SHARES = (1, 0.75, 0.5, 0.25, 0)
_UNDER_NAMES = LABELS - 0.5


def chart(summary: pandas.DataFrame, scenario: Scenario, caveat: str) -> Figure:
    names = list(summary.index.unique("variant"))
    figure = sheet((12, 2 + 0.9 * len(names)), layout="constrained")
    wins, losses = figure.subplots(1, 2, sharey=True)
    colours, rows = style.side_colours(scenario), numpy.arange(len(names))
    for ax, what in ((wins, "wins"), (losses, "losses")):
        for offset, side in zip((-0.19, 0.19), scenario.sides, strict=True):
            own = summary.xs(f"{what} {side}", level="measure")
            errors = (own[["low", "high"]].sub(own["value"], axis=0)).abs().fillna(0).T
            ax.barh(rows + offset, own["value"], 0.36, xerr=errors, color=colours[side], capsize=3)
        ax.spines[["top", "right"]].set_visible(False)
        ax.tick_params(labelsize=12)
    wins.set_yticks(rows, names, parse_math=False)
    wins.invert_yaxis()
    wins.set_xlim(0, 1)
    wins.xaxis.set_major_formatter(PercentFormatter(1))
    losses.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    losses.locator_params("x", nbins=5)
    wins.set_title("Games won", size=14)
    losses.set_title("Men lost, on average", size=14)
    keys = [Patch(color=colours[side], label=side) for side in scenario.sides]
    _legend(figure, keys, f"The lines are 95% intervals. {caveat}", "outside lower center")
    return figure


def _legend(figure: Figure, keys: Sequence[Artist], words: str, where: Any) -> None:
    legend = figure.legend(
        handles=keys, loc=where, ncols=len(keys), frameon=False, fontsize=12, title=words
    )
    legend.get_title().set_fontsize(11)
    for text in legend.get_texts():
        text.set_parse_math(False)


def maps(
    variants: Sequence[tuple[str, Trial, Holdings]], draw: Drawer, caveat: str, options: Any
) -> Figure:
    for name in options.keys() - set(_OPTIONS):
        raise Error(f"These maps take front, crop and labels, and not {name!r}.")
    figure, axes = abreast(len(variants), foot=0.75, head=0.5)
    keys: dict[object, Artist] = {}
    for ax, (name, trial, held) in zip(axes, variants, strict=True):
        scenario = trial.start.scenario
        asked: Any = dict.fromkeys(("counters", "front_lines", "legend", "title"), False) | options
        plot(trial.start.session, None, ax, False, asked)
        ax.set_xlabel("")  # It gives the date of the start, of which only the ground is shown.
        turn = trial.mapped or 0
        when = f"after {scenario.dates(turn)}" if turn <= scenario.turns else "at the end"
        ax.set_title(f"{name}\n{held.games} games, {when}", size=14, parse_math=False)
        limits = ax.get_xlim(), ax.get_ylim()
        front = str(options.get("front") or "")
        keys |= {each.get_label(): each for each in draw(ax, trial, held, front)}
        ax.set(xlim=limits[0], ylim=limits[1])
    _legend(figure, list(keys.values()), caveat, "lower center")
    return figure


def _is_shown(name: str, asked: str) -> bool:
    return not name or not asked or name.casefold() in asked.casefold()


def draw_control(ax: Axes, trial: Trial, held: Holdings, front: str) -> list[Artist]:
    scenario = trial.start.scenario
    hexes, colours = scenario.board.hexes, style.side_colours(scenario)
    first, second = (numpy.array(to_rgb(colours[side])) for side in scenario.sides)

    def colour(ours: float, theirs: float) -> Any:
        """Pale where the sides hold a hex equally often."""
        lead = ours - theirs
        return (*(1 + abs(lead) * ((first if lead > 0 else second) - 1)), 0.5 * (ours + theirs))

    shares = held.counts / max(1, held.games)
    shown = [
        number
        for number in numpy.flatnonzero(shares.sum(axis=0))
        if _is_shown(hexes[number].front, front) and numpy.ptp(hexes[number].corners, 0)[0] < 90
    ]
    ax.add_collection(
        PolyCollection(
            [hexes[number].corners for number in shown],
            facecolors=[colour(*shares[:, number]) for number in shown],
            linewidths=0,
            zorder=_UNDER_NAMES,
        )
    )
    one, other = scenario.sides
    words = (f"Always {one}", "3 in 4", "Half", "3 in 4 ", f"Always {other}")
    return [
        Patch(facecolor=colour(share, 1 - share), edgecolor="#777777", label=label)
        for share, label in zip(_SHARES, words, strict=True)
    ]


def draw_fronts(ax: Axes, trial: Trial, held: Holdings, front: str) -> list[Artist]:
    scenario = trial.start.scenario
    if not scenario.days_per_turn:
        raise Error(f"{scenario.title} has no moving front. Use plot_control instead.")
    games = (held.fronts[seed] for seed in sorted(held.fronts))
    lines = [
        line for g in games for name, own in g.items() if _is_shown(name, front) for line in own
    ]
    faint = min(0.6, max(0.08, 3 / max(1, len(held.fronts))))
    ax.add_collection(
        LineCollection(lines, colors=PLAYED, alpha=faint, linewidths=3, zorder=_UNDER_NAMES)
    )
    keys: list[Artist] = [Line2D([], [], color=PLAYED, alpha=0.5, lw=3, label="One game's front")]
    real = scenario.record.as_of(scenario.last_day(min(trial.mapped or 0, scenario.turns))).fronts
    for each in real:
        ax.plot(*zip(*each.line, strict=True), color="white", lw=5, zorder=_UNDER_NAMES)
        ax.plot(*zip(*each.line, strict=True), color=REAL, lw=2.5, zorder=_UNDER_NAMES)
    if real:
        marks = ", ".join(sorted({each.provenance for each in real}))
        label = f"The real front on {in_words(real[0].date)} ({marks})"
        keys.append(Line2D([], [], color=REAL, lw=2.5, label=label))
    return keys
