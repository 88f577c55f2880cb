from decimal import Decimal
from fractions import Fraction

import numpy
import pytest

from evalscope_math.grading import boxed_gold, gold_text, grade, integer_gold


@pytest.mark.parametrize(
    ("gold", "answer"),
    [
        (25, "025"),
        (25.0, "25"),
        (1e-7, "10^{-7}"),
        (0.1, r"\frac1{10}"),
        (Fraction(-2, 6), "-1/3"),
        (Decimal("2.50"), "5/2"),
        (numpy.int64(7), "7"),
        pytest.param(10**5000, "1" + "0" * 5000, id="5001 digits"),
        (r"We add them up to get $\boxed{\frac{1}{2}}$.", "0.5"),
    ],
)
def test_gold_spellings(gold, answer):
    assert grade(response=f"\\boxed{{{answer}}}", gold=gold).correct
    assert not grade(response=f"\\boxed{{{answer}+1}}", gold=gold).correct


@pytest.mark.parametrize("gold", ["", " ", "$$", r"\boxed{}", float("nan")])
def test_an_empty_gold_is_an_error(gold):
    with pytest.raises(ValueError, match="empty"):
        grade(response="", gold=gold)


@pytest.mark.parametrize("gold", [None, True, ["1"]])
def test_a_gold_of_another_type_is_an_error(gold):
    with pytest.raises(TypeError):
        grade(response="1", gold=gold)


@pytest.mark.parametrize(
    ("solution", "gold"),
    [
        (r"The roots are $\boxed{2}$ and $\boxed{7}$.", "2, 7"),
        (r"One root is $\boxed{2}$. The other is $\boxed{7}$.", "2, 7"),
        (r"It is $\boxed{1\frac12}$. As a decimal, that is $\boxed{1.5}$.", "1.5"),
        (r"So $a = \boxed{2}$. Their sum is $\boxed{9}$.", "9"),
        ("Nothing is boxed.", None),
    ],
)
def test_boxed_gold(solution, gold):
    assert boxed_gold(solution) == gold


@pytest.mark.parametrize(
    "solution",
    [
        r"The first factor gives $x = \boxed{2}$. The last one gives $x = \boxed{7}$.",
        r"We see that $\boxed{2}$ works. The product of the roots is 14, so $\boxed{7}$ does too.",
        r"Take $\boxed{2}$." + " This needs a proof." * 50 + r" Likewise we get $\boxed{7}$.",
    ],
    ids=["two sentences", "a product of roots", "far apart"],
)
def test_roots_boxed_apart_are_refused(solution):
    for read in (boxed_gold, gold_text):
        with pytest.raises(ValueError, match=r"boxes 2 and 7 .* ambiguous"):
            read(solution)


def test_a_printed_list_of_several_golds_is_refused():
    with pytest.raises(ValueError, match="list of several"):
        gold_text("['2', '7']")


def test_a_gold_after_a_label():
    assert gold_text("ANSWER: 2, 7") == "2, 7"


@pytest.mark.parametrize(
    ("text", "integer"), [("025", "25"), ("-1{,}000.0", "-1000"), (r"\textbf{(073)}", "73"), ("2.5", None)]
)
def test_integer_gold(text, integer):
    assert integer_gold(text) == integer
