"""Rows find their problems in other wordings, and never another problem."""

import random
import re
from dataclasses import replace

import pytest
from support import read_rows

from evalscope_math.adapters import BENCHMARKS
from evalscope_math.data.problems import (
    Join,
    Match,
    Problem,
    ProblemIndex,
    clean_text,
    load_problems,
    pair_problems,
    text_id,
)

URN = (
    r"An urn holds 13 red balls and 15 blue balls. Four balls are drawn at random. The probability that exactly two "
    r"are red is $\frac{m}{n}$, where $m$ and $n$ are relatively prime positive integers. Find $m+n$."
)
ROOTS = "Find the largest real number $x$ such that $x^3 - 7x + 6 = 0$."
FIGURE = "What is the area of the shaded region? [asy] draw((0,0)--(4,0)--(4,3)--cycle); fill(unitsquare); [/asy]"
INSTRUCTION = "Solve the following problem. The last line of your reply should be of the form ANSWER: value.\n\n"


def problem(text, gold="1", name=""):
    return Problem(name or text_id(text), text, gold, source_id=name)


DATA = [problem(URN, "7", "urn"), problem(ROOTS, "2", "roots"), problem(FIGURE, "6"), problem("12 + 30 = ?", "42")]


def match(text, gold="", name="", data=DATA):
    return ProblemIndex(data).match(problem(text, gold, name))


def test_text_quote_and_id():
    assert match(URN.replace(" ", "  ")) == Match(DATA[0], Join.TEXT)
    assert match(f"Example: {ROOTS} It is 2.\nNow: {URN}") == Match(DATA[0], Join.QUOTE)
    assert match("", name="roots#3") == Match(DATA[1], Join.ID)


@pytest.mark.parametrize("before", ["", INSTRUCTION], ids=["bare", "in a prompt"])
@pytest.mark.parametrize("gold", ["7", "007", ""])
@pytest.mark.parametrize(
    "text",
    [
        URN.replace(r"$\frac{m}{n}$", r"\(\tfrac mn\)").replace("Four", "$4$"),
        URN.replace("holds", "contains") + " [asy] dot((8,9)); [/asy]".replace("[asy]", "See the figure. [asy]"),
        r"There are $13$ red and $15$ blue balls in an urn, and four are drawn at random. The probability that exactly "
        r"two of them are red can be written as $\frac{m}{n}$ for relatively prime positive integers. Find $m+n$.",
    ],
    ids=["markup", "diagram", "rewritten"],
)
def test_another_wording_is_joined_by_similarity(text, gold, before):
    assert match(before + text, gold) == Match(DATA[0], Join.SIMILARITY)


def test_the_gold_must_confirm_a_similar_text():
    assert match(URN.replace("holds", "contains"), "8") is None


@pytest.mark.parametrize("before", ["", INSTRUCTION], ids=["bare", "in a prompt"])
@pytest.mark.parametrize(
    ("number", "old", "new"),
    [
        (0, "13", "14"),
        (0, "13", "15"),
        (0, "13 red balls and 15", "15 red balls and 13"),
        (0, "Four", "Five"),
        (1, "x^3", "x"),
        (1, "7x", "x"),
        (1, "- 7", "+ 7"),
        (1, "x^3", "-x^3"),
        (1, "+ 6", "+ 6 + 2y"),
        (1, "= 0", "= 0.5"),
        (1, "largest", "smallest"),
        (2, "(4,3)", "(4,5)"),
        (3, "12", "112"),
        (3, "+", "*"),
    ],
)
def test_twins_are_never_joined_even_with_the_same_gold_and_id(number, old, new, before):
    twin = before + DATA[number].text.replace(old, new)
    for gold in (DATA[number].gold, ""):
        assert match(twin, gold) is None
        assert match(twin, gold, DATA[number].source_id) is None


def test_among_twins_a_rewording_finds_its_own():
    data = [problem(URN.replace("13", str(count))) for count in range(20, 2000)]
    for expected in data[::199]:
        assert match(expected.text.replace("holds", "contains"), data=data).problem is expected


def test_a_problem_past_the_limit_is_not_aligned():
    text = "Count these words. " * 2_000
    assert match(f"Now count{text[5:]}".replace("words", "terms", 1), "1", data=[problem(text)]) is None


def test_two_equally_similar_problems_are_told_apart_by_the_gold_alone():
    data = [
        problem(URN.replace("two are red", f"two are {colour}"), gold) for colour, gold in (("new", "3"), ("old", "4"))
    ]
    assert match(URN, data=data) is None
    assert match(URN, "4", data=data).problem is data[1]


@pytest.mark.parametrize("gold", ["", "9"])
def test_an_id_does_not_join_plainly_another_problem(gold):
    assert match("How many diagonals does a convex polygon with this many sides have?", gold, "urn") is None


def test_an_id_joins_a_translation_and_a_rewording_with_a_faulty_gold():
    translation = "罐中有 13 个红球和 15 个蓝球。随机取 4 个，恰有 2 个红球的概率为 m/n。求 m+n。"
    assert match(translation, "7", "urn") == Match(DATA[0], Join.ID)
    assert match(URN.replace("holds", "contains"), "8", "urn") == Match(DATA[0], Join.ID)


def test_no_problem_is_in_two_pairs_and_the_surest_pair_wins():
    reworded, roots = problem(URN.replace("holds", "has"), "7"), problem(ROOTS.replace("Find", "Determine"), "2")
    pairs = pair_problems([reworded, DATA[0], roots], DATA)
    assert pairs == [(DATA[0], Match(DATA[0], Join.TEXT)), (roots, Match(DATA[1], Join.SIMILARITY))]


@pytest.mark.parametrize(
    ("name", "files"),
    [("aime24", "aime24_h4.jsonl"), ("aime24", "aime24_m*"), ("aime24", "aime24_b*"), ("aime25", "aime25_I*")],
)
def test_every_real_aime_run_finds_its_thirty_problems(real_data, name, files):
    data = [p for path in real_data.glob(f"datasets/{files}") for p in load_problems(path, BENCHMARKS[name])]
    index, runs = ProblemIndex(data), list(real_data.glob(f"responses/{name}-*"))
    assert runs
    for rows in map(read_rows, runs):
        without_golds = [index.match(problem(clean_text(row["problem"]), "")).problem for row in rows]
        assert [int(found.gold) for found in without_golds] == [int(row["gold"]) for row in rows]
        assert [index.match(problem(clean_text(row["problem"]), row["gold"])).problem for row in rows] == without_golds
        assert len(set(without_golds)) == 30


def test_no_problem_of_math_500_is_taken_for_another_or_for_its_twin(real_data):
    data = load_problems(real_data / "datasets/math_500.jsonl", BENCHMARKS["math_500"])
    for fold in range(10):
        index = ProblemIndex([p for number, p in enumerate(data) if number % 10 != fold])
        assert [p.text for p in data[fold::10] if index.match(replace(p, gold=""))] == []
    index, chance = ProblemIndex(data), random.Random(0)
    for original in data:
        if numbers := list(re.finditer(r"\d+", original.text)):
            number = chance.choice(numbers)
            text = f"{original.text[: number.start()]}{int(number[0]) + 1}{original.text[number.end() :]}"
            assert index.match(replace(original, text=text)) is None, text
