"""Responses on their way to the grader, and what is kept of each afterwards."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from .._protocol import RunProtocol
from ..problems import Problem


class Response(NamedTuple):
    """What the model wrote.

    `reasoning` is what the server split off from `text`, and `length` counts the characters of both. `tokens` is the
    server's count. `truncated` and `tokens` are None where the source does not say.
    """

    text: str
    truncated: bool | None = None
    length: int = 0
    tokens: int | None = None
    reasoning: str = ""


class GradedResponse(NamedTuple):
    """What is kept of a response once it has a verdict.

    `reason` is the grader's, or `missing`, or `judge` where an LLM judge overruled it. `reasoned` says that the
    response shows a model that thinks. `ending` is as much of its end as the caller asked to keep, and `omitted`
    counts the characters before that. `where` names its file and line. `harness_correct` is the verdict of the harness
    that wrote the response, where its file has one.
    """

    correct: bool
    answer: str | None
    reason: str
    truncated: bool | None = None
    length: int = 0
    tokens: int | None = None
    rule: str = ""
    doubtful: bool = False
    reasoned: bool = False
    ending: str = ""
    omitted: int = 0
    where: str = ""
    harness_correct: bool | None = None


MISSING = GradedResponse(False, None, "missing")
"""A planned response that never came. It is wrong, and it stays in the denominator."""

JUDGE_FAILED = "judge_failed"
"""The reason where an LLM judge was asked but gave no verdict, so that the grader's stands."""


class Entry(NamedTuple):
    """A response in its place, with its problem. `outcome` is the response to grade, or the grade saved for it.

    `response` is the text behind a saved grade. `request` is a batch's id for it, which a retry shares, and `repeat`
    is whatever else its row has to tell it from an identical response, such as a seed.
    """

    where: str
    problem: Problem
    outcome: Response | GradedResponse
    response: Response | None = None
    harness_correct: bool | None = None
    request: str = ""
    repeat: str = ""


@dataclass
class ResponseSet:
    """One model's responses to one benchmark, from one place.

    The fields after `responses` are final only once it has been read. `planned` says that it holds a
    response, if only a missing one, for everything that the run set out to ask. `keeps_verdicts` says
    that its outcomes are graded already. `harness` names the program that wrote it, where that is not this package,
    and `counts_only` says that its verdicts tell how many of a row's responses are right, and not which.
    """

    source: str
    responses: Iterator[Entry] = field(default_factory=lambda: iter(()))
    model: str = ""
    benchmark: str = ""
    harness: str = ""
    counts_only: bool = False
    protocol: RunProtocol = field(default_factory=RunProtocol)
    planned: bool = False
    keeps_verdicts: bool = False
    incomplete: bool = False
    unmatched: int = 0
    notes: list[str] = field(default_factory=list)
