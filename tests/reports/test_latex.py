import re
import shutil
import subprocess

import pytest
from sweeps import SIZES, TITLES, simulated, sweep

from evalscope_math.reports import render_comparisons, render_report
from evalscope_math.stats import compare, gather

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("pdflatex", "xelatex", "pdftotext"))), reason="needs TeX Live and Poppler"
)

CHECKPOINTS = ["Qwen3-8B", *(f"Qwen3-8B-grpo-step-{step}" for step in (100, 200, 400, 800, 1600))]
AWKWARD_NAMES = [
    "deepseek-ai/DeepSeek-R1-Distill-Qwen-32B-GPTQ-Int4-with-a-longer-name",
    "W" * 90,
    "通义千问-π-café",
    r"\input{x} 5% a_b & $ #1 ~^ [x] *y <z>|--",
    "Гига 🙂 ðą",
]


def compiled(folder, text, engine="pdflatex", packages="", options=""):
    """The words on the pages, once the log has shown that everything fits and every character was there."""
    (folder / "tables.tex").write_text(text, encoding="utf-8")
    preamble = f"\\documentclass[{options}]{{article}}" + (f"\\usepackage{{{packages}}}" if packages else "")
    (folder / "paper.tex").write_text(preamble + r"\begin{document}\input{tables}\end{document}")
    done = subprocess.run(
        [engine, "-interaction=nonstopmode", "-halt-on-error", "paper"], cwd=folder, capture_output=True
    )
    log = (folder / "paper.log").read_text(errors="replace")
    assert done.returncode == 0, log[-2000:]
    assert re.findall(r"(?:Overfull|Float too large|Missing character).*", log) == []
    pages = subprocess.run(["pdftotext", "-layout", "paper.pdf", "-"], cwd=folder, capture_output=True, check=True)
    return pages.stdout.decode()


def report(runs, **options):
    return render_report(gather(runs, titles=TITLES, **options), "latex")


@pytest.mark.parametrize("options", ["", "12pt", "twocolumn"])
def test_a_sweep_fits_the_page_with_its_curves(tmp_path, options):
    text = report(sweep(CHECKPOINTS, cut_off=0.05), baseline="Qwen3-8B")
    pages = compiled(tmp_path, text, packages="booktabs,pgfplots", options=options)
    assert all(part in pages for part in ("Level 5", "avg@16", "Bonferroni", "Training curve: Average", "§"))
    assert ("needs the pgfplots" in pages, text.count("fill opacity")) == (False, 8)


def test_it_compiles_without_any_package(tmp_path):
    assert "needs the pgfplots package" in compiled(tmp_path, report(sweep(CHECKPOINTS[:3])))


def test_many_models_and_benchmarks_are_split_and_nothing_is_lost(tmp_path):
    sizes = SIZES | {f"OlympiadBenchMathematics{number}": (6, 2) for number in range(9)}
    models = [f"mistralai/Magistral-Small-{letter}" for letter in "ABCDEFGHIJKL"]
    runs = sweep(models, sizes, size=500, cut_off=0.2, sampling={"extra_body": {"stop": ["x" * 80] * 3}})
    text = report(runs, baseline=models[0])
    compiled(tmp_path, text)
    overview = "".join(part for part in text.split(r"\caption") if part.startswith(r"{Accuracy (\%) (part"))
    assert overview.count(r"$\pm$") - overview.count("is one standard error") == len(models) * (len(sizes) + 1)


def test_pdflatex_takes_any_name_and_the_file_says_what_would_print_it(tmp_path):
    text = report(sweep(AWKWARD_NAMES), baseline=AWKWARD_NAMES[1])
    pages = compiled(tmp_path, text)
    assert all(part in pages for part in ("U+901A", "π", r"\input{x} 5%"))
    assert "needs XeLaTeX or LuaLaTeX" in text


@pytest.mark.parametrize(
    ("engine", "package", "needs"),
    [("xelatex", "fontspec", "fontspec"), ("xelatex", "ctex", "ctex"), ("lualatex", "fontspec", "luaotfload")],
)
def test_a_unicode_engine_prints_other_scripts(tmp_path, engine, package, needs):
    if "Noto Serif CJK SC" not in subprocess.run(["fc-list"], capture_output=True, text=True).stdout:
        pytest.skip("needs the Noto CJK fonts")
    if subprocess.run(["kpsewhich", f"{needs}.sty"], capture_output=True).returncode:
        pytest.skip(f"needs the LaTeX package {needs}")
    text = report(sweep(["Гига", "通义千问-step-10", "通义千问-step-20"], {"aime24": (5, 2)}))
    pages = compiled(tmp_path, text, engine, f"{package},pgfplots")
    assert "Гига" in pages and "U+" not in pages
    assert package == "ctex" or "通义千问-step-10" in pages  # pdftotext needs more data to read ctex's fonts


def test_greek_needs_no_other_engine():
    assert "XeLaTeX" not in report(sweep(["π-Prover", "café"], {"aime24": (5, 2)}))


def test_a_comparison_fits_the_page(tmp_path):
    a, b = (simulated(name, "math_500", skill) for name, skill in zip(AWKWARD_NAMES, (0.2, 0.6), strict=False))
    pages = compiled(tmp_path, render_comparisons([compare(a, b)], "latex", TITLES))
    assert all(part in pages for part in ("Level 3", "Problems gained", "B is better than A"))
