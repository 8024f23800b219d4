"""Workbooks, read and written a row at a time. No formula is run: a cell is the value that was last saved for it."""

from __future__ import annotations

import re
import textwrap
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date, datetime, time
from decimal import Decimal
from itertools import chain, repeat
from pathlib import Path
from typing import Any, NamedTuple

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.worksheet.datavalidation import DataValidation

from adapters.ratefiles.limits import MEGABYTE, MOST_COLUMNS, MOST_HELD_BYTES, MOST_SHEETS, Limits, refusal
from adapters.ratefiles.rows import PLAIN_NUMBER, Row, tidied
from core.cells import inert
from core.rating import BookFaults, plain
from core.rating.grids import is_comment

EXACT_DIGITS = 15
"""What a spreadsheet keeps of a number."""
LAST_ROW = 1_048_576
MOST_NAME_CHARS = 31
WIDEST_COLUMN_CHARS = 60
LINE_POINTS, TALLEST_ROW_POINTS = 15, 409
GENERAL_CHARS = 11
"""The most that Excel shows of a number in the General format, and so saves to CSV."""

# No format hides a digit, since CSV is saved as it is shown. Only General gives way to a typed percent sign.
GENERAL, TEXT, PERCENT, CENTS = "General", "@", "0.0##########%", "0.00##########"
DATE = re.compile(r"(19[1-9]|2\d\d)\d-\d\d-\d\d")

_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})"')
_ROW_END = re.compile(rb"</(?:\w+:)?row>")
_FIXED_FORMAT = re.compile(r"0\.(0+)%?")
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')
_NOT_IN_XML = dict.fromkeys((0xFFFE, 0xFFFF))
_LEFT, _WRAPPED = Alignment("left", "top"), Alignment("left", "top", wrap_text=True)


class WorkbookReader:
    def __init__(self, path: Path, limits: Limits) -> None:
        self.path, self.limits = path, limits
        limits.check_size(path, path.stat().st_size)
        self._formulas: Any = None
        with self._reading():
            self._check_parts()
            self._values = load_workbook(path, read_only=True, data_only=True, keep_links=False)
        self.names = [sheet.title for sheet in self._values.worksheets]
        if len(self.names) > MOST_SHEETS:
            self.close()
            raise refusal(path, f"This has more than {MOST_SHEETS} sheets.")

    def close(self) -> None:
        for workbook in filter(None, (self._values, self._formulas)):
            workbook.close()

    def is_hidden(self, name: str) -> bool:
        return self._values[name].sheet_state != "visible"

    def rows(self, name: str) -> Iterator[Row]:
        with self._reading():
            has_formulas, merged = self._survey(name)
            if has_formulas and not self._formulas:
                self._formulas = load_workbook(self.path, read_only=True, keep_links=False)
            written = _cells(self._formulas[name]) if has_formulas else repeat(())
            above: list[str] = []
            for number, (cells, formulas) in enumerate(zip(_cells(self._values[name]), written, strict=False), 1):
                if number > LAST_ROW:
                    raise refusal(self.path, f'The sheet "{name}" goes on past the last row that a workbook can have.')
                row = _row(number, cells, formulas)
                for column in merged.get(number, ()):
                    row.cells.extend([""] * (column + 1 - len(row.cells)))
                    row.cells[column] = above[column] if column < len(above) else ""
                above = row.cells
                yield row

    @contextmanager
    def _reading(self) -> Iterator[None]:
        warnings.filterwarnings("ignore", module="openpyxl")
        try:
            yield
        except (BookFaults, PermissionError):
            raise
        except Exception as error:  # A damaged workbook can fail anywhere in the zip, XML or cell parsers.
            problem = "This is not an .xlsx workbook that can be read. It may be damaged, or have a password."
            raise refusal(self.path, problem) from error

    def _check_parts(self) -> None:
        # The zip reader stops at each part's declared size, so these figures can be trusted.
        with zipfile.ZipFile(self.path) as archive:
            parts = archive.infolist()
        held = sum(part.file_size for part in parts if "worksheets/" not in part.filename)
        for size, most in (
            (sum(part.file_size for part in parts), self.limits.unpacked_bytes),
            (held, MOST_HELD_BYTES),
        ):
            if size > most:
                raise refusal(
                    self.path, f"This unpacks to over {most // MEGABYTE:,} MB, the limit for {self.limits.what}."
                )

    def _survey(self, name: str) -> tuple[bool, dict[int, list[int]]]:
        """What openpyxl does not stream: whether there are formulas, and which cells are merged with the one above."""
        has_formulas, rows, ranges, tail = False, 0, set[bytes](), b""
        sheet: Any = self._values[name]
        with sheet._get_source() as part:
            while chunk := part.read(MEGABYTE):
                text, tail = tail + chunk, chunk[-64:]
                has_formulas = has_formulas or bool(_FORMULA.search(text))
                ranges.update(_MERGED.findall(text))
                if (rows := rows + len(_ROW_END.findall(chunk))) > self.limits.rows:
                    raise self.limits.too_long(self.path)
        merged: dict[int, list[int]] = {}
        spanned = 0
        for column, top, _, bottom in (range_boundaries(found.decode()) for found in ranges):
            assert column and top and bottom
            if (spanned := spanned + bottom - top) > self.limits.rows:
                raise self.limits.too_long(self.path)
            for row in range(top + 1, bottom + 1) if column <= MOST_COLUMNS else ():
                merged.setdefault(row, []).append(column - 1)
        return has_formulas, merged


def _cells(sheet: Any) -> Iterator[Sequence[Any]]:
    # Some programs write a wrong size, and rows beyond it would be lost.
    sheet.reset_dimensions()
    yield from sheet.iter_rows()


def _row(number: int, cells: Sequence[Any], formulas: Sequence[Any]) -> Row:
    if any(cell.value is not None for cell in cells[MOST_COLUMNS:]):
        return Row(number, [], f"This has more than {MOST_COLUMNS} columns.")
    row = Row(number, tidied([_text(cell) for cell in cells[:MOST_COLUMNS]]))
    for at, cell in enumerate(cells[:MOST_COLUMNS]):
        if cell.data_type == "e":
            return row._replace(fault=f"This cell shows the error {cell.value}.", column=at)
        if formulas and formulas[at].data_type == "f" and cell.value is None and cell.data_type != "str":
            problem = "This formula has no saved value, and formulas are never run. Save it from a spreadsheet program."
            return row._replace(fault=problem, column=at)
    return row


def _text(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return _as_shown(Decimal(f"{value:.{EXACT_DIGITS}g}"), cell.number_format or "")
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case _:
            return str(value)


def _as_shown(number: Decimal, number_format: str) -> str:
    """With its format's percent sign, and the zeros of a simple format, but never with fewer digits than it has."""
    percent = "%" if "%" in _LITERAL.sub("", number_format) else ""
    fixed = _FIXED_FORMAT.fullmatch(number_format)
    whole, _, fraction = plain(number * 100 if percent else number).partition(".")
    return f"{whole}.{fraction.ljust(len(fixed[1]) if fixed else 0, '0')}".removesuffix(".") + percent


class Column(NamedTuple):
    chars: int
    number_format: str = TEXT
    choices: Sequence[str] = ()
    """For a dropdown."""


class WorkbookWriter:
    def __init__(self) -> None:
        self._workbook = Workbook(write_only=True)

    def add_sheet(self, name: str, columns: Sequence[Column], heading_row: int) -> None:
        self._sheet: Any = self._workbook.create_sheet(name)
        self._columns, self._heading_row, self._written = columns, heading_row, 0
        self._sheet.freeze_panes = f"A{heading_row + 1}"
        for number, column in enumerate(columns, 1):
            # A column's own format is that of its empty cells, where people add rows.
            whole = self._sheet.column_dimensions[letter := get_column_letter(number)]
            whole.width = min(max(column.chars, GENERAL_CHARS), WIDEST_COLUMN_CHARS) + 3
            whole.number_format, whole.alignment = column.number_format, _LEFT
            if column.choices:
                cells = f"{letter}{heading_row + 1}:{letter}{LAST_ROW}"
                listed = f'"{",".join(column.choices)}"'
                self._sheet.data_validations.append(DataValidation("list", listed, sqref=cells, allow_blank=True))

    def add_row(self, cells: Sequence[str]) -> None:
        self._written += 1
        # A title or a comment runs on over the empty cells beside it.
        wrap = self._written > self._heading_row and not is_comment(next(filter(None, cells), ""))
        pairs = list(zip(cells, chain(self._columns, repeat(Column(0))), strict=False))
        wide = [text for text, column in pairs if wrap and column.chars > WIDEST_COLUMN_CHARS]
        if (lines := max((len(textwrap.wrap(text, WIDEST_COLUMN_CHARS)) for text in wide), default=1)) > 1:
            # Not every spreadsheet fits a row to its text on opening.
            self._sheet.row_dimensions[self._written].height = min(lines * LINE_POINTS, TALLEST_ROW_POINTS)
        self._sheet.append([self._cell(text, column, wrap) if text else None for text, column in pairs])

    def save(self, path: Path) -> None:
        self._workbook.save(path)

    def _cell(self, text: str, column: Column, wrap: bool) -> Any:
        cell: Any = WriteOnlyCell(self._sheet, text.translate(_NOT_IN_XML))
        cell.data_type, cell.number_format = "s", column.number_format
        cell.alignment = _WRAPPED if wrap and column.chars > WIDEST_COLUMN_CHARS else _LEFT
        if self._written == self._heading_row:
            cell.font = Font(name="Calibri", size=11, bold=True)
        figures = column.number_format != TEXT
        if figures and (found := PLAIN_NUMBER.fullmatch(text)) and len(text) <= GENERAL_CHARS:
            cell.value = Decimal(text.removesuffix("%")).scaleb(-2 if found[2] else 0)
            cell.number_format = PERCENT if found[2] else column.number_format
        elif figures and DATE.fullmatch(text):
            with suppress(ValueError):
                cell.value = date.fromisoformat(text)
        elif inert(text) != text:
            # So that it stays text even when someone edits the cell.
            cell.quotePrefix = True
        return cell
