import csv
import io
import json
import re

import pytest
from support import ROOT, evaluate, number_asked, perfect, read_rows, sums, write_rows

from evalscope_math.cli import main

STEPS = (100, 200, 400, 800, 1600)
TEXT_FORMATS = ("terminal", "markdown", "latex")


@pytest.fixture
def command(capsys):
    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def responses(path, model, benchmark, solved, *, problems=30, repeats=2, **columns):
    """A file in which the first `solved` problems are answered right."""
    rows = [
        {
            **row,
            "level": number % 2 + 1,
            "model": model,
            "benchmark": benchmark,
            "response": f"\\boxed{{{row['answer'] + (number >= solved)}}}",
            "finish_reason": "stop",
            "completion_tokens": 100 * (number + 1),
            **columns,
        }
        for number, row in enumerate(sums(problems))
        for _ in range(repeats)
    ]
    return write_rows(path / f"{model.replace('/', '-')}-{benchmark}.jsonl", rows)


@pytest.fixture
def sweep(tmp_path):
    """A base model and five checkpoints, in the order that a shell would list them."""
    solved = {"base": 5} | {f"rl-step-{step}": count for step, count in zip(STEPS, (6, 12, 16, 20, 25), strict=True)}
    return sorted(
        responses(tmp_path, model, benchmark, count + extra, repeats=repeats)
        for model, count in solved.items()
        for benchmark, extra, repeats in (("aime24", 0, 4), ("aime25", 2, 2))
    )


@pytest.mark.parametrize(
    ("output_format", "best"), [("terminal", "*"), ("markdown", "**83.3"), ("latex", r"\textbf{83.3")]
)
def test_one_report_gives_the_table_the_differences_and_the_curve(command, sweep, output_format, best):
    text = command("report", *sweep, "--baseline", "base", "--format", output_format)
    overview, rest = text.split("Difference from base", 1)
    assert all(part in overview for part in ("2024", "(avg@4)", "(avg@2)", "Average", "one standard error"))
    assert re.findall(r"rl-step-(\d+)", overview) == list(map(str, STEPS))
    assert [best in line for line in overview.splitlines() if "rl-step" in line] == [False] * 4 + [True]
    assert all(part in rest for part in ("corrected for 15 comparisons", "+66.7", "Training curve: rl", "in tokens"))
    assert ("fill opacity" in rest) == (output_format == "latex")


def test_the_same_as_json(command, sweep):
    found = json.loads(command("report", *sweep, "--baseline", "base", "--format", "json"))
    assert [run["mean_tokens"] for run in found["runs"]] == [1550] * 12
    assert found["benchmarks"]["aime24"]["best"] == ["rl-step-1600"]
    assert (found["averages"][-1]["accuracy"], found["averages"][-1]["best"]) == (pytest.approx(26 / 30), True)
    differences = {one["model"]: one for one in found["baseline"]["differences"] if one["benchmark"] == "aime24"}
    assert [one["significant"] for one in differences.values()] == [False, False, True, True, True]
    marginal = differences["rl-step-200"]
    assert marginal["p_value"] < 0.05 < marginal["p_value_corrected"] == pytest.approx(15 * marginal["p_value"])
    assert marginal["ci95_corrected"][0] < 0 < marginal["ci95"][0]
    assert [[point["step"] for point in curve["points"]] for curve in found["training_curves"]] == [list(STEPS)] * 3


def test_the_same_as_csv(command, sweep):
    rows = list(csv.DictReader(io.StringIO(command("report", *sweep, "--baseline", "base", "--format", "csv"))))
    first_release = (
        "model benchmark breakdown group problems accuracy stderr ci95_low ci95_high run_truncated run_no_answer "
        "run_missing run_incomplete data fingerprint template sampling repeats grader"
    )
    assert " ".join(rows[0]).startswith(first_release)
    averages = [(row["step"], row["best"], row["significant"]) for row in rows if row["breakdown"] == "average"]
    assert (averages[0], averages[-1]) == (("", "False", ""), ("1600", "True", "True"))
    limited = {row["group"]: row["accuracy"] for row in rows if row["breakdown"] == "limit_in_tokens"}
    assert float(limited["1024"]) == pytest.approx(10 / 30)


def test_checkpoints_served_under_one_name(command, tmp_path):
    folders = ["base", "global_step_20", "global_step_100"]
    paths = [
        responses(tmp_path / name, "policy", "aime24", 9 * place).rename(tmp_path / name / "aime24.jsonl")
        for place, name in enumerate(folders)
    ]
    found = json.loads(command("report", *paths, "--baseline", "base", "--format", "json"))
    assert [point["step"] for point in found["training_curves"][0]["points"]] == [20, 100]
    assert [one["difference"] for one in found["baseline"]["differences"]] == [0.3, 0.6]


def test_a_folder_of_real_runs_gives_the_table_the_differences_and_the_curve(command, tmp_path):
    problems = write_rows(tmp_path / "problems.jsonl", sums(30))
    for name, solved in zip(["base", *(f"step_{step}" for step in STEPS)], (3, 4, 10, 15, 20, 27), strict=True):

        def respond(request, solved=solved):
            return {"content": perfect(request) if number_asked(request) <= solved else r"\boxed{1}", "tokens": 700}

        evaluate(respond, tmp_path / "runs" / name, "aime24", problems)
    found = json.loads(command("report", tmp_path / "runs", "--baseline", "base", "--format", "json"))
    assert [run["correct"] for run in found["runs"]] == [3, 4, 10, 15, 20, 27]
    assert [one["significant"] for one in found["baseline"]["differences"]] == [False, False, True, True, True]
    assert [point["step"] for point in found["training_curves"][0]["points"]] == list(STEPS)
    assert {run["mean_tokens"] for run in found["runs"]} == {700}
    page = command("report", tmp_path / "runs", "--baseline", "base", "--format", "html")
    assert all(part in page for part in ("Difference from replay @ base", "Training curve"))


def test_a_baseline_that_is_not_there(command, sweep):
    assert "no run is of 'bass'; the models are 'base', " in command("report", *sweep, "--baseline", "bass", status=1)


@pytest.mark.parametrize("output_format", TEXT_FORMATS)
@pytest.mark.parametrize("name", ["report", "compare", "grade"])
def test_every_score_of_a_partial_run_is_marked(command, tmp_path, name, output_format):
    paths = [responses(tmp_path, model, "aime24", 10, problems=20) for model in "ab"]
    text = command(name, *paths[: 1 + (name != "grade")], "--format", output_format)
    mark = r"\$\^\\ddagger\$" if output_format == "latex" else "‡"
    scores = re.findall(r"(?<!to )(?<![\d+-])50\.0(?!%| to)(?: (?:±|\$\\pm\$) [\d.]+)?(.{0,12})", text)
    assert len(scores) >= 3
    assert all(re.match(mark, after) for after in scores)
    assert "Only part of the benchmark" in text


def test_marks_in_json_and_csv(command, tmp_path):
    paths = [responses(tmp_path, "a", "aime24", 9), responses(tmp_path, "b", "aime24", 9, finish_reason="length")]
    runs = json.loads(command("report", *paths, "--format", "json"))["runs"]
    assert [run["breakdowns"]["level"]["Level 1"]["marks"] for run in runs] == [[], ["cut_off"]]
    rows = csv.DictReader(io.StringIO(command("report", *paths, "--format", "csv")))
    assert {(row["model"], row["marks"]) for row in rows} == {("a", ""), ("b", "cut_off")}
    rows = csv.DictReader(io.StringIO(command("compare", *paths, "--format", "csv")))
    assert [(row["group"], row["marks_a"], row["marks_b"]) for row in rows][:2] == [
        ("Overall", "", "cut_off"),
        ("Level 1", "", "cut_off"),
    ]


def test_an_overruled_verdict_is_not_credited_to_the_grader(command, tmp_path):
    verdicts = tmp_path / "verdicts.jsonl"
    command("grade", responses(tmp_path, "a", "aime24", 9, repeats=1), "--verdicts", verdicts)
    rows = read_rows(verdicts)
    rows[-1]["correct"] = True
    write_rows(verdicts, rows)
    (run,) = json.loads(command("report", verdicts, "--format", "json"))["runs"]
    assert (run["correct"], run["overruled"], run["overruled_correct"]) == (10, 1, 1)
    for output_format in ("terminal", "csv"):
        assert "1 of its verdicts overruled by the user" in command("report", verdicts, "--format", output_format)


@pytest.mark.parametrize("output_format", ["markdown", "latex"])
def test_what_is_shared_holds_no_absolute_path(command, tmp_path, output_format):
    models = [f"/home/someone/{run}/step_{step}" for run in ("ppo", "grpo") for step in (1, 2)]
    paths = [
        responses(tmp_path / "my files", model, "aime24", 9).rename(tmp_path / "my files" / f"{n}.jsonl")
        for n, model in enumerate(models)
    ]
    for arguments in (["report", *paths, "--baseline", models[0]], ["compare", paths[0], paths[2]]):
        text = command(*arguments, "--format", output_format).replace(r"\allowbreak{}", "")
        assert not any(part in text for part in ("someone", "my files", tmp_path.parent.name))
        assert "grpo/step" in text


@pytest.mark.parametrize("output_format", [*TEXT_FORMATS, "csv", "json"])
def test_compare_names_a_benchmark_that_one_side_lacks(command, output_format):
    stored = ROOT / "tests" / "stored" / "version_1"
    text = command("compare", stored / "run", stored / "verdicts.jsonl", "--format", output_format)
    assert "Left out, as only A has it: aime24" in text
