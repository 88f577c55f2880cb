import pytest
from support import ROOT, read_rows

from evalscope_math.data import DataError
from evalscope_math.data.responses._finish_reasons import Finish, finish_of, finish_of_output


@pytest.mark.parametrize(
    ("finish", "reasons"),
    [
        (Finish.FINISHED, ["stop", " STOP ", "end_turn", "tool_calls", {"type": "stop", "matched": 2}]),
        (Finish.CUT_OFF, ["length", "MAX_TOKENS", "repetition", "model_context_window_exceeded", {"type": "length"}]),
        (Finish.FAILED, ["abort", "error", "insufficient_system_resource", "failed", "content_filter"]),
        (None, [None, "", "unknown", float("nan")]),
    ],
)
def test_finish_reasons_are_sorted(finish, reasons):
    assert {finish_of(reason) for reason in reasons} == {finish}


def test_an_unknown_reason_is_named():
    with pytest.raises(DataError, match="'out_of_tea'"):
        finish_of("out_of_tea")


def test_a_saved_rejection_is_a_failure_but_a_reply_that_filled_the_context_is_cut_off():
    path = ROOT / "tests/stored/version_1/run_with_a_rejection/predictions/replay/aime24_default.jsonl"
    outputs = [row["model_output"] for row in read_rows(path)]
    assert list(map(finish_of_output, outputs)) == [Finish.FINISHED, Finish.FAILED, Finish.FINISHED]
    assert finish_of_output(outputs[1] | {"id": "reply", "usage": {"output_tokens": 9}}) is Finish.CUT_OFF
