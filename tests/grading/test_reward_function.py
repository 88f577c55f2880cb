import shutil
import venv

import pytest
from reward_function import accuracy_reward, compute_score
from support import ROOT, run


def test_a_solution_column_and_chat_completions():
    completions = [[{"role": "assistant", "content": r"\boxed{0.5}"}], "It is 0.5."]
    assert accuracy_reward(completions, solution=[r"Halve it: $\boxed{\frac12}$."] * 2) == [1.0, 0.0]


def test_any_gold_of_a_list_is_right():
    assert [compute_score("math", rf"\boxed{{{n}}}", ["2", "7"]) for n in (2, 7, 9)] == [1.0, 1.0, 0.0]


def test_thinking_that_never_ends_earns_nothing():
    assert accuracy_reward([r"\boxed{2}", r"Hm.</think>\boxed{2}"], answer=[2, 2], thinking=True) == [0.0, 1.0]
    assert compute_score("math", r"\boxed{2}", "2", thinking=True) == 0.0


@pytest.mark.parametrize("gold", ["", None, [], "['2', '7']"])
def test_a_bad_gold_is_logged_and_the_batch_goes_on(gold, caplog):
    assert accuracy_reward([r"\boxed{2}"] * 2, answer=[gold, "2"]) == [0.0, 1.0]
    assert "No reward is possible" in caplog.text


def test_data_without_golds_is_an_error():
    with pytest.raises(ValueError, match=r"answer or a solution column.*label"):
        accuracy_reward(["2"], label=["2"])


BESIDE_HYDRA = """
import importlib.metadata, importlib.util, pathlib, runpy, tomllib
import hydra, omegaconf
from evalscope_math.grading import grade

assert importlib.metadata.version("antlr4-python3-runtime") == "4.9.3" and not importlib.util.find_spec("evalscope")
assert omegaconf.OmegaConf.create({"a": 1, "b": "${a}"}).b == 1  # ANTLR parses this
for group in tomllib.loads(pathlib.Path("tests/grading/cases/kinds/expressions.toml").read_text("utf-8"))["group"]:
    for case in (case for case in group["cases"] if "box" in case):
        verdict = grade(response=r"\\boxed{%s}" % case["box"], gold=case["gold"], problem=group.get("problem"))
        assert verdict.reason == case["reason"], case
runpy.run_path("examples/reward_function.py", run_name="__main__")
"""


def test_the_light_install_beside_hydra(tmp_path):
    source, environment = tmp_path / "source", tmp_path / "environment"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "outputs", "*.egg-info", "__pycache__"))
    venv.create(environment, with_pip=True)
    interpreter = environment / "bin" / "python"
    install = [interpreter, "-m", "pip", "install", "--quiet", "--no-compile"]
    if run([*install, "--retries", "0", "hydra-core==1.3.2"], cwd=source, check=False).returncode:
        pytest.skip("hydra could not be downloaded")
    run([*install, "--no-deps", "."], cwd=source)
    run([*install, "latex2sympy2_extended[antlr4_9_3]"], cwd=source)
    done = run([interpreter, "-I", "-c", BESIDE_HYDRA], cwd=source)
    assert (done.stdout, done.stderr) == ("[1.0, 0.0, 0.0]\n", "")
