"""Each way to install, in a new environment that borrows this one's dependencies."""

import shutil
import sysconfig
import venv
from pathlib import Path

import pytest
from replay_server import serve
from support import ROOT, SAMPLES, eval_command, run, sample_replay


@pytest.mark.parametrize("way", ["wheel", "git", "editable"])
def test_install_run_and_uninstall(tmp_path, way):
    source, environment = tmp_path / "source", tmp_path / "environment"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "outputs", "*.egg-info", "__pycache__"))
    venv.create(environment, symlinks=True)
    interpreter = environment / "bin" / "python"
    packages = Path(sysconfig.get_path("purelib", vars={"base": environment}))
    for package in Path(sysconfig.get_path("purelib")).iterdir():
        if "evalscope_math" not in package.name and package.name != "__pycache__":
            (packages / package.name).symlink_to(package)
    before = set(packages.iterdir()) | set((environment / "bin").iterdir())

    pip = [interpreter, "-m", "pip", "--quiet"]
    if way == "wheel":
        run([*pip, "wheel", "--no-deps", source], cwd=tmp_path)
        target = list(tmp_path.glob("*.whl"))
    elif way == "git":
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for arguments in (["init"], ["add", "."], [*identity, "commit", "--message", "Test"]):
            run(["git", *arguments], cwd=source)
        target = [f"git+{source.as_uri()}"]
    else:
        target = ["--editable", source]
    run([*pip, "install", "--no-deps", *target], cwd=tmp_path)

    with serve(sample_replay()) as url:
        arguments = eval_command(url, tmp_path / "run", {"math_500": SAMPLES / "math_500.jsonl"})
        done = run([interpreter, *arguments], cwd=tmp_path)
    assert "7 of 10 correct" in done.stdout + done.stderr
    assert (
        "<h1>"
        in run([environment / "bin" / "evalscope-math", "report", "run", "--format", "html"], cwd=tmp_path).stdout
    )
    located = run([interpreter, "-c", "import evalscope_math; print(evalscope_math.__file__)"], cwd=tmp_path).stdout
    assert str(tmp_path) in located

    run([*pip, "uninstall", "--yes", "evalscope-math"], cwd=tmp_path)
    assert (set(packages.iterdir()) | set((environment / "bin").iterdir())) - {packages / "__pycache__"} == before
    assert run([interpreter, "-c", "pass"], cwd=tmp_path).stderr == ""
