"""Benchmark files as people save them."""

import csv
import gzip
import io
import json

import datasets
import pyarrow
import pyarrow.parquet
import pytest
from support import write_rows

from evalscope_math.adapters import BENCHMARKS
from evalscope_math.data import DataError
from evalscope_math.data.problems import load_problems

MATH, AIME = BENCHMARKS["math_500"], BENCHMARKS["aime24"]
BIG = "123456789012345678901234567891"
ROWS = [
    {"problem": 'Solve "x, y";\nthen π ≤ 4?', "answer": "-2,1", "level": "3"},
    {"problem": "Second", "answer": "0.10", "level": "1"},
    {"problem": "Third", "answer": BIG, "level": "5"},
]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)


def table(delimiter=",", header=tuple(ROWS[0])):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows([header, *(row.values() for row in ROWS)])
    return text.getvalue()


def parquet(rows):
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), sink := io.BytesIO())
    return sink.getvalue()


def load(tmp_path, content, benchmark=MATH, **columns):
    path = tmp_path / "数据 é.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_problems(path, benchmark, columns)


def assert_clean(problems):
    expected = [(row["problem"], row["answer"], f"Level {row['level']}") for row in ROWS]
    assert [(problem.text, problem.gold, problem.level) for problem in problems] == expected


SAVED = {
    "JSON Lines": LINES,
    "bare numbers": LINES.replace('"0.10"', "0.10").replace(f'"{BIG}"', BIG).replace('"3"', "3.0").replace('"1"', "1"),
    "level names": LINES.replace('"3"', '"Level 3"').replace('"5"', '" level 5"'),
    "mark, CRLF and blank lines": ("\n" + LINES.replace("\n", "\r\n \r\n")).encode("utf-8-sig"),
    "UTF-16": LINES.encode("utf-16"),
    "gzip": gzip.compress(LINES.encode()),
    "JSON array": json.dumps(ROWS, indent=2),
    "Parquet": parquet(ROWS),
    "CSV": table(),
    "TSV": table("\t"),
    "Excel": ("sep=;\n" + table(";") + ";;\n").replace("\n", "\r\n").encode("utf-8-sig"),
    "aliases": table(header=[" Origin Prompt", "GOLD_ANSWER", "Level "]),
    "boxed solution": json.dumps(
        [{"question": r["problem"], "solution": f"So $\\boxed{{{r['answer']}}}$.", "level": r["level"]} for r in ROWS]
    ),
    "columns that agree": json.dumps([{**row, "gold": f"${row['answer']}$", "prompt": "Solve it."} for row in ROWS]),
}


@pytest.mark.parametrize("way", SAVED)
def test_each_way_of_saving_gives_the_same_problems(tmp_path, way):
    assert_clean(load(tmp_path, SAVED[way]))


def test_columns_can_be_named(tmp_path):
    assert_clean(
        load(tmp_path, table(header=["Frage", "Lösung", "Stufe"]), problem="frage", gold="Lösung", level="Stufe")
    )


def test_a_json_array_longer_than_one_read(tmp_path):
    rows = [{"problem": f"{number} " + "x" * 300_000, "answer": number} for number in range(12)]
    assert [problem.gold for problem in load(tmp_path, json.dumps(rows), AIME)] == list(map(str, range(12)))


@pytest.mark.parametrize("gold", ["25", "025", "25.0", 25, 25.0, "$25$", r"\boxed{\textbf{(025)}}"])
def test_integer_golds(tmp_path, gold):
    rows = [{"problem": "Text", "answer": gold}]
    assert [load(tmp_path, content, AIME)[0].gold for content in (json.dumps(rows), parquet(rows))] == ["25", "25"]


def test_control_characters_are_mended_but_real_tabs_stay(tmp_path):
    (problem,) = load(tmp_path, json.dumps({"problem": "\frac12 \\\frac12 \tfrac12 have\tequal", "answer": 1}), AIME)
    assert problem.text == "\\frac12 \\frac12 \\tfrac12 have\tequal"


@pytest.mark.parametrize(
    "columns",
    [{"ID": "2024-II-11"}, {"id": "II-11"}, {"id": 7, "url": "https://example.org/2024_AIME_II_Problems/Problem_11"}],
)
def test_contest_and_number(tmp_path, columns):
    (problem,) = load(tmp_path, json.dumps({"problem": "Text", "answer": 1, **columns}), AIME)
    assert (problem.id, problem.groups) == ("2024-II-11", {"difficulty": "Problems 11-15", "contest": "AIME II"})


def test_the_mixed_order_and_the_ids_do_not_depend_on_the_files_order(tmp_path):
    rows = [{"problem": f"Problem {number}", "answer": number} for number in range(20)]
    first, second = (load(tmp_path, json.dumps(order), BENCHMARKS["beyondaime"]) for order in (rows, rows[::-1]))
    assert first == second
    assert [int(problem.gold) for problem in first] not in (list(range(20)), list(range(19, -1, -1)))


@pytest.mark.parametrize(
    ("content", "benchmark", "message"),
    [
        (LINES.replace('"1"', '"Level ?"'), MATH, r"line 2: unknown level 'Level \?'"),
        (LINES.replace('"0.10"', '" "'), MATH, "line 2: the gold answer is empty"),
        (LINES.replace('"Second"', "null"), MATH, "line 2: the problem is empty"),
        (LINES, AIME, "line 1: the gold '-2,1' is not an integer"),
        (LINES + LINES, MATH, "line 4: the same problem as .*line 1"),
        (LINES[:-9], MATH, "line 3: not valid JSON"),
        (json.dumps(ROWS)[:-9], MATH, "row 3: not valid JSON"),
        ("[1, 2]", MATH, "row 1: each row must be a JSON object"),
        ('{"problem": {"0": "Text"}, "answer": {"0": 1}}', AIME, 'orient="records"'),
        ("", MATH, "no problems"),
        (json.dumps({**ROWS[1], "gold": "7"}), MATH, "columns 'answer' and 'gold' disagree"),
        (json.dumps({"problem": "Text", "solution": "Add them."}), AIME, "no .boxed"),
        (json.dumps({"problem": "Text", "answer": 1, "id": "2025-I-1"}), AIME, "from AIME 2025, not 2024"),
        (json.dumps({"task": "Text", "answer": 1}), AIME, "no problem column among 'task', 'answer'"),
        ("My problems\n" + table(), MATH, "line 1.*title above the header"),
        ("My problems,,\n" + table(), MATH, "line 1.*title above the header"),
        (table() + "Fourth,1,2,3\n", MATH, "line 6: 4 cells under 3 columns"),
        (table() + '"Fourth,1,2\n', MATH, "line 6: not valid CSV"),
        (table().replace("0.10", "2-Jan"), MATH, "a spreadsheet has retyped"),
        (table().replace(BIG, "1.23457E+29"), MATH, "a spreadsheet has retyped"),
        ("problem,answer\né,1".encode("cp1252"), AIME, "not UTF-8"),
        (parquet([{"problem": "Text", "answer": float(BIG)}]), AIME, "lost digits"),
        (parquet(ROWS)[:-20], MATH, "cannot be read|not valid Parquet"),
        (gzip.compress(LINES.encode())[:-20], MATH, "cannot be read"),
        ("version https://git-lfs.github.com/spec/v1\n", MATH, "git lfs pull"),
        (b"PK\x03\x04", MATH, "Excel workbook"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_bad_data_is_named(tmp_path, content, benchmark, message):
    with pytest.raises(DataError, match=f"数据 é.txt.*(?:{message})"):
        load(tmp_path, content, benchmark)


def test_a_cloned_repository(tmp_path):
    for name in (".git/config.json", "README.md", "dataset_infos.json", "data/train-00000-of-00001.jsonl"):
        write_rows(tmp_path / name, [{"problem": "Other", "answer": 1}])
    write_rows(tmp_path / "data/test-00000-of-00002.jsonl", ROWS[:1])
    with pytest.raises(DataError, match="only 1 of 2 shards"):
        load_problems(tmp_path, MATH)
    write_rows(tmp_path / "data/test-00001-of-00002.jsonl", ROWS[1:])
    assert_clean(load_problems(tmp_path, MATH))


def test_save_to_disk(tmp_path):
    split = datasets.Dataset.from_list(ROWS)
    split.save_to_disk(tmp_path / "split")
    datasets.DatasetDict(test=split).save_to_disk(tmp_path / "all")
    assert_clean(load_problems(tmp_path / "split", MATH))
    assert_clean(load_problems(tmp_path / "all", MATH))


def test_two_candidate_files(tmp_path):
    write_rows(tmp_path / "a.jsonl", ROWS)
    write_rows(tmp_path / "b.jsonl", ROWS)
    with pytest.raises(DataError, match=r"2 files could be the data \(a.jsonl, b.jsonl\)"):
        load_problems(tmp_path, MATH)
