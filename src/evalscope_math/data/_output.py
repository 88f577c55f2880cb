"""Writing files."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

_FORMULA_START = re.compile(r"\s*[=+\-@]|[\t\r']")


@contextmanager
def atomic_writer(path: Path) -> Iterator[TextIO]:
    """A text file that appears at `path` whole, or not at all."""
    if path.exists() and not path.is_file() and not path.is_dir():  # a pipe or a device must not be replaced
        with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            yield file
        return
    target = path.resolve()
    partial = target.with_name(f".{target.name}.{secrets.token_hex(4)}.partial")
    try:
        with partial.open("x", encoding="utf-8", errors="backslashreplace", newline="") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        if error.filename == str(partial):
            error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)


def spreadsheet_text(cell: object) -> object:
    """Keep text such as `=1+2` or `-2+7i` from being run as a formula, with the customary apostrophe."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA_START.match(cell) else cell
