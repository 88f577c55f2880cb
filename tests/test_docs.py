"""Every example, and every documented command that needs no hub or key."""

import json
import os
import re
import shutil
import sys

import pytest
from replay_server import serve
from support import PROGRAMS, ROOT, SAMPLES, run, sample_replay

from evalscope_math.grading import Reason, grade, limits

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
# A block is run unless a comment before it says why not.
BLOCK = re.compile(r"(<!-- not run: .+? -->\n)?```(sh|python)\n(.*?)```", re.DOTALL)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A copy of the examples in which the demo has run, as the docs assume."""
    folder = tmp_path_factory.mktemp("checkout")
    shutil.copytree(ROOT / "examples", folder / "examples")
    (folder / "demo.txt").write_text(run([sys.executable, "examples/demo.py"], cwd=folder).stdout, encoding="utf-8")
    return folder


def test_the_demo_prints_the_table_in_the_readme(checkout):
    printed = (checkout / "demo.txt").read_text("utf-8")
    assert printed.startswith("REPLAY")
    assert re.search(r"```text\n(.*?)```", PAGES[0].read_text("utf-8"), re.DOTALL)[1] in printed


@pytest.mark.parametrize(
    ("example", "printed"),
    [("run_task", "maj@4: 0.6667"), ("custom_benchmark", "accuracy: 0.75"), ("reward_function", "[1.0, 0.0, 0.0]")],
)
def test_example(tmp_path, example, printed):
    assert printed in run([sys.executable, ROOT / "examples" / f"{example}.py"], cwd=tmp_path).stdout


def test_the_local_checkpoint_example(tmp_path):
    pytest.importorskip("torch")
    assert "correct on 5 problems" in "".join(
        (done := run([sys.executable, ROOT / "examples/local_checkpoint.py"], cwd=tmp_path)).stdout + done.stderr
    )


def test_the_reward_for_verl_and_for_chat_completions():
    from reward_function import accuracy_reward, compute_score

    assert [compute_score("math", response, 4) for response in (r"\boxed{4}", "It is 4.")] == [1.0, 0.0]
    assert accuracy_reward([[{"role": "assistant", "content": "ANSWER: 1/2"}]], [0.5], prompts=["?"]) == [1.0]


def test_the_documented_commands(checkout):
    blocks = [block for page in PAGES for block in BLOCK.findall(page.read_text("utf-8")) if not block[0]]
    assert len(blocks) > 5
    for _, language, code in blocks:
        interpreter = ["sh", "-ec"] if language == "sh" else [sys.executable, "-c"]
        run([*interpreter, code], cwd=checkout, PATH=f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}")


@pytest.mark.parametrize(("start", "context"), [("evalscope eval", 32768), ("evalscope-math run", 131072)])
def test_the_readmes_real_commands(tmp_path, start, context):
    """As written, but for the server's port and the data. 131,072 is the recipe's model's own context."""
    (command,) = (code for _, _, code in BLOCK.findall(PAGES[0].read_text("utf-8")) if code.startswith(start))
    data = {name: {"local_path": str(SAMPLES / f"{name}.jsonl")} for name in ("math_500", "aime24", "beyondaime")}
    with serve(sample_replay(), models={re.search(r"--model (\S+)", command)[1]: context}) as url:
        command = f"{command.strip()} --dataset-args '{json.dumps(data)}'".replace("http://localhost:8000/v1", url)
        done = run(["sh", "-c", command], cwd=tmp_path, PATH=f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}")
    assert "math_500: 28 of 40 correct" in done.stdout + done.stderr


def test_the_grader_benchmark(real_data, tmp_path):
    printed = run(
        [sys.executable, ROOT / "benchmarks/graders.py", real_data, "--graders", "evalscope-math", "--sets", "cases"],
        cwd=tmp_path,
    )
    assert re.search(r"evalscope-math +0 \+ 0 ", printed.stdout)


def test_the_grading_page_has_each_limit_and_reason():
    page = (ROOT / "docs/grading.md").read_text("utf-8")
    assert all(f"| `{name}` | {value:,} |" in page for name, value in vars(limits).items() if name.startswith("MAX_"))
    assert all(f"| `{reason}` |" in page for reason in Reason)


def test_links_lead_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            path = page.parent / target if target else page
            assert path.exists(), (page, target)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8").lower())
                assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings], (page, anchor)


def test_the_readmes_examples_of_grading():
    rows = re.findall(r"(?m)^\| `(.+?)` \| `(.+?)` \| \w+ \| \*\*(right|wrong)\*\*", PAGES[0].read_text("utf-8"))
    assert len(rows) == 4
    for gold, response, verdict in rows:
        assert grade(response=response, gold=gold).correct == (verdict == "right")
