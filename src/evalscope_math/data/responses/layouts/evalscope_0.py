"""EvalScope before 1.0, which is only told apart in order to say so."""

from .._layout import About, Layout

LAYOUT = Layout(
    harness="EvalScope",
    signature=("model_spec", "answer_id", "raw_input"),
    about=lambda _file, _row: About(refusal="EvalScope 0.x wrote this; its layout is read from version 1.0 on"),
)
