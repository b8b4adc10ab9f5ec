"""An xlsx workbook's sheets as tab-separated text."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import islice

from rules.core import Refusal

MOST_SHEETS = 8
MOST_ROWS = 500
MOST_COLUMNS = 60


def sheets_of(content: bytes) -> dict[str, str]:
    """The visible ones, by title. A formula gives the value that it had when it was saved."""
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(BytesIO(content), read_only=True, data_only=True, keep_links=False)
            shown = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            return {
                sheet.title: "\n".join(
                    "\t".join(_cells(row)).rstrip("\t") + "\t"
                    for row in sheet.iter_rows(1, MOST_ROWS, 1, MOST_COLUMNS, values_only=True)
                )
                for sheet in islice(shown, MOST_SHEETS)
            }
    except Exception:  # The library has no error of its own for a damaged file.
        raise Refusal("That workbook is damaged. Save it again as xlsx or CSV.") from None


def _cells(row: tuple[object, ...]) -> Iterator[str]:
    for value in row:
        whole = int(value) if isinstance(value, float) and value.is_integer() else value
        yield "" if whole is None else " ".join(str(whole)[:400].split())
