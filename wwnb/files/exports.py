"""Writing layers for a GIS and tables for a spreadsheet, each file whole or not at all."""

import csv
import datetime
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pandas
import pyogrio
import shapely

from wwnb.engine.errors import BadFile
from wwnb.files.atomic import replacing

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_UNWRITABLE = re.compile("[\0-\b\v\f\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_CELL = 32_767
_CRS84 = {"type": "name", "properties": {"name": "urn:ogc:def:crs:OGC:1.3:CRS84"}}


class Part(NamedTuple):
    """A layer or a table."""

    rows: pandas.DataFrame
    """A layer's are a GeoDataFrame, in EPSG:4326."""
    description: str
    geometry: str = ""
    """The kind, which a layer without rows must have too."""


def write_geopackage(parts: dict[str, Part], about: dict[str, str], path: Path) -> None:
    if path.with_name(f"{path.name}-wal").exists():
        raise BadFile(
            f"{path} is open in another program, such as QGIS, and replacing it now would damage "
            "it. Close it there, or choose another name."
        )
    with replacing(path) as draft:
        try:
            for name, part in parts.items():
                pyogrio.write_dataframe(
                    part.rows,
                    draft,
                    layer=name,
                    driver="GPKG",
                    geometry_type=part.geometry,
                    promote_to_multi=part.geometry.startswith("Multi"),
                    dataset_metadata=about,
                    layer_metadata=about,
                    # Older releases of QGIS warn of any later version.
                    dataset_options={"VERSION": "1.2"},
                    layer_options={"DESCRIPTION": f"{part.description} {about['credits']}"},
                )
        except (pyogrio.errors.DataSourceError, pyogrio.errors.DataLayerError) as error:
            raise BadFile(f"Cannot write {path}: {error}") from None


def write_geojson(parts: dict[str, Part], about: dict[str, str], path: Path) -> None:
    """As RFC 7946 has it, with the older `crs` member for programs that look for one."""
    described = {name: part.description for name, part in parts.items()}
    head = {"type": "FeatureCollection", "crs": _CRS84, "metadata": about | {"layers": described}}
    features = []
    for name, part in parts.items():
        shapes = shapely.to_geojson(shapely.orient_polygons(part.rows["geometry"].to_numpy()))
        table = part.rows.drop(columns="geometry")
        for shape, values in zip(shapes, _values(table), strict=True):
            named = {"layer": name, **dict(zip(table.columns, values, strict=True))}
            properties = json.dumps(named, ensure_ascii=False, default=_iso, allow_nan=False)
            features.append(
                f'{{"type": "Feature", "properties": {properties}, "geometry": {shape or "null"}}}'
            )
    opening, body = json.dumps(head, ensure_ascii=False).removesuffix("}"), ",\n".join(features)
    with replacing(path) as draft:
        draft.write_text(f'{opening}, "features": [\n{body}\n]}}\n', "utf-8", errors="replace")


def write_csv(parts: dict[str, Part], _about: dict[str, str], path: Path) -> None:
    """With the byte-order mark, without which Excel misreads accents."""
    ((table, _, _),) = parts.values()
    with (
        replacing(path) as draft,
        draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file,
    ):
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        for values in [list(table.columns), *_values(table)]:
            writer.writerow([for_csv(value) for value in values])


def write_workbook(parts: dict[str, Part], about: dict[str, str], path: Path) -> None:
    import openpyxl
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    def cell(sheet: Any, value: object, font: Font | None = None) -> Any:
        if isinstance(value, datetime.datetime):
            value = value.replace(tzinfo=None) if value.time() != datetime.time() else value.date()
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        made = WriteOnlyCell(sheet, _UNWRITABLE.sub("\ufffd", value))
        made.data_type = "s"
        # These keep it text when the cell is edited, too.
        if value.isdigit():
            made.number_format = "@"
        if _FORMULA.match(value):
            made.quotePrefix = True
        if font:
            made.font = font
        return made

    facts = [*about.items(), *((f"sheet {name}", part.description) for name, part in parts.items())]
    tables = {name: part.rows for name, part in parts.items()}
    tables["about"] = pandas.DataFrame(facts, columns=["about", "this workbook"])
    grids = {name: [list(table.columns), *_values(table)] for name, table in tables.items()}
    for name, grid in grids.items():
        for number, values in enumerate(grid, 1):
            if any(isinstance(value, str) and len(value) > _LONGEST_CELL for value in values):
                raise BadFile(f"Row {number} of {name} has too long a text for Excel. Use CSV.")
    with replacing(path) as draft:
        book, bold = openpyxl.Workbook(write_only=True), Font(name="Calibri", size=11, bold=True)
        book.properties.creator, book.properties.title = about["software"], about["scenario"]
        for name, (header, *rows) in grids.items():
            sheet = book.create_sheet(name[:31])
            sheet.freeze_panes = "A2"
            for number, column in enumerate(zip(header, *rows[:200], strict=True), 1):
                longest = max(len(_iso(v) if _is_date(v) else str(v)) for v in column)
                sheet.column_dimensions[get_column_letter(number)].width = min(60, longest + 2)
            sheet.append([cell(sheet, value, bold) for value in header])
            for values in rows:
                sheet.append([cell(sheet, value) for value in values])
        book.save(draft)


def _values(table: pandas.DataFrame) -> Iterator[list[Any]]:
    """Rows of Python's own values, with None for what is missing."""
    columns = [
        [None if absent else value for value, absent in zip(c.tolist(), c.isna(), strict=True)]
        for _, c in table.items()
    ]
    return map(list, zip(*columns, strict=True))


def _is_date(value: object) -> bool:
    return isinstance(value, datetime.date)


def _iso(value: datetime.date) -> str:
    if isinstance(value, datetime.datetime) and value.tzinfo is None:
        return value.date().isoformat()
    return value.isoformat().replace("+00:00", "Z")


def for_csv(value: Any) -> Any:
    """Quotation marks do not stop a spreadsheet from running a formula. An apostrophe does."""
    if isinstance(value, str) and _FORMULA.match(value):
        return f"'{value}"
    return _iso(value) if _is_date(value) else value
