"""The errors on real responses are the ones that docs/measurements.md states."""

import pytest
from support import read_rows

from evalscope_math.grading import grade


@pytest.mark.parametrize(
    ("files", "labelled", "false_accepts", "false_rejects"),
    [("responses/*.jsonl.gz", 7045, 0, 6), ("responses/recent/*.jsonl.gz", 5953, 1, 10), ("cases/*.jsonl", 403, 0, 0)],
)
def test_errors_and_doubt(real_data, files, labelled, false_accepts, false_rejects):
    rows = [row for row in read_rows(*real_data.glob(files)) if row["label"] is not None]
    verdicts = [grade(response=row["response"], gold=row["gold"], problem=row.get("problem")) for row in rows]
    errors = [verdict for verdict, row in zip(verdicts, rows, strict=True) if verdict.correct != row["label"]]
    accepted = sum(verdict.correct for verdict in errors)
    assert (len(rows), accepted, len(errors) - accepted) == (labelled, false_accepts, false_rejects)
    if errors:
        assert sum(verdict.doubtful for verdict in errors) >= len(errors) * 0.75
        assert sum(verdict.doubtful for verdict in verdicts) <= len(verdicts) * 0.03
