"""The statistics in EvalScope's own report."""

import json
import shlex
from collections import Counter

from replay_server import serve
from support import (
    SAMPLES,
    eval_command,
    evaluate,
    metric,
    number_asked,
    perfect,
    run,
    sample_replay,
    subsets,
    sums,
    write_rows,
)


def test_every_form_of_the_report_has_the_statistics(tmp_path):
    report = evaluate(sample_replay(), tmp_path, "math_500", SAMPLES / "math_500.jsonl")
    assert (report.primary_metric.identity.name, report.score, metric(report, "stderr").score) == (
        "accuracy",
        0.7,
        0.1528,
    )
    assert metric(report, "ci95_low").score < 0.7 < metric(report, "ci95_high").score
    assert subsets(metric(report, "accuracy_by_subject"))["Geometry"].score == 0.5
    assert subsets(metric(report, "stderr"))["Level 2"].score == 0.5
    assert "Number Theory" not in subsets(metric(report, "stderr"))  # one problem: undefined, not 0
    assert json.loads((tmp_path / "reports/replay/math_500.json").read_text("utf-8")) == json.loads(
        report.to_json_str()
    )
    for page in ("logs/eval_log.log", "reports/report.html"):
        text = (tmp_path / page).read_text("utf-8")
        assert all(shown in text for shown in ("Standard error", "15.28%", "Geometry", "Cut off", "Missing"))
    assert len(report.to_dataframe(add_overall_metric=True)) <= 21


def test_the_error_of_one_problem_is_undefined(tmp_path):
    report = evaluate(perfect, tmp_path, "aime24", write_rows(tmp_path / "one.jsonl", sums(1)))
    assert "stderr" not in [found.identity.name for found in report.metrics]
    assert "standard error undefined" in report.analysis


def test_repeats(tmp_path):
    turns = Counter()

    def respond(request):
        number = number_asked(request)
        turns[number] += 1
        return {1: ["2", "02", "3", ""], 2: ["4", "25", "025", "25.0"]}[number][turns[number] - 1]

    report = evaluate(
        respond, tmp_path, "aime24", write_rows(tmp_path / "two.jsonl", sums(2)), repeats=4, eval_batch_size=1
    )
    assert report.score == metric(report, "avg_at_n", k=4).score == 0.375
    assert [metric(report, "pass_at_k", k=k).score for k in (1, 2, 4)] == [0.375, 0.6667, 1]
    assert [metric(report, "maj_at_k", k=k).score for k in (1, 4)] == [0.375, 0.5]
    assert metric(report, "stderr").score == 0.125
    assert (tmp_path / "logs/eval_log.log").read_text("utf-8").count("repeats at temperature 0") == 1


def test_counts(tmp_path):
    replies = {
        1: {"content": r"\boxed{2} and so", "finish_reason": "length"},
        2: {"content": "The answer is 4", "finish_reason": "length"},
        3: {"content": None},
        4: "8",
    }
    report = evaluate(
        lambda request: replies[number_asked(request)], tmp_path, "aime24", write_rows(tmp_path / "four.jsonl", sums(4))
    )
    assert (report.score, report.num) == (0.5, 4)
    assert [metric(report, name).score for name in ("truncated", "truncated_correct", "no_answer", "missing")] == [
        2,
        1,
        2,
        0,
    ]


def test_a_level_whose_requests_all_failed_scores_zero(tmp_path):
    data = write_rows(tmp_path / "levels.jsonl", [{**row, "level": row["answer"] // 2} for row in sums(2)])
    report = evaluate(
        lambda request: 404 if number_asked(request) == 2 else perfect(request),
        tmp_path,
        "math_500",
        data,
        ignore_errors=True,
    )
    assert {name: subset.score for name, subset in subsets(report.primary_metric).items()} == {
        "Level 1": 1,
        "Level 2": 0,
    }


def test_failed_requests_count_as_wrong_until_the_logged_command_resumes_them(tmp_path):
    data, down = write_rows(tmp_path / "thirty.jsonl", sums(30)), set(range(23, 31))

    def scores():
        metrics = json.loads((tmp_path / "reports/replay/aime24.json").read_text("utf-8"))["metrics"]
        return metrics[0]["num_correct"], metrics[0]["num"], metrics[-1]["score"]

    with serve(lambda request: 404 if number_asked(request) in down else perfect(request)) as url:
        arguments = eval_command(url, tmp_path, {"aime24": data}, "--ignore-errors", "--api-key", "sk-secret")
        run(arguments, cwd=tmp_path)
        assert scores() == (22, 30, 8)
        resume = (tmp_path / "logs/eval_log.log").read_text("utf-8").partition("To finish it: ")[2].splitlines()[0]
        assert "sk-secret" not in resume
        down.clear()
        run(["sh", "-c", f"{shlex.quote(str(arguments[0].parent))}/{resume}"], cwd=tmp_path, API_KEY="sk-secret")
    assert scores() == (30, 30, 0)


def test_a_subject_stays_text_in_evalscopes_page(tmp_path):
    data = write_rows(tmp_path / "subjects.jsonl", sums(2, level=1, subject="<img src=x onerror=alert(1)>"))
    evaluate(perfect, tmp_path, "math_500", data)
    assert "<img src=x" not in (tmp_path / "reports/report.html").read_text("utf-8")


def test_a_marked_score_is_marked_in_the_log_and_in_evalscopes_table_and_page(tmp_path):
    def respond(request):
        return {1: 400, 2: {"content": "So", "finish_reason": "length"}}.get(number_asked(request)) or perfect(request)

    data = write_rows(tmp_path / "thirty.jsonl", sums(30))
    assert evaluate(perfect, tmp_path / "whole", "aime24", data).dataset_pretty_name == "AIME 2024"
    report = evaluate(respond, tmp_path, "aime24", data, limit=10, ignore_errors=True)
    assert report.dataset_pretty_name == "AIME 2024 (incomplete, partial, cut off)"
    assert report.dataset_pretty_name in (tmp_path / "reports/report.html").read_text("utf-8")
    scores = [line for line in (tmp_path / "logs/eval_log.log").read_text("utf-8").splitlines() if "80" in line]
    scores = [line for line in scores if "80%" in line or "80.0%" in line]
    assert len(scores) > 2
    assert all("incomplete" in line and "part" in line and "cut off" in line for line in scores)


def test_the_last_screen_holds_the_levels_the_counts_and_the_report_command(tmp_path):
    with serve(sample_replay()) as url:
        done = run(eval_command(url, tmp_path, {"math_500": SAMPLES / "math_500.jsonl"}), cwd=tmp_path)
    screen = "\n".join(done.stderr.splitlines()[-24:])
    shown = ["Level 1", "Level 5", "70.0", "15.3", "7 of 10 correct", "doubtful", f"evalscope-math report {tmp_path}"]
    assert all(part in screen for part in shown), screen
