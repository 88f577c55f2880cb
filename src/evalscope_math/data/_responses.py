"""Responses on their way to the grader, and what is kept of each afterwards."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ._plan import Protocol
from ._problems import Problem
from ._replies import Reply


class Attempt(NamedTuple):
    """One graded response. `reason` is the grader's, or `missing`, or `judge` where an LLM judge overruled it."""

    correct: bool
    answer: str | None
    reason: str
    truncated: bool = False
    length: int = 0


MISSING = Attempt(False, None, "missing")
"""A planned response that never came. It is wrong, and it stays in the denominator."""

JUDGE_FAILED = "judge_failed"
"""The reason where an LLM judge was asked but gave no verdict, so that the grader's stands."""


class Response(NamedTuple):
    """`outcome` is a reply to grade, or the attempt that was saved for it."""

    where: str
    problem: Problem
    outcome: Reply | Attempt


@dataclass
class ResponseSet:
    """One model's responses to one benchmark, from one place.

    The fields after `responses` are final only once it has been read. `planned` says that it holds a
    response, if only a missing one, for everything that the run set out to ask. `keeps_verdicts` says
    that its outcomes are saved attempts, not replies.
    """

    source: str
    responses: Iterator[Response] = field(default_factory=lambda: iter(()))
    model: str = ""
    benchmark: str = ""
    protocol: Protocol = field(default_factory=Protocol)
    planned: bool = False
    keeps_verdicts: bool = False
    incomplete: bool = False
    unmatched: int = 0
    notes: list[str] = field(default_factory=list)
