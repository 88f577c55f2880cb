import asyncio
import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import degenerate
import pytest
from support import python

from evalscope_math.grading import Reason, grade, limits

TOWER = "9^{9^{9^{9}}}"


@pytest.mark.parametrize(
    ("gold", "response", "label"), [pytest.param(*case, id=name) for name, *case in degenerate.cases()]
)
def test_degenerate_output(gold, response, label):
    verdict = grade(response=response, gold=gold)
    assert verdict.reason in (Reason.EQUAL, Reason.PAST_LIMIT) if label is None else verdict.correct == label


@pytest.mark.parametrize(
    "answer",
    [
        rf"\gcd({TOWER}, 3)",
        rf"\lfloor {TOWER} \rfloor",
        rf"\sin({TOWER})",
        "3E99999999",
        "1" + r" \pm 1" * 40,
        "e^{e^{e^{e^{e}}}}",
        r"\sum_{k=1}^{30000} \frac{k}{k+1}",
        # Found by fuzzing: nested sums are slow to evaluate.
        r"\sum_{k=1}^{2}2" * 19 + "k",
        "√" * 1000 + "2",
        "-" * 100 + "x",
        "(" * (limits.MAX_DEPTH + 1) + "x" + ")" * (limits.MAX_DEPTH + 1),
        "+".join("x" * limits.MAX_TOKENS),
        ", ".join("1" * (limits.MAX_ITEMS + 1)),
        "1" * (limits.MAX_ANSWER_LENGTH + 1),
        "1" * limits.MAX_RESPONSE_LENGTH,
    ],
    ids=lambda answer: answer[:20],
)
def test_past_a_limit(answer):
    assert grade(response=f"\\boxed{{{answer}}}", gold="204").reason is Reason.PAST_LIMIT


@pytest.mark.parametrize(
    "marker",
    [r"\boxed{", r"\boxed{}", "<think>", "</think>", "<", "<answer>", "Answer:", "Answer: \n\n", "ANSWER: ?\n",
     "\nUser:", "\n#", "The answer is ", '"answer": "', "答案：", "$", r"\[", "-", "**",
     "```python\n", "if the answer is " + r"\[" * 900],
    ids=lambda marker: repr(marker[:20]),
)  # fmt: skip
def test_a_marker_repeated_for_a_megabyte(marker):
    loop = marker * (1_000_000 // len(marker))
    assert not grade(response=loop, gold="7").correct
    assert not grade(response=f"Answer: {loop}.", gold="7").correct
    assert grade(response=f"{loop}</think>\\boxed{{7}}", gold="7").correct


def test_code_in_a_response_is_never_run(tmp_path):
    target = tmp_path / "touched"
    for gold in ("x+1", "1"):
        assert not grade(response=f"\\boxed{{__import__('pathlib').Path('{target}').touch()}}", gold=gold).correct
    assert not target.exists()


def test_the_same_verdicts_from_threads_asyncio_and_spawned_processes():
    calls = [
        partial(
            grade, response=rf"\boxed{{{'+0' * (n % 40)}+\sqrt{{{n * n * 2}}}\sin(\pi/2)}}", gold=rf"{n + n % 2}\sqrt2"
        )
        for n in range(1, 200)
    ]
    expected = [n % 2 == 0 for n in range(1, 200)]

    async def from_asyncio():
        return await asyncio.gather(*map(asyncio.to_thread, calls))

    for pool in (ThreadPoolExecutor(16), ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))):
        with pool:
            assert [future.result().correct for future in [pool.submit(call) for call in calls]] == expected
    assert [verdict.correct for verdict in asyncio.run(from_asyncio())] == expected


def test_imports_are_lazy_and_global_settings_stay(tmp_path):
    python(
        r"""
import decimal, signal, sys
def settings():
    limits = sys.getrecursionlimit(), sys.get_int_max_str_digits()
    return limits, signal.getsignal(signal.SIGINT), decimal.getcontext().prec
before = settings()
from evalscope_math.grading import grade
assert grade(response=r"\boxed{(0.5, 1{,}000)}", gold=r"(\frac12, 1000)").correct
assert not {"evalscope", "sympy", "mpmath"} & set(sys.modules)
assert grade(response=r"\boxed{\sqrt8}", gold=r"2\sqrt2").correct
import mpmath, sympy
assert "evalscope" not in sys.modules
assert (settings(), mpmath.mp.prec, sympy.core.parameters.global_parameters.evaluate) == (before, 53, True)
""",
        cwd=tmp_path,
    )
