import tomllib
from pathlib import Path

import pytest

from evalscope_math.grading import grade

CASES = [
    pytest.param(group.get("problem"), case, id=f"{path.stem}: {group['rule']}")
    for path in sorted(Path(__file__).with_name("cases").rglob("*.toml"))
    for group in tomllib.loads(path.read_text("utf-8"))["group"]
    for case in group["cases"]
]


@pytest.mark.parametrize(("problem", "case"), CASES)
def test_case(problem, case):
    response = f"\\boxed{{{case['box']}}}" if "box" in case else case["response"]
    options = {option: case[option] for option in ("strict", "truncated", "thinking") if option in case}
    verdict = grade(response=response, gold=case["gold"], problem=problem, **options)
    assert (verdict.answer, verdict.reason) == (case.get("box", case.get("answer")), case["reason"])
    assert verdict.correct == (case["reason"] == "equal")
