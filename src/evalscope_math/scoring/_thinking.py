"""What a run's own responses show about whether its model thinks before it replies."""

from ..data.responses import MISSING, GradedResponse, Response
from ..grading import opens_reasoning
from ._grading import as_of_a_thinking_model

_STRAY = 10


class ThinkingEvidence:
    """Shown every response of a run, and only then asked to revise their grades."""

    def __init__(self) -> None:
        self._reasoned = self._finished_plainly = 0
        self._without_finish = self._closed_unopened = self._unmarked = 0

    def see(self, response: Response, graded: GradedResponse) -> None:
        self._reasoned += graded.reasoned
        self._finished_plainly += graded.truncated is False and not graded.reasoned
        if graded.truncated is None:
            self._without_finish += 1
            if not graded.reasoned:
                self._unmarked += 1
            elif not response.reasoning and not opens_reasoning(response.text):
                self._closed_unopened += 1

    @property
    def thinks(self) -> bool:
        """A stray marker among many responses that finish without one is a base model running on."""
        return self._reasoned > 0 and _STRAY * self._reasoned >= self._finished_plainly

    @property
    def _prompt_opens_reasoning(self) -> bool:
        return 2 * self._closed_unopened > self._without_finish

    def revised(self, graded: GradedResponse) -> GradedResponse:
        if graded.reasoned or graded.reason == MISSING.reason:
            return graded
        if graded.truncated is None and self._prompt_opens_reasoning:
            return as_of_a_thinking_model(graded._replace(truncated=True))._replace(truncated=None)
        return as_of_a_thinking_model(graded) if self.thinks else graded

    def notes(self) -> list[str]:
        if not (self._prompt_opens_reasoning and self._unmarked):
            return []
        return [
            "There are no finish reasons, and most responses close a reasoning block that the prompt opened. "
            f"The {self._unmarked} that never close it count as unfinished; --no-thinking grades them as they stand."
        ]
