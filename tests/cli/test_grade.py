import csv
import gzip
import json

import pytest
from support import PROGRAMS, SAMPLES, evaluate, perfect, python, read_rows, run, sums, write_rows

ROWS = [
    {"problem": "What is 1 + 1?", "gold": 2, "response": r"\boxed{2}"},
    {"problem": "What is 2 + 2?", "gold": "4", "response": r"\boxed{-2+7i}"},
    {"problem": "What is 2 + 2?", "gold": "4", "response": "ANSWER: 4"},
    {"problem": "What is 3 + 3?", "gold": "6", "response": None},
]


@pytest.fixture
def responses(tmp_path):
    return write_rows(tmp_path / "responses.jsonl", ROWS)


@pytest.fixture
def data(tmp_path):
    return write_rows(
        tmp_path / "data.jsonl", [{**row, "id": f"2024-I-{number}"} for number, row in enumerate(sums(4), start=1)]
    )


def batch_row(custom_id, text, finish_reason="stop"):
    body = {
        "model": "served",
        "choices": [{"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}],
    }
    return {"id": "request", "custom_id": custom_id, "response": {"status_code": 200, "body": body}, "error": None}


def figures(summary):
    return tuple(summary[name] for name in ("accuracy", "problems", "responses", "missing", "unmatched"))


def test_rows_with_the_same_problem_are_repeats(command, responses):
    summary = command.json("grade", responses)
    assert figures(summary) == (0.5, 3, 4, 0, 0)
    assert (round(summary["stderr"], 4), summary["no_answer"]) == (0.2887, 1)
    assert "50.0" in command("grade", responses)


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ({"Responses": ["2", "3"]}, (0.5, 2, None)),
        (
            {"completion": {"output": [{"type": "message", "content": [{"type": "output_text", "text": "2"}]}]}},
            (1, 1, None),
        ),
        ({"response": 2}, (1, 1, None)),
        ({"response": ["2", "2"], "finish_reason": ["stop", "length"]}, (0.5, 2, 1)),
        ({"response": "2", "truncated": "TRUE"}, (0, 1, 1)),
        ({"outputs": [{"text": "2", "finish_reason": "stop"}, {"text": "2", "finish_reason": "length"}]}, (0.5, 2, 1)),
        ({"response": [{"type": "reasoning", "reasoning": "3"}, {"type": "text", "text": "2"}]}, (1, 1, None)),
        ({"messages": [{"role": "user", "content": "3"}, {"role": "assistant", "content": "2"}]}, (1, 1, None)),
    ],
)
def test_shapes_of_a_response(command, tmp_path, row, expected):
    summary = command.json("grade", write_rows(tmp_path / "row.jsonl", [{"answer": 2, **row}]))
    assert (summary["accuracy"], summary["responses"], summary["truncated"]) == expected


def test_shards_gzip_csv_and_jobs_give_the_same_result(command, tmp_path, responses):
    first, second = tmp_path / "first.gz", tmp_path / "second.csv"
    first.write_bytes(gzip.compress(write_rows(first, ROWS[:2]).read_bytes()))
    with second.open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, delimiter=";").writerows(
            [["Question", "Answer", "Response"], *(row.values() for row in ROWS[2:])]
        )
    assert figures(command.json("grade", second, first, "--jobs", "2")) == figures(command.json("grade", responses))


def test_lists_in_the_cells_of_a_table(command, tmp_path):
    def table(*cells):
        with (tmp_path / "lists.csv").open("w", newline="") as file:
            csv.writer(file).writerows([["gold", "responses", "finish_reason"], cells])
        return tmp_path / "lists.csv"

    summary = command.json("grade", table("[1, 2]", '["[1, 2]", "[1, 2]", null]', '["stop", "length", "stop"]'))
    assert (summary["correct"], summary["responses"], summary["truncated"]) == (1, 3, 1)
    assert "the response looks like a printed Python list" in command.error("grade", table("2", "['2', None]", "stop"))


def test_requests_that_never_came_back_are_missing(command, tmp_path, data):
    prompts = {f"{n}-{repeat}": f"What is {n} + {n}?" for n in range(1, 5) for repeat in "ab"}
    requests = [{"custom_id": name, "body": {"prompt": prompt}} for name, prompt in prompts.items()]
    output = write_rows(tmp_path / "batch.jsonl", [batch_row(f"{n}-a", str(2 * n)) for n in range(1, 5)])
    summary = command.json(
        "grade", output, "--data", data, "--requests", write_rows(tmp_path / "requests.jsonl", requests)
    )
    assert (figures(summary), summary["incomplete"]) == ((0.5, 4, 4, 4, 0), True)


def test_a_folder_with_two_models(command, tmp_path, data):
    evaluate(lambda _: "2", tmp_path, "aime24", data, model="weak")
    evaluate(perfect, tmp_path, "aime24", data, model="strong")
    assert "choose with --model" in command.error("grade", tmp_path)
    assert "choose with --model" in command.error("compare", tmp_path, tmp_path)
    assert command.json("grade", tmp_path, "--model", "weak", "--benchmark", "AIME-2024")["accuracy"] == 0.25
    assert command.json("compare", tmp_path, tmp_path, "--model", "weak", "--model", "strong")["difference"] == 0.75
    assert len(command.json("report", tmp_path)["runs"]) == 2


def test_options_reach_the_grader(command, tmp_path):
    path = write_rows(tmp_path / "own.jsonl", [{"truth": "1/3", "said": "It is 0.333."}])
    arguments = ["grade", path, "--column", "gold=truth", "--column", "response=said"]
    assert [
        command.json(*arguments, *more)["correct"] for more in ([], ["--digits", "3"], ["--digits", "3", "--strict"])
    ] == [0, 1, 0]


def test_rows_join_by_text_or_id_and_never_by_position(command, tmp_path, data):
    rows = [
        {"id": "2024-I-3", "response": "6"},
        {"prompt": "Example: What is 1 + 1? 2\n\nWhat is 2 +  2?\nThink it over.", "response": "4"},
        {"id": 0, "problem": "Something else", "response": "2"},
    ]

    def arguments(rows):
        return "grade", write_rows(tmp_path / "rows.jsonl", rows), "--benchmark", "aime24", "--data", data

    summary = command.json(*arguments(rows[:2]))
    assert figures(summary) == (0.5, 4, 2, 2, 0)
    assert "2 problems have no response: 2024-I-1, 2024-I-4." in summary["notes"]
    assert "rows.jsonl, line 3: 1 responses match no problem" in command.error(*arguments(rows))
    summary = command.json(
        *arguments([*rows, {"id": "2024-I-1", "response": "2"}, {"id": "2024-I-4", "response": "2"}])
    )
    assert figures(summary) == (0.75, 4, 4, 0, 1)
    assert "rows.jsonl, line 3" in summary["notes"][-1]


def test_batch_output(command, tmp_path, data):
    failed = [
        {"custom_id": "2024-I-2#1", "response": None, "error": {"code": "x"}},
        {"custom_id": "2024-I-3", "response": {"status_code": 500}},
    ]
    rows = [batch_row("2024-I-2#0", "4"), batch_row("2024-I-1", "2"), batch_row("2024-I-4", "8", "length"), *failed]
    summary = command.json("grade", write_rows(tmp_path / "batch.jsonl", rows), "--data", data)
    assert (figures(summary), summary["truncated"], summary["model"]) == ((0.375, 4, 3, 2, 0), 1, "served")


def test_batch_output_with_its_requests(command, tmp_path, data):
    output = write_rows(tmp_path / "batch.jsonl", [batch_row("request-1", "8")])
    assert "--data" in command.error("grade", output)
    assert "--requests" in command.error("grade", output, "--data", data)
    request = {"custom_id": "request-1", "body": {"messages": [{"role": "user", "content": "Solve: What is 4 + 4?"}]}}
    requests = write_rows(tmp_path / "requests.jsonl", [request])
    assert figures(command.json("grade", output, "--data", data, "--requests", requests)) == (0.25, 4, 1, 3, 0)


@pytest.mark.parametrize("name", ["verdicts.jsonl", "verdicts.csv"])
def test_a_verdict_file_gives_the_same_report(command, tmp_path, responses, data, name):
    graded = command.json("grade", responses, "--benchmark", "aime24", "--data", data, "--verdicts", tmp_path / name)
    (reported,) = command.json("report", tmp_path / name)["runs"]
    assert reported | {"notes": None} == graded | {"notes": None}
    if name.endswith(".csv"):
        assert ",'-2+7i," in (tmp_path / name).read_text("utf-8")
    else:
        assert [row["reason"] for row in read_rows(tmp_path / name)] == [
            "equal",
            "different",
            "equal",
            "no_answer",
            "missing",
        ]


def test_a_run_folder_gives_what_evalscope_reported(command, tmp_path, data):
    sampling = {"temperature": 0.6, "top_k": 20}
    report = evaluate(
        lambda _: "4", tmp_path / "outputs" / "run", "aime24", data, repeats=2, generation_config=sampling
    )
    own = report.metrics[0].categories[0].subsets[0].metadata["evalscope_math"]
    assert command.json("grade", tmp_path / "outputs", "--verdicts", tmp_path / "verdicts.jsonl") == own
    assert (
        command.json("report", tmp_path / "outputs" / "run", tmp_path / "verdicts.jsonl")["runs"][1]
        | {"model": "replay"}
        == own
    )
    assert own["protocol"]["sampling"] == sampling


def test_compare(command, tmp_path):
    data = write_rows(tmp_path / "data.jsonl", sums(10))
    evaluate(lambda _: "2", tmp_path / "a", "aime24", data)
    evaluate(perfect, tmp_path / "b", "aime24", data)
    found = command.json("compare", tmp_path / "a", tmp_path / "b")
    assert (found["difference"], len(found["gained"]), found["lost"], found["warnings"]) == (0.9, 9, [], [])
    assert (
        command("compare", tmp_path / "a", tmp_path / "b")
        .splitlines()[-1]
        .startswith("B is better than A: +90.0 points")
    )
    assert [run["model"] for run in command.json("report", tmp_path / "a", tmp_path / "b")["runs"]] == [
        f"replay @ {n}" for n in "ab"
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"gold": "", "response": "1"}, "line 5: the gold answer is empty"),
        ({"gold": "1"}, "line 5: no response column"),
        ({"gold": "1", "response": {"unknown": 1}}, "line 5: cannot read a response"),
        ({**ROWS[0], "gold": 3}, "line 5: an earlier row gave this problem another gold"),
    ],
)
def test_an_error_is_one_line_and_leaves_no_partial_output(command, tmp_path, row, message):
    path, kept = write_rows(tmp_path / "bad.jsonl", [*ROWS, row]), tmp_path / "kept.json"
    kept.write_text("earlier")
    assert f"bad.jsonl, {message}" in command.error(
        "grade", path, "--output", kept, "--verdicts", tmp_path / "verdicts.jsonl"
    )
    assert (sorted(file.name for file in tmp_path.iterdir()), kept.read_text()) == (
        ["bad.jsonl", "kept.json"],
        "earlier",
    )


def test_mistaken_paths(command, tmp_path, responses):
    assert "no such file" in command.error("report", tmp_path / "gone")
    assert "count twice" in command.error("grade", responses, responses)
    assert "count twice" in command.error("grade", responses, write_rows(tmp_path / "copy.jsonl", ROWS))
    assert "cannot write .pdf" in command.error("report", responses, "--output", tmp_path / "out.pdf")
    assert "overwrite" in command.error("grade", responses, "--verdicts", responses)
    assert "gone/out.md: No such file" in command.error("grade", responses, "--output", tmp_path / "gone/out.md")


def test_two_models_do_not_merge_unasked(command, tmp_path):
    paths = [write_rows(tmp_path / f"{name}.jsonl", [{**ROWS[0], "model": name}]) for name in "ab"]
    assert "would merge" in command.error("grade", *paths)
    assert command.json("grade", *paths, "--model", "both")["responses"] == 2


def test_a_later_format_is_refused(command, tmp_path, responses):
    command("grade", responses, "--verdicts", path := tmp_path / "verdicts.jsonl")
    write_rows(path, [row | {"format_version": 99} for row in read_rows(path)])
    assert "upgrade" in command.error("report", path)


def test_the_installed_command_keeps_results_and_errors_apart(tmp_path):
    program = PROGRAMS / "evalscope-math"
    assert (
        json.loads(run([program, "grade", SAMPLES / "responses.jsonl", "--format", "json"], cwd=tmp_path).stdout)[
            "responses"
        ]
        == 19
    )
    refused = run([program, "grade", "x", "--jobs", "0"], cwd=tmp_path, check=False)
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (2, "", 1)


def test_grading_imports_neither_evalscope_nor_plotly(tmp_path, responses):
    code = f"import sys; from evalscope_math.cli import main; main(['grade', {str(responses)!r}])"
    python(f"{code}; assert not {{'evalscope', 'plotly', 'pandas'}} & set(sys.modules)", cwd=tmp_path)


def test_the_real_response_files_are_valid_input(command, real_data):
    for path in real_data.glob("responses/*.jsonl.gz"):
        assert command.json("grade", path)["responses"] == len(read_rows(path))
