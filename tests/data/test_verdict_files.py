import csv
import json

import pytest
from support import ROOT, read_rows, write_rows

from evalscope_math.data import DataError, RunProtocol
from evalscope_math.data.problems import Problem
from evalscope_math.data.responses import MISSING, GradedResponse, ResponseSet
from evalscope_math.data.stored import KEPT_IN_VERDICT_FILE, OVERRULED, read_verdicts, verdict_writer
from evalscope_math.data.tables import read_rows as read_table

VERSION_1 = ROOT / "tests" / "stored" / "version_1"
PROBLEM = Problem("p1", "What is 6/8?", "3/4", level="Level 1", number=3)
PROTOCOL = RunProtocol(source="2024", sampling={"temperature": 0.6, "extra": {"top_k": 20}}, repeats=4, size=500)
RIGHT = GradedResponse(True, "3/4", "equal", False, 9, 5, "box", ending="=1+2, 3/4", where="a.jsonl, line 1")
DOUBTED = GradedResponse(False, None, "no_answer", None, 4, doubtful=True, ending='π\n"x', where="a.jsonl, line 2")
JUDGED = GradedResponse(True, "0.7", "judge", True, 3, ending="0.7", where="a.jsonl, line 3", harness_correct=False)


@pytest.fixture(params=["verdicts.jsonl", "verdicts.csv"])
def path(request, tmp_path):
    return tmp_path / request.param


def write(path, responses):
    origin = ResponseSet("a.jsonl", model="model", benchmark="sums", protocol=PROTOCOL, harness="verl")
    with verdict_writer(path) as writer:
        for response in responses:
            writer.write(origin, "a.jsonl, line 9", PROBLEM, response)
    return path


def read(path):
    origin = ResponseSet(str(path))
    return [entry.outcome for entry in read_verdicts(read_table(path), origin)], origin


def rows_of(path):
    if path.suffix != ".csv":
        return read_rows(path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(path, rows):
    if path.suffix != ".csv":
        return write_rows(path, rows)
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, list(rows[0]))
        table.writeheader()
        table.writerows(rows)
    return path


def edit(path, index, **changes):
    rows = rows_of(path)
    rows[index] |= changes
    return save(path, rows)


def test_everything_written_is_read_back(path):
    responses, origin = read(write(path, [RIGHT, DOUBTED, JUDGED, MISSING, None]))
    assert responses == [RIGHT, DOUBTED, JUDGED, MISSING]
    assert (origin.model, origin.benchmark, origin.protocol, origin.unmatched) == ("model", "sums", PROTOCOL, 1)
    assert origin.harness == "verl"


def test_a_long_response_is_cut_and_the_cut_is_marked(path):
    ending = "x" * (KEPT_IN_VERDICT_FILE - 3) + "end"
    write(path, [RIGHT._replace(ending="12345" + ending, omitted=10)])
    assert rows_of(path)[0]["ending"] == "[...] " + ending
    assert read(path)[0] == [RIGHT._replace(ending=ending, omitted=15)]


def test_a_spreadsheet_neither_runs_nor_retypes_a_cell(tmp_path):
    (row,) = rows_of(write(tmp_path / "verdicts.csv", [RIGHT]))
    assert (row["gold"], row["extracted_answer"], row["ending"]) == ("'3/4", "'3/4", "'=1+2, 3/4")


@pytest.mark.parametrize("true", [True, "TRUE", " true ", 1])
def test_an_edit_overrules_and_settles_the_doubt(path, true):
    responses, _ = read(edit(write(path, [RIGHT, DOUBTED]), 1, correct=true))
    assert responses == [RIGHT, DOUBTED._replace(correct=True, reason=OVERRULED, doubtful=False)]


def test_an_edit_is_seen_whatever_the_reason_says(path):
    write(path, [DOUBTED, JUDGED])
    edit(path, 0, correct=True, reason="equal")
    edit(path, 1, correct=False)
    assert [(response.correct, response.reason) for response in read(path)[0]] == [
        (True, OVERRULED),
        (False, OVERRULED),
    ]


def test_an_overruled_verdict_stays_so_when_saved_again_and_can_be_taken_back(path):
    overruled = RIGHT._replace(correct=False, reason=OVERRULED)
    assert read(write(path, [overruled]))[0] == [overruled]
    assert read(edit(path, 0, correct=True))[0] == [RIGHT]


@pytest.mark.parametrize(("value", "cause"), [("ture", "correct is 'ture'"), ("2", "is '2'"), ("", "correct is empty")])
def test_a_value_that_is_neither_true_nor_false_is_refused(path, value, cause):
    with pytest.raises(DataError, match=rf"line \d: .*{cause}; it must be true or false"):
        read(edit(write(path, [RIGHT]), 0, correct=value))


@pytest.mark.parametrize("response", [MISSING, None])
def test_what_was_never_graded_cannot_be_overruled(path, response):
    with pytest.raises(DataError, match="cannot be overruled"):
        read(edit(write(path, [RIGHT, response]), 1, correct=True))


def test_counts_may_be_saved_as_floats_and_a_stray_row_is_named(path):
    assert read(edit(write(path, [RIGHT]), 0, tokens="5.0", length="9.00E+00", format_version="2.0"))[0] == [RIGHT]
    with pytest.raises(DataError, match=r"line \d: not a verdict row"):
        read(edit(write(path, [RIGHT, RIGHT]), 1, format_version=""))


def test_rows_may_be_sorted_but_not_removed(path):
    rows = rows_of(write(path, [RIGHT, DOUBTED]))
    assert read(save(path, rows[::-1]))[1].protocol == PROTOCOL
    with pytest.raises(DataError, match="rows were removed"):
        read(save(path, rows[1:]))


def test_version_1_opens_whole(path):
    responses, origin = read(VERSION_1 / path.name)
    summary = json.loads((VERSION_1 / "summary.json").read_text())
    assert (len(responses), sum(response.correct for response in responses)) == (20, summary["correct"])
    assert responses[0] == GradedResponse(
        True,
        "169 square centimeters",
        "equal",
        truncated=False,
        length=63,
        omitted=63,
        where="run/predictions/replay/math_500_Level 1.jsonl, line 1",
    )
    assert origin.protocol.sampling == {"temperature": 0.6, "min_p": 0.05, "max_tokens": 1000}
    assert (origin.protocol.grader, origin.protocol.repeats) == ("evalscope-math 0.1.0, grader 1", 2)


def test_version_1_can_be_overruled_and_its_judge_is_told_apart(path):
    save(path, rows_of(VERSION_1 / path.name))
    edit(path, 0, correct=False)
    edit(path, 1, correct=False, reason="judge")
    assert [response.reason for response in read(path)[0][:3]] == [OVERRULED, "judge", "equal"]
