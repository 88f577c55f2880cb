"""Which runs a path holds, what they are called, and what an output may replace."""

import json
import shutil
from argparse import ArgumentParser

import pytest
from support import ROOT, sums, write_rows

from evalscope_math.cli._inputs import Inputs, named_runs
from evalscope_math.cli.report import add_options

STORED = ROOT / "tests" / "stored" / "version_1"
ROWS = [{**row, "response": "It is 2."} for row in sums(2)]


def names(command, *arguments):
    return sorted((run["model"], run["benchmark"]) for run in command.json("report", *arguments)["runs"])


def served(path, benchmark):
    return write_rows(path, [{**row, "model": "served", "benchmark": benchmark} for row in ROWS])


def test_models_and_benchmarks_in_one_file_stay_apart(command, tmp_path):
    rows = [
        {**row, "model_id": model, "benchmark": name} for model in "ab" for name in ("AIME-2024", "x") for row in ROWS
    ]
    path = write_rows(tmp_path / "all.jsonl", rows)
    assert names(command, path) == [("a", "aime24"), ("a", "x"), ("b", "aime24"), ("b", "x")]
    assert "'a', 'b'; choose with --model" in command.error("grade", path)
    assert command.json("grade", path, "--model", "b", "--benchmark", "aime24")["responses"] == 2
    assert "no run of aime24, only of x" in command.error("grade", served(path, "x"), "--benchmark", "aime24")


def test_a_model_that_is_not_there_is_refused(command, tmp_path):
    path = served(tmp_path / "a.jsonl", "aime24")
    assert "no run of 'b'" in command.error("compare", path, path, "--model", "served", "--model", "b")
    assert "no run of 'b'" in command.error("report", path, "--model", "b")
    assert "names no models" in command.error("compare", write_rows(path, ROWS), path, "--model", "a", "--model", "b")


def test_checkpoints_under_one_name_are_kept_apart_by_folder(command, tmp_path):
    for step in (100, 200):
        shutil.copytree(STORED / "run", tmp_path / f"exp/global_step_{step}/20250101_120{step}")
    assert names(command, tmp_path, "--benchmark", "aime24") == [
        ("replay @ global_step_100", "aime24"),
        ("replay @ global_step_200", "aime24"),
    ]
    assert "holds 2 runs" in command.error("grade", tmp_path)
    assert len(names(command, tmp_path, tmp_path / "exp")) == 4


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        ({"20250101_120000/r": "aime24", "20250101_130000/r": "aime25"}, ["served"] * 2),
        ({"step_1/r": "aime24", "step_2/r": "aime25"}, ["served @ step_1", "served @ step_2"]),
        (
            {"a/aime24": "aime24", "a/aime25": "aime25", "b/aime24": "aime24"},
            ["served @ a", "served @ a", "served @ b"],
        ),
        ({"20250101_120000": "aime24", "20250101_130000": "aime24"}, [f"served @ 20250101_1{h}0000" for h in "23"]),
    ],
)
def test_one_models_benchmarks_share_a_row(command, tmp_path, places, expected):
    for place, benchmark in places.items():
        served(tmp_path / f"{place}.jsonl", benchmark)
    assert [model for model, _ in names(command, tmp_path)] == expected


def test_labels(command, tmp_path):
    path = served(tmp_path / "lr=3" / "a.jsonl", "aime24")
    assert names(command, path) == [("served", "aime24")]
    assert names(command, f"org/k=1={path}", f"old={STORED / 'verdicts.csv'}") == [
        ("old", "math_500"),
        ("org/k=1", "aime24"),
    ]
    assert "overwrite" in command.error("report", f"a={path}", "--output", path, "--format", "json")


@pytest.mark.parametrize("kind", ["folder", "responses", "verdicts"])
def test_endings_are_kept_only_when_asked_for(command, tmp_path, kind):
    path = STORED / "run" if kind == "folder" else write_rows(tmp_path / "rows.jsonl", ROWS)
    if kind == "verdicts":
        command("grade", path, "--verdicts", path := tmp_path / "verdicts.jsonl")
    add_options(parser := ArgumentParser())
    options = parser.parse_args([str(path)])
    options.command = "report"
    bare, kept = (
        next(iter(named_runs(Inputs(options, keep=keep), [path])[0][0].attempts.values()))[0] for keep in (0, 5)
    )
    assert (bare.ending, bare.where) == ("", "")
    assert (len(kept.ending), kept.omitted) == (5, kept.length - 5)
    assert ".jsonl, line " in kept.where
    assert "verdicts" not in kept.where.rpartition("/")[2]


def test_no_output_replaces_responses(command, tmp_path):
    first, second = write_rows(tmp_path / "d/test.jsonl", ROWS[:1]), write_rows(tmp_path / "2.json", ROWS[1:])
    run = shutil.copytree(STORED / "run", tmp_path / "run")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    for arguments in (
        ["--verdicts", first, second],
        [first.parent, "--verdicts", first],
        ["--output", second, first],
        [run, "--benchmark", "aime24", "--output", run / "evalscope_math/replay/aime24.json"],
        [run, "--benchmark", "aime24", "--output", run / "reports/replay/aime24.json"],
    ):
        assert "overwrite" in command.error("grade", *arguments)
    assert before == {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", ["out.json", "out.csv", "out.md", "out.html"])
def test_a_command_replaces_what_it_wrote_before(command, tmp_path, name):
    write_rows(tmp_path / "test.jsonl", ROWS)
    for _ in range(2):
        command("grade", tmp_path, "--verdicts", tmp_path / "verdicts.jsonl", "--output", tmp_path / name)
    assert command.json("grade", tmp_path)["responses"] == 2


def test_disagreements(command, tmp_path):
    rows = [{**ROWS[0], "correct": True}, {**ROWS[1], "response": "\\boxed{a|\x1b}", "correct": True}]
    path = write_rows(tmp_path / "rows.jsonl", rows)
    listed = command("grade", path, "--disagreements").splitlines()
    assert "on 1 of 2 responses" in listed[-5]
    assert listed[-1].startswith("the harness  ")
    assert listed[-1].endswith("rows.jsonl, line 2")
    assert "\x1b" not in listed[-1]
    assert r"a\|" in command("grade", path, "--disagreements", "--format", "markdown")
    assert "holds no verdicts" in command.error("grade", write_rows(path, ROWS), "--disagreements")


def test_a_summary_is_no_input(command, tmp_path):
    command("report", STORED / "run", "--output", tmp_path / "report.json")
    command("report", STORED / "run", "--output", tmp_path / "report.csv")
    for path in (STORED / "summary.json", tmp_path / "report.json", tmp_path / "report.csv"):
        assert "this is a summary" in command.error("report", path)


@pytest.mark.parametrize("name", ["run", "verdicts.jsonl", "verdicts.csv"])
@pytest.mark.parametrize("verb", ["grade", "report"])
def test_what_0_1_0_stored_gives_the_figures_that_it_gave(command, name, verb):
    then = json.loads((STORED / "summary.json").read_text("utf-8"))
    now = command.json(verb, STORED / name, "--benchmark", "math_500")
    now = now["runs"][0] if verb == "report" else now
    for key in ("model", "accuracy", "stderr", "problems", "responses", "correct", "truncated", "no_answer", "missing"):
        assert now[key] == pytest.approx(then[key]), key
    assert now["protocol"]["sampling"]["temperature"] == 0.6
