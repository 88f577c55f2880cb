"""The lines that EvalScope appends to its prediction and review files."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

_INDEX = re.compile(rb'\{"index": (\d+),')


def saved_rows(path: Path, *, latest_only: bool = False) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each whole row, with its place. A torn line is passed over: its sample then counts as missing."""
    if not path.is_file():
        return
    with path.open("rb") as file:
        superseded = _superseded_lines(file) if latest_only else set()
        for number, line in enumerate(file, start=1):
            if number in superseded:
                continue
            try:
                row = json.loads(line)
            except ValueError:
                continue
            if isinstance(row, dict) and isinstance(row.get("index"), int):
                yield f"{path}, line {number}", row


def _superseded_lines(file: BinaryIO) -> set[int]:
    latest: dict[bytes, int] = {}
    superseded = set()
    for number, line in enumerate(file, start=1):
        if (index := _INDEX.match(line)) and line.endswith(b"\n"):
            superseded.add(latest.get(index[1], 0))
            latest[index[1]] = number
    file.seek(0)
    return superseded
