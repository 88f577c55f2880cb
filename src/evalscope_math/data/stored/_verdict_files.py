"""Verdict files: one row a response, as JSON Lines or CSV. People edit them, and `report` and `compare` read them."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, TextIO

from ...grading import Reason
from .._errors import DataError, excerpt
from .._output import atomic_writer, spreadsheet_text
from .._protocol import RunProtocol
from ..problems import Problem
from ..responses import JUDGE_FAILED, MISSING, Entry, GradedResponse, ResponseSet
from ..tables import Row
from ._plan import FORMAT_VERSION, check_format_version

KEPT_IN_VERDICT_FILE = 2_000
"""Characters of each response's ending."""

OVERRULED = "overruled"
"""The reason where a person changed `correct` in a verdict file."""

_UNMATCHED = "unmatched"
_JUDGED = ("judge", JUDGE_FAILED)
_CUT_MARK = "[...] "
_TRUTHS = {"true": True, "1": True, "false": False, "0": False}
_NUMBER = re.compile(r"-?\d+(\.\d+)?([eE][-+]?\d+)?")
_COUNT = re.compile(r"\d{1,15}(\.00?)?|\d(\.\d+)?[eE]\+0\d")  # as pandas and spreadsheets may save it
# Saving from a spreadsheet would turn these into a date, a time or a rounded number.
_RETYPED = re.compile(r"\d{1,4}([-/:]\d{1,4}){1,2}|[\d.]{12,}")


class VerdictWriter:
    """Streams verdicts. The protocol is stated on the first row of each source."""

    def __init__(self, file: TextIO, *, as_csv: bool) -> None:
        self._file, self._as_csv = file, as_csv
        self._table: csv.DictWriter[str] | None = None
        self._current: ResponseSet | None = None

    def write(self, origin: ResponseSet, where: str, problem: Problem, graded: GradedResponse | None) -> None:
        """A `graded` of None is a row that matched no problem."""
        row = _row(origin, where, problem, graded)
        if origin is not self._current:
            row["protocol"] = {**asdict(origin.protocol), "incomplete": origin.incomplete}
        self._current = origin
        if not self._as_csv:
            self._file.write(json.dumps(row) + "\n")
            return
        if self._table is None:
            self._file.write("\ufeff")  # Excel reads UTF-8 only with it
            self._table = csv.DictWriter(self._file, list(row))
            self._table.writeheader()
        row["protocol"] = row["protocol"] and json.dumps(row["protocol"])
        self._table.writerow({name: _cell(value) for name, value in row.items()})


@contextmanager
def verdict_writer(path: Path) -> Iterator[VerdictWriter]:
    with atomic_writer(path) as file:
        yield VerdictWriter(file, as_csv=path.suffix.lower() == ".csv")


def _row(origin: ResponseSet, where: str, problem: Problem, graded: GradedResponse | None) -> dict[str, Any]:
    response = graded or GradedResponse(False, None, _UNMATCHED)
    ending = response.ending[-KEPT_IN_VERDICT_FILE:]
    omitted = response.omitted + len(response.ending) - len(ending)
    return {
        "row": response.where or where,
        "problem_id": problem.id,
        "gold": problem.gold,
        "extracted_answer": response.answer,
        "correct": graded and response.correct,
        "reason": response.reason,
        "rule": response.rule,
        "doubtful": response.doubtful,
        "ending": _CUT_MARK + ending if omitted else ending,
        "omitted": omitted,
        "truncated": response.truncated,
        "length": response.length,
        "tokens": response.tokens,
        "level": problem.level,
        "subject": problem.subject,
        "contest": problem.contest,
        "number": problem.number,
        "problem": problem.text,
        "model": origin.model,
        "benchmark": origin.benchmark,
        "harness": origin.harness,
        "harness_correct": response.harness_correct,
        "correct_as_graded": graded and response.correct != (response.reason == OVERRULED),
        "protocol": None,
        "format_version": FORMAT_VERSION,
    }


def _cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _RETYPED.fullmatch(value) else spreadsheet_text(value)


def is_verdict_row(row: Row) -> bool:
    return {"format_version", "extracted_answer", "reason"} <= row.values.keys()


def read_verdicts(rows: Iterable[Row], origin: ResponseSet) -> Iterator[Entry]:
    has_protocol = False
    for row in rows:
        values = row.values
        if row.from_cells:
            values = {name: cell.removeprefix("'") for name, cell in values.items()}
        try:
            if (version := _count(values, "format_version")) is None:
                raise ValueError("not a verdict row, as it has no format_version; remove it")
            check_format_version(version, row.where)
            names = _label(values, "model"), _label(values, "benchmark")
            if origin.planned and names != (origin.model, origin.benchmark):
                first = origin.model, origin.benchmark
                raise ValueError(f"the file holds verdicts of more than one model or benchmark: {first} and {names}")
            (origin.model, origin.benchmark), origin.planned = names, True
            origin.harness = values.get("harness") or origin.harness
            if values["protocol"]:
                _restore_protocol(values["protocol"], origin)
                has_protocol = True
            graded = _graded(values)
            if graded is None:
                origin.unmatched += 1
                continue
            entry = Entry(row.where, _problem(values), graded)
        except DataError:
            raise
        except ValueError as error:
            raise DataError(f"{row.where}: {error}") from None
        except (KeyError, TypeError, AttributeError) as error:
            raise DataError(f"{row.where}: not a whole verdict row ({error!r})") from None
        yield entry
    if not has_protocol:
        raise DataError(f"{origin.source}: no row holds the protocol, so rows were removed; a score needs them all")


def _problem(values: Mapping[str, Any]) -> Problem:
    return Problem(
        id=_label(values, "problem_id"),
        text=values["problem"] or "",
        gold=_label(values, "gold"),
        level=_label(values, "level"),
        subject=_label(values, "subject"),
        contest=_label(values, "contest"),
        number=_count(values, "number"),
    )


def _graded(values: Mapping[str, Any]) -> GradedResponse | None:
    """None for a row that matched no problem. Columns that version 1 lacks are read with `get`."""
    reason, correct = _label(values, "reason"), _truth(values, "correct")
    if reason in (_UNMATCHED, MISSING.reason):
        if correct:
            raise ValueError(f"this response is {reason}, so it cannot be overruled")
        return MISSING if reason == MISSING.reason else None
    if correct is None:
        raise ValueError("correct is empty; it must be true or false")

    answer = _label(values, "extracted_answer") or None
    as_graded = _truth(values, "correct_as_graded")
    if as_graded is None:  # in version 1 only the reason tells, and a judge's does not
        as_graded = correct if reason in _JUDGED else reason == Reason.EQUAL
    if correct != as_graded:
        reason = OVERRULED
    elif reason == OVERRULED:  # the edit was taken back
        reason = Reason.EQUAL if correct else Reason.DIFFERENT if answer else Reason.NO_ANSWER

    length = _count(values, "length") or 0
    omitted = _count(values, "omitted") if "omitted" in values else length
    ending = values.get("ending") or ""
    return GradedResponse(
        correct=correct,
        answer=answer,
        reason=reason,
        truncated=_truth(values, "truncated"),
        length=length,
        tokens=_count(values, "tokens"),
        rule=(values.get("rule") or "").strip(),
        doubtful=bool(_truth(values, "doubtful")) and reason != OVERRULED,
        ending=ending.removeprefix(_CUT_MARK) if omitted else ending,
        omitted=omitted or 0,
        where=_label(values, "row"),
        harness_correct=_truth(values, "harness_correct"),
    )


def _label(values: Mapping[str, Any], name: str) -> str:
    return "" if values[name] is None else str(values[name]).strip()


def _truth(values: Mapping[str, Any], name: str) -> bool | None:
    value = values.get(name)
    spelled = "" if value is None else str(value).strip().lower()
    if spelled and spelled not in _TRUTHS:
        raise ValueError(f"{name} is {excerpt(value)}; it must be true or false")
    return _TRUTHS.get(spelled)


def _count(values: Mapping[str, Any], name: str) -> int | None:
    value = values.get(name)
    spelled = "" if value is None else str(value).strip()
    if spelled and not _COUNT.fullmatch(spelled):
        raise ValueError(f"{name} is {excerpt(value)}; it must be a whole number, without separators")
    return int(float(spelled)) if spelled else None


def _restore_protocol(saved: Any, origin: ResponseSet) -> None:
    saved = json.loads(saved) if isinstance(saved, str) else saved | {"sampling": _with_numbers(saved["sampling"])}
    origin.incomplete |= saved.pop("incomplete")
    counts = {name: _count(saved, name) for name in ("repeats", "digits", "size")}
    origin.protocol = RunProtocol(**saved | counts)


def _with_numbers(value: Any) -> Any:
    """The table reader keeps numbers as text."""
    if isinstance(value, dict):
        return {name: _with_numbers(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [_with_numbers(inner) for inner in value]
    return json.loads(value) if isinstance(value, str) and _NUMBER.fullmatch(value) else value
