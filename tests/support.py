"""What several test modules share."""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

from replay_server import read_recordings, replay, serve

from evalscope_math.data import RunProtocol
from evalscope_math.data.problems import Problem
from evalscope_math.data.responses import GradedResponse
from evalscope_math.stats import Run

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "examples" / "data"
PROGRAMS = Path(sysconfig.get_path("scripts"))


def write_rows(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def read_rows(*paths):
    return read_recordings(paths)


def sums(count, **columns):
    """Problems whose answer a stand-in model can work out: see `perfect`."""
    return [{"problem": f"What is {n} + {n}?", "answer": 2 * n, **columns} for n in range(1, count + 1)]


def number_asked(request):
    return int(request["messages"][-1]["content"].partition("What is ")[2].split()[0])


def perfect(request):
    return f"\\boxed{{{2 * number_asked(request)}}}"


def sample_replay():
    return replay(read_rows(SAMPLES / "responses.jsonl"))


class Recorder:
    """A responder that keeps the requests."""

    def __init__(self, respond):
        self.requests = []
        self._respond = respond

    def __call__(self, request):
        self.requests.append(request)
        return self._respond(request)


def task(url, folder, name, path, arguments=None, **options):
    from evalscope import TaskConfig

    dataset_args = {name: {**({"local_path": str(path)} if path is not None else {}), **(arguments or {})}}
    settings = {"model": "replay", "api_url": url, "work_dir": str(folder), "no_timestamp": True} | options
    return TaskConfig(datasets=[name], dataset_args=dataset_args, **settings)


def evaluate(respond, folder, name, path, arguments=None, **options):
    """`run_task` on one benchmark against a loopback server; its report."""
    from evalscope import run_task

    with serve(respond) as url:
        return run_task(task(url, folder, name, path, arguments, **options))[name]


def metric(report, name, **dimensions):
    (found,) = (m for m in report.metrics if m.identity.name == name and m.identity.dimensions == dimensions)
    return found


def subsets(found):
    return {subset.name: subset for category in found.categories for subset in category.subsets}


def saved(folder, kind):
    rows = read_rows(*sorted(folder.glob(f"{kind}/*/*.jsonl")))
    return sorted(rows, key=lambda row: row["index"])


def eval_command(url, folder, paths, *options, programs=PROGRAMS):
    dataset_args = json.dumps({name: {"local_path": str(path)} for name, path in paths.items()})
    settings = ["--model", "replay", "--api-url", url, "--work-dir", folder, "--no-timestamp"]
    return [programs / "evalscope", "eval", *settings, "--datasets", *paths, "--dataset-args", dataset_args, *options]


def run(command, *, cwd, check=True, **variables):
    done = subprocess.run(command, cwd=cwd, env=os.environ | variables, capture_output=True, text=True, timeout=600)
    assert not check or done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done


def python(code, *, cwd, check=True, **variables):
    return run([sys.executable, "-c", code], cwd=cwd, check=check, **variables)


def run_of(answers, *, model="model", gold="1", **protocol):
    """A graded run from each problem's list of answers; None is no answer."""
    graded = Run(model, "sums", RunProtocol(**protocol))
    for number, given in enumerate(answers):
        problem = Problem(f"p{number}", f"Problem {number}", gold, level=f"Level {number % 2 + 1}")
        for answer in given:
            reason = "no_answer" if answer is None else "equal" if answer == gold else "different"
            graded.add(problem, GradedResponse(answer == gold, answer, reason, length=100 + number))
    return graded
