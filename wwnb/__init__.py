"""Study First World War operations in JupyterLab, on the real map.

    import wwnb
    game = wwnb.load("galicia-1914", seed=1)
    game

The names below are the public ones. The modules behind them may change.
"""

from wwnb.catalogue import load, new, regenerate, rules, scenarios
from wwnb.engine.errors import Error, IllegalAction
from wwnb.experiments.experiment import compare
from wwnb.experiments.simulation import reopen, simulate
from wwnb.experiments.viewing import side_by_side
from wwnb.game import Game

__all__ = [
    "Error",
    "Game",
    "IllegalAction",
    "compare",
    "load",
    "new",
    "regenerate",
    "reopen",
    "rules",
    "scenarios",
    "side_by_side",
    "simulate",
]
