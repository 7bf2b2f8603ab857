"""The finished games of a run, kept so that it can be resumed."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import BinaryIO

from wwnb.engine.errors import BadFile
from wwnb.experiments.trials import Outcome

HEADING = b'{"wwnb games": 1}\n'


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    """It lasts as long as the process."""
    return tempfile.TemporaryDirectory(prefix="wwnb-games-")


def unnamed(key: str) -> Path:
    return Path(_scratch().name, f"{key}.jsonl")


class Journal:
    """A heading, and then a line of JSON for each game: its trial's key, its seed, its outcome."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def games(self) -> Iterator[tuple[str, int, Outcome]]:
        """A line that a crash cut short, or that is damaged, is passed over and played again."""
        self._file.seek(len(HEADING))
        for line in self._file:
            try:
                key, seed, outcome = json.loads(line)
                if isinstance(key, str) and isinstance(seed, int) and "winner" in outcome["row"]:
                    yield key, seed, outcome
            except (ValueError, TypeError, KeyError, RecursionError):
                continue

    def add(self, key: str, seed: int, outcome: Outcome) -> None:
        self._file.write(json.dumps([key, seed, outcome], separators=(",", ":")).encode() + b"\n")
        self._file.flush()


@contextmanager
def opened(path: Path) -> Iterator[Journal]:
    try:
        file = path.open("a+b")
    except OSError as error:
        raise BadFile(f"Cannot keep games in {path}: {error.strerror or error}.") from None
    with file:
        file.seek(0)
        heading = file.readline(100)
        if not heading:
            file.write(HEADING)
        elif heading.rstrip() != HEADING.rstrip():
            raise BadFile(
                f"{path} exists and is not a file of games that this wwnb can read, so it is left "
                "alone. Choose another name."
            )
        file.seek(-1, os.SEEK_END)
        if file.read(1) != b"\n":
            file.write(b"\n")
        yield Journal(file)
