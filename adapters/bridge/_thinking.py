"""Revise scores once a run has shown that its model thinks. The sign may come after the response that it condemns."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from evalscope.api.metric import SampleScore

from ...data import atomic_writer
from ...data.responses import Response
from ...data.stored import saved_rows
from ...scoring import ThinkingEvidence, as_of_a_thinking_model
from ._scores import grade_of, score_of


def shows_thinking(samples: Iterable[SampleScore]) -> bool | None:
    """None where every response was cut off with no marker, which leaves it open."""
    evidence, any_ended = ThinkingEvidence(), False
    for sample in samples:
        graded = grade_of(sample.score)
        evidence.see(Response(""), graded)
        any_ended |= not graded.truncated
    return evidence.thinks or (False if any_ended else None)


def revise_for_thinking(samples: Iterable[SampleScore]) -> list[SampleScore]:
    """Take the credit from each response that never left its reasoning, and give those that changed."""
    changed = []
    for sample in samples:
        graded = grade_of(sample.score)
        # As with the option, only a finish reason shows that a response with no marker had ended.
        revised = as_of_a_thinking_model(graded._replace(truncated=graded.truncated is not False))
        if revised.reason != graded.reason:
            sample.score = score_of(revised._replace(truncated=graded.truncated), sample.score.prediction)
            changed.append(sample)
    return changed


def save_revised(reviews: Path, changed: Sequence[SampleScore]) -> None:
    scores = {sample.sample_id: sample.score for sample in changed}
    with atomic_writer(reviews) as file:
        for _, row in saved_rows(reviews):
            if row["index"] in scores:
                row["sample_score"]["score"] = scores[row["index"]].model_dump(mode="json")
            file.write(json.dumps(row, ensure_ascii=False) + "\n")
