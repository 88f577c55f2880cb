"""Verdict files: one row a response, as JSON Lines or CSV. `report` and `compare` read them back."""

import csv
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, TextIO

from .._errors import DataError
from .._output import atomic_writer, spreadsheet_text
from .._protocol import RunProtocol
from ..problems import Problem
from ..responses import Entry, GradedResponse, ResponseSet
from ..tables import Row
from ._plan import FORMAT_VERSION, check_format_version

UNMATCHED = "unmatched"


class VerdictWriter:
    """Streams verdicts. The protocol is stated on the first row of each source."""

    def __init__(self, file: TextIO, *, as_csv: bool) -> None:
        self._file, self._as_csv = file, as_csv
        self._table: csv.DictWriter[str] | None = None
        self._current: ResponseSet | None = None

    def write(self, origin: ResponseSet, where: str, problem: Problem, attempt: GradedResponse | None) -> None:
        """An `attempt` of None is a row that matched no problem."""
        correct, answer, reason, truncated, length = attempt[:5] if attempt else (None, None, UNMATCHED, False, 0)
        row: dict[str, Any] = {
            "row": where,
            "problem_id": problem.id,
            "gold": problem.gold,
            "extracted_answer": answer,
            "correct": correct,
            "reason": reason,
            "truncated": truncated,
            "length": length,
            "level": problem.level,
            "subject": problem.subject,
            "contest": problem.contest,
            "number": problem.number,
            "problem": problem.text,
            "model": origin.model,
            "benchmark": origin.benchmark,
            "protocol": None
            if origin is self._current
            else {**asdict(origin.protocol), "incomplete": origin.incomplete},
            "format_version": FORMAT_VERSION,
        }
        self._current = origin
        if not self._as_csv:
            self._file.write(json.dumps(row) + "\n")
            return
        if self._table is None:
            self._file.write("\ufeff")  # Excel reads UTF-8 only with it
            self._table = csv.DictWriter(self._file, list(row))
            self._table.writeheader()
        row["protocol"] = row["protocol"] and json.dumps(row["protocol"])
        self._table.writerow({name: spreadsheet_text(value) for name, value in row.items()})


@contextmanager
def verdict_writer(path: Path) -> Iterator[VerdictWriter]:
    with atomic_writer(path) as file:
        yield VerdictWriter(file, as_csv=path.suffix.lower() == ".csv")


def is_verdict_row(row: Row) -> bool:
    return {"format_version", "extracted_answer", "reason"} <= row.values.keys()


def read_verdicts(rows: Iterable[Row], origin: ResponseSet) -> Iterator[Entry]:
    for where, values, from_cells in rows:
        try:
            check_format_version(values["format_version"], where)
            if from_cells:
                values = {name: cell.removeprefix("'") for name, cell in values.items()}
            if origin.planned and (values["model"], values["benchmark"]) != (origin.model, origin.benchmark):
                raise DataError(f"{where}: the file holds verdicts of more than one model or benchmark")
            origin.model, origin.benchmark, origin.planned = values["model"], values["benchmark"], True
            if values["protocol"]:
                _restore_protocol(values["protocol"], origin)
            if values["reason"] == UNMATCHED:
                origin.unmatched += 1
                continue
            labels = (values[name] for name in ("problem_id", "problem", "gold", "level", "subject", "contest"))
            problem = Problem(*labels, number=int(values["number"]) if values["number"] else None)  # type: ignore[misc]
            correct, truncated = (str(values[name]).lower() == "true" for name in ("correct", "truncated"))
            attempt = GradedResponse(
                correct, values["extracted_answer"] or None, values["reason"], truncated, int(values["length"])
            )
        except DataError:
            raise
        except (KeyError, TypeError, ValueError) as error:
            raise DataError(f"{where}: not a whole verdict row ({error!r})") from None
        yield Entry(where, problem, attempt)


def _restore_protocol(saved: Any, origin: ResponseSet) -> None:
    saved = json.loads(saved) if isinstance(saved, str) else saved
    origin.incomplete |= saved.pop("incomplete")
    # The table reader keeps numbers as text.
    numbers = {name: int(saved[name]) for name in ("repeats", "digits") if saved[name] is not None}
    sampling = {
        name: json.loads(value) if str(value).lstrip("-")[:1].isdigit() and isinstance(value, str) else value
        for name, value in saved["sampling"].items()
    }
    origin.protocol = RunProtocol(**saved | numbers | {"sampling": sampling})
