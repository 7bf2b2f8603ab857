"""Games beside one another."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from wwnb.engine.errors import Error
from wwnb.engine.session import Session
from wwnb.game import Game

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST = 8


def side_by_side(
    games: Game | Sequence[Game] | Mapping[str, Game],
    overlay: str | None = None,
    history: Any = False,
    **options: Any,
) -> "Figure":
    """Maps of some games, by name if they have names, or of every branch of one game.

    It takes the options of `Game.plot`. A date for `when` shows the same day under any rules.
    """
    from wwnb.ui.abreast import positions  # Drawing is slow to import.

    if isinstance(games, Game):
        sessions = _branches(games._session)
    else:
        is_list = isinstance(games, Sequence)
        named = (
            games.items()
            if isinstance(games, Mapping)
            else [("", g) for g in games]
            if is_list
            else []
        )
        if not named or not all(isinstance(game, Game) for _, game in named):
            raise Error(
                "Give a list of games, a dict of names and games, or one game with branches."
            )
        sessions = [(str(name), game._session) for name, game in named]
    if len(sessions) > MOST:
        raise Error(f"That would be {len(sessions)} maps, and at most {MOST} fit in a figure.")
    return positions(sessions, overlay, history, options)


def _branches(session: Session) -> list[tuple[str, Session]]:
    if len(session.history.tips) < 2:
        raise Error(
            "This game has one branch. Undo and play on to make another, or give two games."
        )
    found = []
    for number in range(len(session.history.tips)):
        twin = session.copy()
        twin.seek(branch=number)
        found.append((f"Branch {number + 1}", twin))
    return found
