"""Maps side by side."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wwnb.engine.session import Session
from wwnb.ui.figure import plot

WIDTH, HEIGHT = 7.5, 7.2
"""Of each map's room, in inches."""


def sheet(inches: tuple[float, float], layout: Any = "none") -> Figure:
    """A figure that a notebook shows once, as the value of its cell."""
    from matplotlib import pyplot  # Importing it picks a backend.

    figure = pyplot.figure(figsize=inches, layout=layout)
    pyplot.close(figure)
    return figure


def abreast(count: int, foot: float = 0, head: float = 0) -> tuple[Figure, list[Axes]]:
    """Two to a row, with some inches left for a legend and for each title."""
    columns, rows = min(2, count), math.ceil(count / 2)
    figure = sheet((WIDTH * columns, HEIGHT * rows + foot))
    bottom = (foot + 0.1) / (HEIGHT * rows + foot)
    grid = figure.add_gridspec(
        rows,
        columns,
        left=0.01,
        right=0.99,
        top=0.99 - head / (HEIGHT * rows + foot),
        bottom=bottom,
        wspace=0.03,
        hspace=0.03 + head / HEIGHT,
    )
    return figure, [figure.add_subplot(grid[divmod(number, columns)]) for number in range(count)]


def positions(
    sessions: Sequence[tuple[str, Session]],
    overlay: str | None,
    history: Any,
    options: Mapping[str, Any],
) -> Figure:
    figure, axes = abreast(len(sessions))
    for ax, (title, session) in zip(axes, sessions, strict=True):
        asked: Any = {"title": title, **options} if title else options
        plot(session, overlay, ax, history, asked)
    return figure
