"""A rule system's charts, and those that a folder's `tables/` puts in their place."""

import re
from functools import cache
from pathlib import Path

from wwnb.engine.errors import BadFile, Error
from wwnb.engine.names import fold, unknown
from wwnb.engine.scenario import Scenario, Table
from wwnb.files.declared import Declared
from wwnb.files.folders import entries, find_table, inside, is_table
from wwnb.files.header import Header
from wwnb.files.notices import notify
from wwnb.files.tables import read_sheet, read_table, read_text

FOLDER, COPIES = "tables", "default-tables"
_NOTES = ("provenance", "note")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_GUARD = re.compile(r"^'(?=[=+\-@])")
"""The apostrophe that an export puts before a result such as -/R, lest it be run as a formula."""


def _columns(path: Path) -> list[str]:
    return [each for each in read_text(path).partition("\n")[0].split(",") if each not in _NOTES]


@cache
def default_charts(system_folder: Path) -> dict[str, Table]:
    return {
        path.stem: Table(f"{FOLDER}/{path.name}", read_table(path, _columns(path), _NOTES).rows)
        for path in sorted((system_folder / FOLDER).glob("*.csv"))
    }


def read_replacements(
    folder: Path, system_folder: Path, header: Header
) -> tuple[dict[str, Table], list[str]]:
    """Their readable rows, marked as the user's, and the faults of the rest."""
    defaults = default_charts(system_folder)
    tables, faults = {}, []
    try:
        theirs = inside(
            folder, next((p.name for p in entries(folder) if p.name.lower() == FOLDER), FOLDER)
        )
        paths = entries(theirs)
    except Error as error:
        return {}, [str(error)]
    for path in paths:
        if is_table(path) and fold(path.stem) not in map(fold, defaults):
            faults.append(f"{path}: {unknown('table', path.stem, defaults)}")
    for name, default in defaults.items():
        try:
            if found := find_table(theirs, name):
                columns = _columns(system_folder / default.origin)
                tables[name], unread = _replacement(found, columns, default, header.declared(name))
                faults += unread
        except Error as error:
            faults += str(error).splitlines()
    return tables, faults


def read_chart(path: Path, name: str, system_folder: Path) -> Table:
    """One file, in the place of a system's chart of that name."""
    default = default_charts(system_folder)[name]
    columns = _columns(system_folder / default.origin)
    table, faults = _replacement(path, columns, default, Declared())
    if faults:
        raise BadFile("\n".join(faults))
    return table


def _replacement(
    path: Path, columns: list[str], default: Table, declared: Declared
) -> tuple[Table, list[str]]:
    dates = [c for c in columns if any(_ISO_DATE.fullmatch(row[c]) for row in default.rows)]
    sheet = read_sheet(path, columns, _NOTES, declared=declared, dates=dates)
    # Our reasoning does not vouch for a value that has been changed beside it.
    notes = {row["note"] for row in default.rows}
    ours = {(*(row[each] for each in columns), row["note"]) for row in default.rows}
    rows, troubled = [], {str(number) for number, _, _ in sheet.troubles}
    for read in (each for each in sheet.rows if each["line"] not in troubled):
        row = {column: _GUARD.sub("", text) for column, text in read.items()}
        is_stale = row["note"] in notes and (*(row[c] for c in columns), row["note"]) not in ours
        rows.append(row | {"provenance": "user", "note": "" if is_stale else row["note"]})
    return Table(f"{FOLDER}/{path.name}", tuple(rows)), sheet.report()


def notice_strays(folder: Path, system_folder: Path) -> None:
    """A chart that was dropped beside `tables/`, and not in it, would seem to have no effect."""
    names = set(map(fold, default_charts(system_folder)))
    for path in entries(folder):
        if is_table(path) and fold(path.stem) in names:
            notify(f"{path} is not read. To replace that chart, move it into {folder / FOLDER}.")


def marks(scenario: Scenario) -> dict[str, str]:
    """Each chart's provenance, as in "reconstructed, rulebook" or "user"."""
    return {
        name: ", ".join(sorted({row["provenance"] for row in table.rows}))
        for name, table in scenario.tables.items()
    }
