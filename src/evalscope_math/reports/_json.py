"""Results as JSON. Accuracies are fractions of 1, and what is undefined is null."""

import json
from dataclasses import asdict
from typing import Any

from ..data.stored import FORMAT_VERSION
from ..stats import Comparison, Difference, Estimate, Summary


def as_json(value: object) -> str:
    return json.dumps(value, indent=2, allow_nan=False) + "\n"


def _estimate(found: Estimate, name: str = "accuracy") -> dict[str, Any]:
    return {name: found.value, "stderr": found.stderr, "ci95": [found.low, found.high], "problems": found.problems}


def summary_as_json(summary: Summary) -> dict[str, Any]:
    counts = ("responses", "correct", "truncated", "truncated_correct", "no_answer", "missing", "unmatched", "reasons")
    return {
        "format_version": FORMAT_VERSION,
        "model": summary.model,
        "benchmark": summary.benchmark,
        **_estimate(summary.accuracy),
        **{name: getattr(summary, name) for name in counts},
        "incomplete": summary.incomplete,
        "breakdowns": {
            name: {group: _estimate(found) for group, found in groups.items()}
            for name, groups in summary.breakdowns.items()
        },
        "pass_at_k": {str(k): _estimate(found) for k, found in summary.pass_at_k.items()},
        "maj_at_k": {str(k): _estimate(found) for k, found in summary.maj_at_k.items()},
        "protocol": asdict(summary.protocol),
        "notes": summary.notes,
    }


def comparison_as_json(comparison: Comparison) -> dict[str, Any]:
    def difference(found: Difference) -> dict[str, Any]:
        return {
            "accuracy_a": found.a,
            "accuracy_b": found.b,
            **_estimate(found.change, "difference"),
            "p_value": found.p_value,
        }

    return {
        "format_version": FORMAT_VERSION,
        "a": comparison.a,
        "b": comparison.b,
        "benchmark": comparison.benchmark,
        **difference(comparison.overall),
        "levels": {level: difference(found) for level, found in comparison.levels.items()},
        **{
            name: [
                {"problem_id": problem.id, "problem": problem.text, "a": before, "b": after}
                for problem, before, after in changes
            ]
            for name, changes in (("gained", comparison.gained), ("lost", comparison.lost))
        },
        "conclusion": comparison.conclusion,
        "warnings": comparison.warnings,
    }
