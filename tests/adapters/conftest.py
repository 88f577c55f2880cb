import pytest
from support import sums, write_rows


@pytest.fixture
def eight(tmp_path):
    """A data file of eight sums."""
    return write_rows(tmp_path / "data" / "test.jsonl", [{**row, "answer": str(row["answer"])} for row in sums(8)])
