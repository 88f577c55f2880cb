from pathlib import Path

import pytest
from support import read_rows

from evalscope_math.grading import grade

CASES = [
    pytest.param(case, id=f"{path.stem}-{case['kind']}-{line}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.jsonl"))
    for line, case in enumerate(read_rows(path), start=1)
]


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    verdict = grade(**{name: value for name, value in case.items() if name not in ("kind", "label")})
    assert verdict.correct == case["label"], verdict


def test_real_responses(real_data):
    rows = [row for row in read_rows(*real_data.glob("responses/*.jsonl.gz")) if row["label"] is not None]
    wrong = [
        row["label"]
        for row in rows
        if grade(response=row["response"], gold=row["gold"], problem=row["problem"]).correct != row["label"]
    ]
    assert len(rows) > 7000
    assert len(wrong) <= 8
    assert wrong.count(False) <= 2
