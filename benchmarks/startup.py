"""How much later Python starts with this package installed, as a wheel and in editable mode."""

import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from statistics import median

from common import timed

with tempfile.TemporaryDirectory() as scratch:
    source = Path(scratch, "source")
    shutil.copytree(Path(__file__).parents[1], source, ignore=shutil.ignore_patterns(".*", "build", "outputs"))
    interpreters = {}
    for name, target in (("nothing", []), ("wheel", [source]), ("editable", ["--editable", source])):
        venv.create(Path(scratch, name), symlinks=True)
        interpreters[name] = Path(scratch, name, "bin", "python")
        if target:
            pip = [sys.executable, "-m", "pip", "--python", interpreters[name], "install", "--quiet", "--no-deps"]
            subprocess.run([*pip, *target], check=True)
    rounds = [[timed([python, "-c", "pass"]).seconds for python in interpreters.values()] for _ in range(300)]

medians = [median(times) * 1000 for times in zip(*rounds, strict=True)]
for name, milliseconds in zip(interpreters, medians, strict=True):
    print(f"{name}: {milliseconds:.2f} ms ({milliseconds - medians[0]:+.2f} ms, {milliseconds / medians[0]:.2f}x)")
