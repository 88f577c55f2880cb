import pytest
from support import run_of

from evalscope_math.data import DataError
from evalscope_math.stats import compare


def test_nothing_in_common():
    with pytest.raises(DataError, match="no problem in common"):
        compare(run_of([["1"]]), run_of([]))
