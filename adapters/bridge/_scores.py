"""Our grades as EvalScope's scores, which its reviews hold."""

from evalscope.api.metric import Score

from ...data.responses import GradedResponse
from ...data.stored import SAVED_WITH_A_SCORE, graded_from_score

METRIC = "acc"


def score_of(graded: GradedResponse, prediction: str = "") -> Score:
    return Score(
        value={METRIC: float(graded.correct)},
        main_score_name=METRIC,
        prediction=prediction,
        extracted_prediction=graded.answer or "",
        explanation=graded.reason,
        metadata={name: getattr(graded, name) for name in SAVED_WITH_A_SCORE},
    )


def grade_of(score: Score) -> GradedResponse:
    return graded_from_score(vars(score))
