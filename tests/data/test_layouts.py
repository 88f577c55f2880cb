"""Small files in the shape that each harness writes. Every run asks 1 + 1 and 2 + 2, and gets the first right."""

import json
import struct
import zipfile

import pyarrow
import pyarrow.parquet
import pytest
import zstandard
from support import read_rows, write_rows

DATE = "2026-03-06T23-50-06.435673"
RIGHT, WRONG = r"\boxed{2}", r"\boxed{5}"
PROBLEMS = [("What is 1 + 1?", "2", RIGHT), ("What is 2 + 2?", "4", WRONG)]


def write_json(path, document, indent=2):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document, indent=indent))
    return path


def write_parquet(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), path)
    return path


def facts(summary, *more):
    return tuple(summary[name] for name in ("model", "benchmark", "correct", "responses", *more))


def problems_read(command, path, tmp_path):
    command("grade", path, "--verdicts", tmp_path / "read.jsonl")
    return list(dict.fromkeys(row["problem"] for row in read_rows(tmp_path / "read.jsonl")))


def lm_eval_row(number, doc, target, responses, filter_name="none", score=0):
    arguments = {"gen_args_0": {"arg_0": "Question: x\nAnswer:", "arg_1": {"temperature": 0.6, "max_gen_toks": 99}}}
    saved = {"arguments": arguments, "resps": [responses], "filtered_resps": ["[invalid]"], "filter": filter_name}
    return {"doc_id": number, "doc": doc, "target": target, **saved, "metrics": ["exact_match"], "exact_match": score}


def test_lm_eval_counts_a_document_once_whatever_its_filters(command, tmp_path):
    rows = [
        lm_eval_row(number, {"question": text, "answer": "-"}, f"Add them.\n#### {gold}", [reply, WRONG], name)
        for name in ("strict-match", "flexible-extract")
        for number, (text, gold, reply) in enumerate(PROBLEMS)
    ]
    write_rows(tmp_path / "org__m" / f"samples_gsm8k_cot_{DATE}.jsonl", rows)
    write_json(tmp_path / "org__m" / f"results_{DATE}.json", {"results": {"gsm8k": {}}, "model_name": "org/my__m"})
    write_rows(tmp_path / "org__m" / f"samples_arc_{DATE}.jsonl", [lm_eval_row(0, {}, "0", [["-1.5", "False"]])])
    write_rows(tmp_path / "org__m" / f"samples_ifeval_{DATE}.jsonl", [lm_eval_row(0, {}, "0", ["A poem."])])
    summary = command.json("grade", tmp_path)
    assert facts(summary, "problems", "truncated") == ("org/my__m", "gsm8k", 1, 4, 2, None)
    assert summary["protocol"]["sampling"] == {"temperature": 0.6, "max_tokens": 99}
    assert summary["harness"]["name"] == "lm-evaluation-harness (exact_match, strict-match)"
    assert (summary["harness"]["judged"], summary["harness"]["only_ours"]) == (2, 1)
    assert all(any(name in note for note in summary["notes"]) for name in ("samples_arc", "ifeval"))


def test_lm_eval_subjects_are_one_run_and_the_gold_is_not_the_normalised_one(command, tmp_path):
    for subject, pair in (("algebra", "1,2"), ("num_theory", "3,4")):
        doc = {"problem": f"Which {subject}?", "level": "Level 1", "solution": rf"\boxed{{\left({pair}\right)}}"}
        row = lm_eval_row(0, {**doc, "answer": "-"}, rf"\le({pair}\right)", [r"\boxed{(1, 2)}"])
        write_rows(tmp_path / "org__m" / f"samples_minerva_math_{subject}_{DATE}.jsonl", [row])
    assert facts(command.json("grade", tmp_path)) == ("org/m", "minerva_math", 1, 2)


def test_lighteval(command, tmp_path):
    opening = 'Solve the following problem. The final line MUST be:\n"ANSWER: $ANSWER". Think first.\n\n'
    rows = [
        {
            "doc": {"query": opening + text, "choices": [rf"ANSWER: So it is $\boxed{{{gold}}}$."], "gold_index": 0},
            "metric": {"g-pass@2": 1.0, "pass@k:k=1&n=2": 0.5},
            "model_response": {
                "text": [WRONG, f"<think>{WRONG}</think>{reply}"],
                "text_post_processed": ["", ""],
                "output_tokens": [[7, 7, 7], [7]],
                "reasonings": [],
            },
        }
        for text, gold, reply in PROBLEMS
    ]
    folder = tmp_path / "out"
    path = write_parquet(folder / "details/org/m" / DATE / f"details_lighteval|math_500|0_{DATE}.parquet", rows)
    config = {"model_config": {"generation_parameters": {"max_new_tokens": 9, "top_p": None}}}
    write_json(folder / f"results/org/m/results_{DATE}.json", {"config_general": config})
    summary = command.json("grade", folder, "--disagreements")
    assert facts(summary, "mean_tokens") == ("org/m", "math_500", 1, 4, 2)
    assert (summary["protocol"]["sampling"], summary["harness"]["accuracy"]) == ({"max_tokens": 9}, 0.5)
    assert [row["gold"] for row in summary["disagreements"]] == ["4"]
    assert problems_read(command, path, tmp_path) == [text for text, *_ in PROBLEMS]


def test_lighteval_before_0_10(command, tmp_path):
    def rows(printed):
        return [
            {
                "example": f"Question: {text}\nAnswer:",
                "full_prompt": "",
                "gold": printed([gold]),
                "predictions": printed([reply, reply]),
                "cont_tokens": printed([[[1, 2], [3, 4]]]),
                "truncated": printed([5]),
                "metrics": printed({"math_pass@1:1_samples": 1.0, "math_pass@1:2_samples": 0.0}),
            }
            for text, gold, reply in PROBLEMS
        ]

    summary = command.json("grade", write_parquet(tmp_path / "details_aime25.parquet", rows(lambda cell: cell)))
    assert facts(summary, "truncated", "mean_tokens")[1:] == ("aime25", 2, 4, None, 2)
    assert summary["harness"]["correct"] == 0
    old = write_parquet(tmp_path / "old.parquet", rows(str))
    assert "lighteval 0.7" in command.error("grade", old, "--column", "response=predictions")


def inspect_log():
    def sample(number, epoch, stop_reason="stop"):
        text, gold, reply = PROBLEMS[number]
        content = [{"type": "reasoning", "reasoning": "Hm."}, {"type": "text", "text": reply}]
        choices = [{"message": {"role": "assistant", "content": content}, "stop_reason": stop_reason}]
        return {
            "id": f"test/{number}.json",
            "epoch": epoch,
            "input": [{"role": "system", "content": "Be brief."}, {"role": "user", "content": text}],
            "target": [gold],
            "output": {"choices": choices if stop_reason else [], "usage": {"output_tokens": 10}},
            "scores": {"match": {"value": "I", "answer": gold}} if stop_reason else {},
            "metadata": {"level": number + 1},
        }

    dataset = {"sample_ids": [f"test/{number}.json" for number in range(3)]}
    header = {"task": "inspect_evals/aime2024", "model": "vllm/m", "dataset": dataset, "config": {"epochs": 2}}
    samples = [sample(0, 1), sample(0, 2, stop_reason=None), sample(1, 1, stop_reason="max_tokens")]
    return {"status": "error", "eval": header, "plan": {"steps": [{"solver": "a", "params": {}}]}}, samples


def write_eval(path, members, zstd):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members:
            text = json.dumps(content).encode()
            archive.writestr(name, zstandard.compress(text[:9]) + zstandard.compress(text[9:]) if zstd else text)
            if zstd:  # only the directory at the end is read for these
                archive.infolist()[-1].compress_type, archive.infolist()[-1].file_size = 93, len(text)
    assert not zstd or struct.pack("<H", 93) in path.read_bytes()
    return path


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize("form", ["json", "json on one line", "zip", "zstd"])
def test_inspect_ai_with_epochs_an_error_and_samples_that_never_ran(command, tmp_path, form):
    header, samples = inspect_log()
    if form.startswith("json"):
        path = write_json(tmp_path / "log.json", {**header, "samples": samples}, indent=2 if form == "json" else None)
    else:
        retried = {**samples[0], "output": {"choices": []}}
        members = [(f"samples/{row['id']}_epoch_{row['epoch']}.json", row) for row in (retried, *samples)]
        path = write_eval(tmp_path / "log.eval", [*members, ("_journal/start.json", header)], form == "zstd")
    summary = command.json("grade", path)
    assert facts(summary, "missing", "problems", "truncated", "mean_tokens") == ("vllm/m", "aime24", 1, 2, 4, 3, 1, 10)
    assert (summary["harness"]["only_ours"], list(summary["breakdowns"]["level"])) == (1, ["Level 1", "Level 2"])


def test_an_archive_that_is_no_log_or_is_damaged(command, tmp_path):
    path = write_eval(tmp_path / "a.xlsx", [("xl/a", 1)], zstd=False)
    assert "Excel" in command.error("grade", path)
    path.write_bytes(path.read_bytes()[:30])
    assert "cannot be read" in command.error("grade", path)


@pytest.mark.parametrize(
    "prompt",
    [
        lambda text: [{"role": "HUMAN", "prompt": "An example?"}, {"role": "HUMAN", "prompt": text}],
        lambda text: [{"role": "user", "content": text}],
        lambda text: f"<|im_start|>user\n{text}<|im_end|>\n<|im_start|>assistant\n",
        lambda text: f"Problem:\nAn example?\nSolution:\n1\n\nProblem:\n{text}\nSolution:\n",
    ],
)
def test_opencompass_with_shards_and_its_results(command, tmp_path, prompt):
    rows = [{"origin_prompt": prompt(text), "prediction": reply, "gold": gold} for text, gold, reply in PROBLEMS] * 2
    run = tmp_path / "20260101_120000"
    for number, shard in enumerate((rows[:3], rows[3:])):
        write_json(run / f"predictions/m/math_prm800k_500_{number}.json", dict(enumerate(shard)))
    details = [{"example_abbr": "a", "correct": [True, True]}, {"example_abbr": "b", "correct": [False, True]}]
    write_json(run / "results/m/math_prm800k_500.json", {"accuracy": 75, "details": details})
    write_json(run / "results/m/math_prm800k_500_replica0.json", {"0": {"origin_prompt": "Judge", "prediction": "A"}})
    summary = command.json("grade", tmp_path, "--disagreements")
    assert facts(summary, "problems") == ("m", "math_500", 2, 4, 2)
    assert [row["row"].rpartition("/")[2] for row in summary["disagreements"]] == ["math_prm800k_500_1.json, row 0"]
    assert problems_read(command, run, tmp_path) == [text for text, *_ in PROBLEMS]


def test_nemo_skills_folders(command, tmp_path):
    for benchmark in ("aime24", "hmmt_feb25"):
        for seed, finish in enumerate(("stop", "stop", "error")):
            rows = [
                {"generation": "", "_full_generation": reply, "problem": text, "expected_answer": gold}
                | {"predicted_answer": gold, "symbolic_correct": True, "num_generated_tokens": 5}
                | {"finish_reason": finish, "generation_start_time": seed}
                for text, gold, reply in PROBLEMS
            ]
            write_rows(tmp_path / f"m/eval-results/{benchmark}/output-rs{seed}.jsonl", rows)
        write_json(tmp_path / f"m/eval-results/{benchmark}/metrics.json", {benchmark: {"pass@1": {"num_entries": 2}}})
    assert sorted(facts(run, "missing", "mean_tokens") for run in command.json("report", tmp_path)["runs"]) == [
        ("m", "aime24", 2, 4, 2, 5),
        ("m", "hmmt25", 2, 4, 2, 5),
    ]


def test_verl_generations_of_two_data_sets(command, tmp_path):
    rows = [
        {"data_source": source, "prompt": [{"role": "user", "content": text}], "responses": [reply, reply]}
        | {"reward_model": {"ground_truth": gold}, "extra_info": {"answer": "0"}}
        for source in ("HuggingFaceH4/MATH-500", "openai/gsm8k")
        for text, gold, reply in PROBLEMS
    ]
    path = write_parquet(tmp_path / "m.parquet", rows)
    assert "math_500, gsm8k" in command.error("grade", path, "--format", "json")
    assert facts(command.json("grade", path, "--benchmark", "gsm8k")) == ("m", "gsm8k", 2, 4)
    assert command.json("grade", path, "--benchmark", "gsm8k", "--column", "gold=extra_info.answer")["correct"] == 0


def test_verl_validation_steps(command, tmp_path):
    for step in (0, 20):
        rows = [
            {
                "input": f"system\nHelp.\nuser\n{text}\nassistant\n",
                "output": reply,
                "gts": gold,
                "score": 0.1,
                "step": step,
            }
            for text, gold, reply in PROBLEMS
        ]
        path = write_rows(tmp_path / "exp" / f"{step}.jsonl", rows)
    runs = command.json("report", tmp_path, "--benchmark", "mine")["runs"]
    assert [facts(run) for run in runs] == [("exp/step_0", "mine", 1, 2), ("exp/step_20", "mine", 1, 2)]
    assert runs[0]["harness"]["correct"] == 0
    assert problems_read(command, path, tmp_path) == [text for text, *_ in PROBLEMS]


def test_qwen_math(command, tmp_path):
    rows = [
        {"idx": 0, "question": text, "gt": gold, "code": [reply, "2"], "pred": [gold, gold], "score": [True, True]}
        | {"finish_reason": ["stop", "length"]}
        for text, gold, reply in PROBLEMS
    ]
    folder = tmp_path / "m/math_eval/amc23"
    write_rows(folder / "test_cot_-1_seed0_t0.6_s0_e1.jsonl", rows[:1])
    write_rows(folder / "test_cot_-1_seed0_t0.6_s1_e-1.jsonl", rows[1:])
    write_json(folder / "test_cot_-1_seed0_t0.6_s0_e1_cot_metrics.json", {"num_samples": 1, "acc": 100})
    summary = command.json("grade", tmp_path)
    assert (*facts(summary, "truncated"), summary["harness"]["only_harness"]) == ("m", "amc23", 1, 4, 2, 3)


def test_evalchemy_with_several_tasks(command, tmp_path):
    once = [{"problem": p, "answer": gold, "model_output": reply, "model_answer": gold} for p, gold, reply in PROBLEMS]
    twice = [
        {"problem": text, "expected_answer": gold, "model_outputs": [reply, reply], "model_answers": [gold, gold]}
        for text, gold, reply in PROBLEMS
    ]
    choices = [{"Question": "Which?", "answer": "A", "model_outputs": ["A"]}]
    tasks = {"GPQADiamond": choices, "MATH500": once, "AIME24": twice}
    results = {
        name: {"examples": rows, "run_stats": [{"repetition": 1, "accuracy": 0}]} for name, rows in tasks.items()
    }
    runs = command.json("report", write_json(tmp_path / "results.json", {"results": results, "model_name": "m"}))[
        "runs"
    ]
    assert sorted(map(facts, runs)) == [("m", "aime24", 2, 4), ("m", "math_500", 1, 2)]
    assert any("GPQADiamond" in note for run in runs for note in run["notes"])


@pytest.mark.parametrize(
    ("path", "correct", "responses"),
    [
        ("lm-eval/samples_aime25_*.jsonl", 2, 4),
        ("lm-eval/samples_aime24_repeats2.jsonl", 3, 6),
        ("lighteval/*v0.13.parquet", 3, 6),
        ("lighteval/*v0.9_n1.parquet", 2, 3),
        ("lighteval/*v0.9_n4.parquet", 6, 12),
        ("inspect/aime2024.eval", 1, 3),
        ("inspect/math500_epochs2_zstd.eval", 3, 6),
        ("inspect/math500.json", 2, 3),
        ("opencompass", 3, 6),
        ("nemo-skills", 3, 6),
        ("verl/generations_built.parquet", 3, 6),
        ("verl/0.jsonl", 3, 4),
        ("qwen2.5-math/*.jsonl", 2, 4),
        ("evalchemy/*.json", 3, 4),
        ("evalscope-1.0.2/run", 3, 6),
        ("evalscope-1.3/run", 3, 3),
        ("evalscope-1.5/aime24", 1, 4),
        ("evalscope-1.5/aime25", 4, 6),
        ("evalscope-1.10/run", 3, 4),
    ],
)
def test_what_the_harnesses_really_wrote(command, real_data, path, correct, responses):
    (found,) = (real_data / "logs").glob(path)
    summary = command.json("grade", found)
    assert (summary["correct"], summary["responses"], summary["incomplete"]) == (correct, responses, False)
    assert summary["accuracy"] == pytest.approx(correct / responses)


def test_real_logs_that_need_a_choice_or_are_too_old(command, real_data):
    logs = real_data / "logs"
    assert command.json("grade", logs / "evalscope-1.5/two-models", "--model", "first")["accuracy"] == 0.75
    assert "EvalScope 0.x" in command.error("grade", logs / "evalscope-0.x/run")
    assert "lighteval 0.7" in command.error("grade", logs / "lighteval/details_aime24_v0.7_built.parquet")


def test_a_log_and_its_converted_copy_do_not_merge(command, tmp_path):
    header, samples = inspect_log()
    paths = [write_json(tmp_path / f"{indent}.json", {**header, "samples": samples}, indent) for indent in (1, 2)]
    assert "count twice" in command.error("grade", *paths)


def test_an_older_lm_eval_and_a_damaged_row(command, tmp_path):
    row = lm_eval_row(0, {"task": "?"}, "2", [RIGHT]) | {"arguments": [["Question: 1 + 1?\nAnswer:", {"top_p": 0.9}]]}
    path = write_rows(tmp_path / "samples.jsonl", [row])
    assert command.json("grade", path)["protocol"]["sampling"] == {"top_p": 0.9}
    assert problems_read(command, path, tmp_path) == ["1 + 1?"]
    write_rows(path, [row, {"doc": {}}])
    assert "line 2: not a row that lm-evaluation-harness saved" in command.error("grade", path)


def test_lm_eval_reads_a_run_whose_first_response_is_null(command, tmp_path):
    rows = [
        lm_eval_row(number, {"question": f"{number} + {2 - number}?"}, "2", [reply])
        for number, reply in enumerate((None, RIGHT))
    ]
    assert command.json("grade", write_rows(tmp_path / f"samples_aime24_{DATE}.jsonl", rows))["accuracy"] == 0.5


@pytest.mark.parametrize(
    ("names", "columns"),
    [
        (("m/aime2024.json", "m/aime2024_0.json", "m/aime2024_1.json"), ("origin_prompt", "gold", "prediction")),
        (("m/aime2024.json", "m/tmp_aime2024.json"), ("origin_prompt", "gold", "prediction")),
        (
            ("output-rs0.jsonl", "output-rs0_chunk_0.jsonl", "output-rs0_chunk_1.jsonl"),
            ("problem", "expected_answer", "generation", "predicted_answer"),
        ),
        (("test_s0_e-1.jsonl", "test_s0_e1.jsonl", "test_s1_e-1.jsonl"), ("question", "gt", "code", "pred")),
    ],
)
def test_shards_do_not_count_again_beside_their_merged_file(command, tmp_path, names, columns):
    rows = [dict(zip(columns, (*problem, ""), strict=False)) for problem in PROBLEMS]
    for name, held in zip(names, (rows, rows[:1], rows[1:]), strict=False):
        if name.endswith(".json"):
            write_json(tmp_path / "predictions" / name, dict(enumerate(held)))
        else:
            write_rows(tmp_path / "predictions" / name, held)
    summary = command.json("grade", tmp_path)
    assert (summary["correct"], summary["responses"]) == (1, 2)
    assert any(names[1] in note for note in summary["notes"])
    assert command.json("grade", tmp_path / "predictions" / names[1])["responses"] == 1


@pytest.mark.parametrize(
    "columns",
    [
        ("origin_prompt", "gold", "prediction"),
        ("problem", "expected_answer", "generation", "predicted_answer"),
        ("question", "gt", "response", "code", "pred"),
        ("input", "gts", "output", "score", "step"),
    ],
)
def test_a_plain_file_with_a_harnesss_column_names_keeps_its_other_columns(command, tmp_path, columns):
    rows = [
        dict(zip(columns, (*problem, "0", "0"), strict=False))
        | {"model_id": model, "benchmark": name, "truncated": True}
        for model in "AB"
        for name in ("aime24", "math_500")
        for problem in PROBLEMS
    ]
    summary = command.json("grade", write_rows(tmp_path / "a.jsonl", rows), "--model", "B", "--benchmark", "aime24")
    assert facts(summary, "truncated") == ("B", "aime24", 1, 2, 2)


def test_verls_steps_stay_apart_in_one_file(command, tmp_path):
    rows = [
        {"input": text, "gts": gold, "output": reply if step else WRONG, "score": 0, "step": step}
        for step in (0, 10)
        for text, gold, reply in PROBLEMS
    ]
    runs = command.json("report", write_rows(tmp_path / "val" / "all.jsonl", rows))["runs"]
    assert {run["model"]: run["correct"] for run in runs} == {"val/step_0": 0, "val/step_10": 1}


def test_the_token_that_vllm_stopped_at_is_no_finish_reason(command, tmp_path):
    row = {"problem": "1 + 1?", "expected_answer": 2, "generation": RIGHT, "predicted_answer": 2, "stop_reason": 151645}
    assert command.json("grade", write_rows(tmp_path / "a.jsonl", [row]))["correct"] == 1
