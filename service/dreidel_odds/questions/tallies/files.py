"""A file's bytes as text, or as the rows of a workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence

from dreidel_odds.errors import FieldError, InvalidFields, Reason

MOST_BYTES, _MOST_UNPACKED = 16 * 2**20, 4 * 2**20
_MOST_AT_ONCE = 2**19  # cells are streamed, but styles are read whole, and take far longer
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1255")
_UNREADABLE = 'This file is neither text nor an .xlsx workbook. Save it as .xlsx or "CSV UTF-8".'
_TOO_LARGE = "This workbook unpacks to too much. Save its sheet as CSV."

Records = Iterator[tuple[int, Sequence[object]]]
"""Each row's number, and its values."""


def refusal(message: str, reason: Reason) -> InvalidFields:
    return InvalidFields(FieldError("sheet", message, reason))


def opened(data: bytes) -> tuple[str | Records, str]:
    """What the file holds, and its encoding."""
    if data.startswith(b"PK\3\4"):
        return _workbook_records(data), "xlsx"
    import chardet  # here, as openpyxl is below, so that only a file waits for it to load

    found = chardet.detect(data, max_bytes=MOST_BYTES, include_encodings=_ENCODINGS)
    encoding = str(found["encoding"]).lower()
    try:
        return data.decode(encoding), "utf-8" if encoding in ("ascii", "utf-8-sig") else encoding
    except (LookupError, UnicodeError):
        raise refusal(_UNREADABLE, "malformed") from None


def _workbook_records(data: bytes) -> Records:
    import openpyxl

    warnings.filterwarnings("ignore", ".*(style|not supported)", module="openpyxl")
    filled = set()
    try:
        for sheet in openpyxl.load_workbook(_Unpacked(data), read_only=True, data_only=True):
            sheet.reset_dimensions()  # it may claim any size, and its rows would be padded to that
            for number, values in enumerate(sheet.values, 1):
                if set(values) - {None, ""}:
                    filled.add(sheet)
                if len(filled) > 1:
                    raise refusal("Several of its sheets hold cells. Keep one.", "ambiguous")
                yield number, values
    except InvalidFields:
        raise
    except OverflowError:
        raise refusal(_TOO_LARGE, "too_long") from None
    except Exception as error:  # openpyxl has no error of its own for a damaged workbook
        raise refusal(_UNREADABLE, "malformed") from error


class _Unpacked(io.BytesIO):
    """A workbook with its parts uncompressed, which lets itself be read only so much."""

    def __init__(self, data: bytes) -> None:
        self._allowance = 3 * _MOST_UNPACKED
        with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(self, "w") as unpacked:
            if sum(part.file_size for part in packed.infolist()) > _MOST_UNPACKED:
                raise OverflowError
            for part in packed.infolist():
                # A part may understate its size, and only a deflated one is unpacked piecemeal.
                if part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    unpacked.writestr(part.filename, packed.open(part).read(part.file_size))

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        self._allowance -= max(len(data), 4096)  # thousands of sheets may point at one part
        if self._allowance < 0 or len(data) > _MOST_AT_ONCE:
            raise OverflowError
        return data
