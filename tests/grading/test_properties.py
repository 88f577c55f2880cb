from fractions import Fraction
from itertools import combinations

from hypothesis import assume, given
from hypothesis import strategies as st

from evalscope_math.grading import Verdict, equivalent, grade

small = st.integers(2, 40)
fractions = st.builds(Fraction, st.integers(-(10**6), 10**6), st.integers(1, 999))
dresses = st.sampled_from(
    [r"\boxed{%s}", "ANSWER: %s", "**Final Answer:** $%s$", "<answer>%s</answer>", "The answer is $%s$."]
)
pieces = r"\boxed{ } { \frac \sqrt ^ _ ( ) [ ] | , . = < \pm \cup \text{ $ x y 1 2 0 - + / ! % or and"
pieces += r" \infty \pi : \sin \{ \}"
soup = st.lists(
    st.sampled_from([*pieces.split(), " ", "\n", "Answer:", "is", "</think>", "答案", "√"]), max_size=14
).map("".join)


OTHER_KINDS = [
    "(1, 2)", "1 < x < 2", "2, 1", r"\{1, 2\}", "x = 1, y = 2", "y = 2x", "2x", "2x - y = 0", r"50\%", r"\{-3\}",
]  # fmt: skip


def accepts(answer, gold):
    """One direction only; `equivalent` tries both."""
    return grade(response=f"\\boxed{{{answer}}}", gold=gold).correct


def spellings(value):
    top, bottom = value.numerator, value.denominator
    return [
        f"{top}/{bottom}",
        rf"\dfrac{{{3 * top}}}{{{3 * bottom}}}",
        rf"{top} \cdot {bottom}^{{-1}}",
        rf"x = \left(\frac{{{top}}}{{{bottom}}}\right)",
        rf"\frac{{{top}\sqrt{{2}}}}{{\sqrt{{{2 * bottom**2}}}}}",
        rf"\frac{{{top}}}{{{bottom}}} \text{{ cm}}",
    ]


answers = st.one_of(fractions.flatmap(lambda value: st.sampled_from(spellings(value))), small.map(str), soup)


@given(fractions, dresses)
def test_a_value_equals_its_respellings(value, dress):
    for spelling in spellings(value):
        assert grade(response=dress % spelling, gold=value).correct, spelling


@given(fractions, st.integers(0, 60), dresses)
def test_a_value_differs_from_its_near_misses(value, power, dress):
    for spelling in spellings(value + Fraction(1, 10**power)):
        assert not grade(response=dress % spelling, gold=value).correct, spelling


@given(small, small)
def test_a_product_equals_its_expansion_only(a, b):
    assert equivalent(f"(x+{a})(x-{b})", f"x^2 + ({a - b})x - {a * b}")
    assert not equivalent(f"(x+{a})(x-{b})", f"x^2 + ({a - b})x + {a * b}")
    assert equivalent(rf"{a}\sqrt{{{b}}}", f"sqrt({a * a * b})")
    assert not equivalent(rf"{a}\sqrt{{{b}}}", f"sqrt({a * a * b + 1})")


@given(st.lists(small, min_size=2, max_size=6, unique=True), st.randoms())
def test_order_matters_in_a_tuple_but_not_in_a_list(items, random):
    shuffled = random.sample(items, len(items))
    first, second = (", ".join(map(str, entries)) for entries in (items, shuffled))
    assert equivalent(first, second)
    assert equivalent(f"({first})", f"({second})") == (items == shuffled)


@given(st.sampled_from(spellings(Fraction(1, 2)) + spellings(Fraction(-3))), st.data())
def test_answer_and_gold_can_change_places(first, data):
    second = data.draw(st.sampled_from(spellings(Fraction(1, 2)) + spellings(Fraction(-3)) + OTHER_KINDS))
    assert accepts(first, second) == accepts(second, first)


def test_answer_and_gold_of_other_kinds_can_change_places():
    pairs = [pair for pair in combinations(OTHER_KINDS, 2) if accepts(*pair) or accepts(*reversed(pair))]
    assert len(pairs) > 4
    assert all(accepts(*pair) and accepts(*reversed(pair)) for pair in pairs)


@given(soup | st.text(), dresses, answers, fractions)
def test_added_reasoning_never_changes_a_verdict(reasoning, dress, answer, gold):
    response = dress % answer
    for added in (f"<think>{reasoning}</think>", f"{reasoning}</think>"):
        assert grade(response=added + response, gold=gold) == grade(response=response, gold=gold)


@given(st.integers(0, 2000), dresses, fractions)
def test_unmarked_working_never_changes_a_verdict(steps, dress, value):
    working = "We want the answer to step 3, so we try $y = 4$.\n" * steps
    assert grade(response=working + dress % spellings(value)[0], gold=value).correct


@given(soup | st.text(), answers)
def test_arbitrary_text_never_raises(text, gold):
    assume(any(map(str.isdigit, gold)))
    for response in (text, f"\\boxed{{{text}}}", f"The answer is {text}"):
        assert isinstance(grade(response=response, gold=gold, problem=text), Verdict)
