"""Sort answers into groups of equivalent ones, for majority voting."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from ._grade import equivalent
from ._question import question_of
from ._verdict import UnreadableError
from .kinds import read_answers
from .limits import PastLimitError

_MAX_CANDIDATES = 16
_MAX_WITNESSES = 8
_MAX_CACHED_LENGTH = 300


@dataclass(eq=False)
class _Group:
    members: list[str] = field(default_factory=list)
    witnesses: dict[Hashable, str] = field(default_factory=dict)
    """One member for each wording. `5` equals both `5 cm` and `5 m`, so one member cannot speak for all."""

    def admits(self, answer: str) -> bool:
        return all(equivalent(answer, witness) for witness in list(self.witnesses.values())[-_MAX_WITNESSES:])


def group_answers(answers: Iterable[str]) -> list[list[str]]:
    """Groups whose members are all `equivalent` to each other. The result does not depend on the order of the input.

    Comparing every pair would be quadratic, so an answer meets only the groups that share a key with it.
    """
    groups: list[_Group] = []
    by_key: dict[Hashable, dict[_Group, None]] = {}
    for answer in sorted(set(answers)):
        keys, wording = _profile(answer) if len(answer) <= _MAX_CACHED_LENGTH else _profile.__wrapped__(answer)
        candidates = dict.fromkeys(group for key in keys for group in list(by_key.get(key, ()))[-_MAX_CANDIDATES:])
        group = next((group for group in candidates if group.admits(answer)), None)
        if group is None:
            groups.append(group := _Group())
        group.members.append(answer)
        group.witnesses.setdefault(wording, answer)
        for key in keys:
            by_key.setdefault(key, {})[group] = None
    return [group.members for group in groups]


@lru_cache(maxsize=8192)
def _profile(text: str) -> tuple[list[Hashable], Hashable]:
    """An answer's keys, and its wording: its first key, with its units and names."""
    try:
        (answer,) = read_answers(text, question=question_of(None))
        said = frozenset(text for text in answer.texts if text.isalpha() or text in "%°_")
        return answer.keys, (answer.keys[0], said, answer.texts[-2:] if "_" in said else ())
    except (PastLimitError, UnreadableError, RecursionError):
        return [text], text
