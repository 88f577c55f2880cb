"""The responses on which another harness's verdict is not ours."""

from typing import Any

from tabulate import tabulate

from ..data.problems import Problem
from ..data.responses import GradedResponse, ResponseSet
from ..reports import markdown_text, terminal_text

FORMATS = ("terminal", "markdown", "json")
_WIDEST_CELL = 60


class Disagreements:
    def __init__(self) -> None:
        self.rows: list[dict[str, Any]] = []
        self.judged = 0

    def see(self, _: ResponseSet, where: str, problem: Problem, graded: GradedResponse | None) -> None:
        if graded is None or graded.harness_correct is None:
            return
        self.judged += 1
        if graded.correct != graded.harness_correct:
            self.rows.append(
                {
                    "row": graded.where or where,
                    "problem_id": problem.id,
                    "gold": problem.gold,
                    "extracted_answer": graded.answer,
                    "reason": graded.reason,
                    "correct": graded.correct,
                    "harness_correct": graded.harness_correct,
                }
            )

    def render(self, output_format: str) -> str:
        title = f"The harness's verdict differs from ours on {len(self.rows)} of {self.judged} responses."
        if not self.rows:
            return f"{title}\n"
        escape, style = (markdown_text, "pipe") if output_format == "markdown" else (terminal_text, "simple")
        table = tabulate(
            [[escape(cell) for cell in _cells(row)] for row in self.rows],
            ["Accepted by", "Gold", "Answer", "Reason", "Row"],
            style,
            disable_numparse=True,
        )
        return f"{title}\n\n{table}\n"


def _cells(row: dict[str, Any]) -> list[str]:
    answer = row["extracted_answer"] or ""
    shown = answer if len(answer) <= _WIDEST_CELL else f"{answer[: _WIDEST_CELL - 3]}..."
    return ["us" if row["correct"] else "the harness", row["gold"], shown, row["reason"], row["row"]]
