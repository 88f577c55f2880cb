import json
import os
from pathlib import Path

import pytest
from hypothesis import settings

from evalscope_math.cli import main

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """The folder with datasets/ and responses/."""
    folder = os.environ.get("EVALSCOPE_MATH_DATA")
    if not folder:
        pytest.skip("EVALSCOPE_MATH_DATA is not set")
    return Path(folder).resolve()


@pytest.fixture
def command(capsys):
    """Run `evalscope-math` in this process."""

    class Command:
        def __call__(self, *arguments):
            capsys.readouterr()
            status = main([str(argument) for argument in arguments])
            output = capsys.readouterr()
            assert status == 0, output.err
            return output.out

        def json(self, *arguments):
            return json.loads(self(*arguments, "--format", "json"))

        def error(self, *arguments):
            capsys.readouterr()
            assert main([str(argument) for argument in arguments]) == 1
            output = capsys.readouterr()
            assert output.out == ""
            assert output.err.count("\n") == 1
            return output.err

    return Command()
