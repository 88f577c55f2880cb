"""Golds, as data sets and spreadsheets leave them."""

import csv

import pytest
from support import read_rows, write_rows

from evalscope_math.adapters import BENCHMARKS, Benchmark
from evalscope_math.data import DataError
from evalscope_math.data.problems import is_reference_copy, load_problems
from evalscope_math.grading import equivalent, grade

QUIZ = Benchmark(name="quiz")
DATES = """
    1月2日 | 01月02日 | 2025年1月2日 | 2025年1月 | 01월 02일 | 2025/1/2 | 2025-01-02 | 2025. 1. 2. | 1/2/25 | 01/02/2025
    | 02.01.2025 | 02.01.25 | 02-01-25 | 2-Jan | 2-Jan-25 | Jan-25 | Jan 25 | 02. Jan | 02-janv. | 2-ene | 02.янв
    | 02/fev | 2025-01-02 00:00:00 | 2025-01-02T00:00:00.000 | 1/2/2025 12:00:00 AM | 3:04:00 | #NAME? | #DIV/0!
    | #ИМЯ? | #N/A
"""


def gold_of(tmp_path, columns=None, **row):
    path = write_rows(tmp_path / "rows.jsonl", [{"problem": "Text", **row}])
    return load_problems(path, QUIZ, columns)[0].gold


def gold_of_cell(tmp_path, cell):
    with (path := tmp_path / "rows.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["problem", "answer"], ["Text", cell]])
    return load_problems(path, QUIZ)[0].gold


@pytest.mark.parametrize("gold", [date.strip() for date in DATES.split("|")])
def test_what_a_spreadsheet_retyped_is_refused_in_any_format(tmp_path, gold):
    with pytest.raises(DataError, match=r"rows.csv.*line 2: a spreadsheet has retyped"):
        gold_of_cell(tmp_path, gold)
    with pytest.raises(DataError, match=r"rows.jsonl.*line 1: a spreadsheet has retyped"):
        gold_of(tmp_path, answer=gold)


@pytest.mark.parametrize(
    "gold",
    ["1/2", "2025/1", "3-4-5", "20-21-29", "1.000.000", "2-abc", "1-sin", "3:4", "4:30", "May 25", "3月", "$1/2/25$"],
)
def test_answers_that_only_resemble_dates_stay(tmp_path, gold):
    assert gold_of_cell(tmp_path, gold) == gold


def test_scientific_notation_is_read_from_json_but_not_from_a_cell(tmp_path):
    (tmp_path / "number.jsonl").write_text('{"problem": "Text", "answer": 6.02E+23}')
    for gold in (gold_of(tmp_path, answer="6.02E+23"), load_problems(tmp_path / "number.jsonl", QUIZ)[0].gold):
        assert grade(response=r"\boxed{6.02 \times 10^{23}}", gold=gold).correct
    with pytest.raises(DataError, match="retyped the gold as a rounded number"):
        gold_of_cell(tmp_path, "1.23457E+29")


@pytest.mark.parametrize("column", ["answer", "solution"])
def test_roots_boxed_in_separate_sentences_never_give_the_last_alone(tmp_path, column):
    try:
        gold = gold_of(tmp_path, **{column: r"One root is $\boxed{2}$. The other root is $\boxed{7}$."})
    except DataError as error:
        assert all(part in str(error) for part in ("line 1", "2", "7"))
    else:
        assert equivalent(gold, "7, 2")


@pytest.mark.parametrize("column", ["answer", "solution"])
@pytest.mark.parametrize("solution", [r"Add 70 and 2 to get $\boxed{72}$.", "70 + 2 = <<70+2=72>>72\n#### 72"])
def test_a_whole_solution_gives_its_answer(tmp_path, column, solution):
    assert gold_of(tmp_path, **{column: solution}) == "72"
    assert gold_of(tmp_path, final_answer="072", **{column: solution}) in ("72", "072")


def test_a_list_of_different_golds_is_refused(tmp_path):
    for answer in (["2", "7"], [2, 7], "['2', '7']"):
        with pytest.raises(DataError, match=r"line 1: .*list of several"):
            gold_of(tmp_path, answer=answer)


def test_a_list_of_one_gold_is_that_gold(tmp_path):
    assert gold_of(tmp_path, answer=["5", "5"]) == "5"
    assert gold_of(tmp_path, answer=["5"]) == gold_of_cell(tmp_path, "['5']") == "5"
    assert gold_of_cell(tmp_path, "[2, 7]") == "[2, 7]"


def test_an_answer_that_its_solution_contradicts_is_refused_until_one_is_named(tmp_path):
    row = {"final_answer": "5", "Solution": r"So it is $\boxed{7}$."}
    with pytest.raises(DataError, match=r"columns 'final_answer' and 'Solution' disagree \('5', '7'\)"):
        gold_of(tmp_path, **row)
    assert gold_of(tmp_path, {"gold": "final_answer"}, **row) == "5"
    assert gold_of(tmp_path, {"solution": "Solution"}, **row) == "7"


@pytest.mark.parametrize("solution", [r"$\boxed{\frac12}$", "Halve it.", "", None, ["Halve it."]])
def test_a_solution_that_agrees_or_has_no_answer_changes_nothing(tmp_path, solution):
    assert gold_of(tmp_path, answer="0.5", solution=solution) == "0.5"


def test_each_solution_of_math_500_gives_its_answer(real_data, tmp_path):
    rows = read_rows(real_data / "datasets/math_500.jsonl")
    path = write_rows(tmp_path / "rows.jsonl", [{"problem": row["problem"], "gold": row["solution"]} for row in rows])
    pairs = zip(load_problems(path, QUIZ), rows, strict=True)
    assert [
        (problem.gold, row["answer"]) for problem, row in pairs if not equivalent(problem.gold, row["answer"])
    ] == []


@pytest.mark.parametrize(
    ("name", "file", "expected"),
    [
        ("math_500", "math_500.jsonl", True),
        ("aime24", "aime24_maxwell_jia.parquet", True),
        ("aime24", "aime24_h4.jsonl", False),
        ("beyondaime", "beyondaime.parquet", None),
    ],
)
def test_the_reference_copies_are_recognised(real_data, name, file, expected):
    problems = load_problems(real_data / "datasets" / file, BENCHMARKS[name])
    assert is_reference_copy(problems, BENCHMARKS[name]) is expected
    assert not is_reference_copy(problems[1:], BENCHMARKS[name])
