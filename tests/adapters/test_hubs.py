"""The README's command, with no `local_path`, through each hub's own client against a loopback stand-in."""

import json
import shutil

import pyarrow.parquet
import pytest
from hub_standin import dead_hub, hub_variables, serve_hubs
from replay_server import replay, serve
from support import PROGRAMS, perfect, python, read_rows, run, sums

from evalscope_math.adapters import BENCHMARKS, Hub
from evalscope_math.data.problems import clean_text

HUBS = ["modelscope", "huggingface"]
RECORDINGS = {
    "math_500": "math-500-qwen2.5-14b-instruct",
    "aime24": "aime24-qwen2.5-14b-instruct",
    "beyondaime": "beyondaime-gemini-3.1-flash-lite-preview-agent-framework",
}


@pytest.fixture
def hubs():
    with serve_hubs() as server:
        yield server


@pytest.fixture
def no_hub():
    with dead_hub(accepts=False) as url:
        yield url


@pytest.fixture
def evaluate(tmp_path):
    """Run the command in a folder of its own; the caches last for the whole test."""

    class Run:
        count = 0

        def __init__(self, hub_url, hub, names, *options, respond=perfect, check=True, **variables):
            Run.count += 1
            self.folder = tmp_path / f"run {Run.count}"
            self.folder.mkdir()
            with serve(respond) as url:
                command = [PROGRAMS / "evalscope", "eval", "--model", "replay", "--api-url", url, "--datasets", *names]
                choice = [] if hub == "modelscope" else ["--dataset-hub", hub]
                variables |= {
                    name: value for name, value in hub_variables(hub_url, tmp_path).items() if name not in variables
                }
                done = run([*command, *choice, *options], cwd=self.folder, check=check, **variables)
            self.failed, self.output = done.returncode != 0, done.stdout + done.stderr

        def _saved(self, kind):
            paths = self.folder.glob(f"outputs/*/{kind}/replay/*.json")
            return {path.stem: json.loads(path.read_bytes()) for path in paths}

        @property
        def scores(self):
            metrics = {name: report["metrics"][0] for name, report in self._saved("reports").items()}
            return {name: (metric["num_correct"], metric["num"]) for name, metric in metrics.items()}

        @property
        def protocols(self):
            return {name: plan["protocol"] for name, plan in self._saved("evalscope_math").items()}

    return Run


def place_of(name, hub):
    return getattr(BENCHMARKS[name], hub) or BENCHMARKS[name].huggingface


def written_rows(name):
    if name.startswith("hmmt"):
        kinds = [["Algebra"], ["Geometry"], ["Algebra", "Number Theory"]]
        return [row | {"problem_idx": n, "problem_type": kinds[n]} for n, row in enumerate(sums(3))]
    return sums(3, level=1) if name == "math_500" else sums(3)


@pytest.mark.parametrize("hub", HUBS)
def test_every_benchmark_loads_from_the_hub_and_then_from_the_cache(hubs, no_hub, evaluate, hub):
    # Where a fingerprint is verified only the real rows will do: see the next test.
    names = [name for name in BENCHMARKS if not place_of(name, hub).fingerprint]
    for name in names:
        hubs.publish(place_of(name, hub), written_rows(name))
    first, again = evaluate(hubs.url, hub, names), evaluate(no_hub, hub, names)
    assert first.scores == again.scores == dict.fromkeys(names, (3, 3))
    assert first.protocols == again.protocols
    for name, protocol in first.protocols.items():
        assert place_of(name, hub).dataset in protocol["source"]
        assert protocol["reference"] is (False if name in ("math_500", "aime24") else None)


def real_rows(real_data, name, hub):
    files = {
        "aime24": "aime24_maxwell_jia.parquet" if hub == "huggingface" else "aime24_h4.jsonl",
        "aime25": "aime25_I*.jsonl",
        "hmmt25": "hmmt_feb_2025.jsonl",
        "hmmt_nov25": "hmmt_nov_2025.jsonl",
    }
    paths = sorted(real_data.glob(f"datasets/{files.get(name, f'{name}.jsonl')}"))
    is_parquet = paths and paths[0].suffix == ".parquet"
    return pyarrow.parquet.read_table(paths[0]).to_pylist() if is_parquet else read_rows(*paths)


def responses_to(real_data, name, rows):
    """A real model's responses where there are some, and otherwise the golds."""
    if name not in RECORDINGS:
        asked = [(row.get("problem") or row["prompt"], row["answer"]) for row in rows]
        return [{"problem": clean_text(text), "response": f"\\boxed{{{gold}}}"} for text, gold in asked]
    recorded = read_rows(real_data / "responses" / f"{RECORDINGS[name]}.jsonl.gz")
    if "ID" not in rows[0]:
        return recorded
    # This copy words the problems otherwise. Their ids, in the copy that was recorded, pair them.
    by_text = {row["problem"]: row["response"] for row in recorded}
    by_place = {row["url"].partition("AIME_")[2]: by_text[row["problem"]] for row in real_rows(real_data, name, "")}
    places = ["{1}_Problems/Problem_{2}".format(*row["ID"].split("-")) for row in rows]
    return [
        {"problem": clean_text(row["Problem"]), "response": by_place[place]}
        for row, place in zip(rows, places, strict=True)
    ]


@pytest.mark.parametrize("hub", HUBS)
def test_the_replays_give_the_known_scores(real_data, hubs, no_hub, evaluate, hub):
    data = {name: rows for name in BENCHMARKS if (rows := real_rows(real_data, name, hub))}
    for name, rows in data.items():
        hubs.publish(place_of(name, hub), rows)
    respond = replay([response for name, rows in data.items() for response in responses_to(real_data, name, rows)])
    expected = dict.fromkeys(data, (30, 30)) | {"math_500": (404, 500), "aime24": (6, 30), "beyondaime": (33, 100)}
    for url in (hubs.url, no_hub):
        done = evaluate(url, hub, data, respond=respond)
        assert done.scores == expected
        standing = [done.protocols[name]["reference"] for name in RECORDINGS]
        assert standing == [True, hub == "huggingface", None]
        assert f"500 problems from {done.protocols['math_500']['source']}: the reference copy" in done.output


@pytest.mark.parametrize("offline_mode", ["0", "1"])
def test_another_cached_revision_never_runs_as_the_pinned_one(hubs, no_hub, evaluate, tmp_path, offline_mode):
    pinned = BENCHMARKS["aime25"].huggingface
    hubs.publish(Hub(pinned.dataset, pinned.split, "a" * 40), sums(2))
    fetch_latest = f"import datasets; datasets.load_dataset('{pinned.dataset}')"
    python(fetch_latest, cwd=tmp_path, **hub_variables(hubs.url, tmp_path))
    refused = evaluate(no_hub, "huggingface", ["aime25"], check=False, HF_HUB_OFFLINE=offline_mode)
    assert refused.failed
    assert f"cannot load aime25 from huggingface:{pinned.dataset}@{pinned.revision}" in refused.output
    hubs.publish(pinned, sums(3))
    assert evaluate(hubs.url, "huggingface", ["aime25"]).scores == {"aime25": (3, 3)}


def test_a_download_that_fails_midway_does_not_give_another_revision(hubs, evaluate, tmp_path):
    pinned = BENCHMARKS["aime25"].huggingface
    hubs.publish(Hub(pinned.dataset, pinned.split, "a" * 40), sums(2))
    python(
        f"import datasets; datasets.load_dataset('{pinned.dataset}')", cwd=tmp_path, **hub_variables(hubs.url, tmp_path)
    )
    hubs.repositories[pinned.dataset] = (pinned.revision, {"README.md": b"No data yet.\n"})
    refused = evaluate(hubs.url, "huggingface", ["aime25"], check=False)
    assert refused.failed
    assert "cannot load aime25" in refused.output


@pytest.mark.parametrize("hub", HUBS)
def test_what_a_hubs_own_client_downloaded_serves_offline(hubs, no_hub, evaluate, tmp_path, hub):
    place = place_of("aime25", hub)
    hubs.publish(place, sums(3))
    client = "huggingface_hub" if hub == "huggingface" else hub
    download = f"import {client}; {client}.snapshot_download('{place.dataset}', repo_type='dataset')"
    python(download, cwd=tmp_path, **hub_variables(hubs.url, tmp_path))
    assert evaluate(no_hub, hub, ["aime25"]).scores == {"aime25": (3, 3)}


@pytest.mark.parametrize("name", ["math_500", "aime24"])
def test_rows_without_the_verified_fingerprint_stop_the_run(hubs, evaluate, name):
    hubs.publish(BENCHMARKS[name].huggingface, written_rows(name))
    refused = evaluate(hubs.url, "huggingface", [name], check=False)
    assert refused.failed
    assert f"not {BENCHMARKS[name].huggingface.fingerprint}" in refused.output
    assert not refused.scores


def test_what_a_faulty_mirror_gave_does_not_outlive_the_clients_cache(real_data, hubs, evaluate, tmp_path):
    place, rows = BENCHMARKS["aime24"].huggingface, real_rows(real_data, "aime24", "huggingface")
    hubs.publish(place, [rows[0] | {"Problem": f"{rows[0]['Problem']} It is {rows[0]['Answer']}."}, *rows[1:]])
    assert evaluate(hubs.url, "huggingface", ["aime24"], check=False).failed
    hubs.publish(place, rows)
    shutil.rmtree(tmp_path / "huggingface/hub")
    assert evaluate(hubs.url, "huggingface", ["aime24"], respond=lambda _: "No idea.").scores == {"aime24": (0, 30)}


def test_evalscopes_own_aime24_serves_if_modelscope_has_lost_ours(hubs, no_hub, evaluate):
    rows = [{"problem": row["problem"], "solution": f"\\boxed{{{row['answer']}}}"} for row in sums(3)]
    hubs.publish(Hub("evalscope/aime24"), rows)
    for url in (hubs.url, no_hub):
        done = evaluate(url, "modelscope", ["aime24"])
        assert done.scores == {"aime24": (3, 3)}
        assert "using evalscope/aime24 in place of modelscope:HuggingFaceH4/aime_2024" in done.output
        assert done.protocols["aime24"]["source"] == "modelscope:evalscope/aime24 (test)"


@pytest.mark.parametrize("accepts", [False, True], ids=["refusing", "silent"])
@pytest.mark.parametrize("hub", HUBS)
def test_an_unreachable_hub_is_named_without_waiting_for_its_client(evaluate, hub, accepts):
    with dead_hub(accepts=accepts) as url:
        refused = evaluate(url, hub, ["math_500"], check=False)
    assert refused.failed
    (message,) = (line for line in refused.output.splitlines() if "cannot load math_500" in line)
    assert f"{url} {'gave no answer in 8 s' if accepts else 'cannot be reached'}" in message
    assert "HF_ENDPOINT" in message
    assert "local_path" in message
    assert "Retrying" not in refused.output
