"""A harness's name for a task -> the benchmark that it is."""

import re
from collections.abc import Collection

_MATHS = re.compile(r"math|aime|amc|gsm|olympiad|hmmt|minerva|brumo|cmimc|svamp|asdiv|mawps|gaokao2023", re.IGNORECASE)
_NOT_FREE_ANSWER = re.compile(r"mmlu|agieval|ceval|qa\b|vista|vision|verse|docmath|sat_|cloze", re.IGNORECASE)
_VARIANTS = {
    r"aime(?:20)?(\d\d)(?!\d)": r"aime\1",
    r"math(?:prm800k)?500": "math_500",
    r"hmmt(?:feb(?:ruary)?)?(?:20)?(\d\d)(?!\d)": r"hmmt\1",
    r"hmmtnov(?:ember)?(?:20)?(\d\d)(?!\d)": r"hmmt_nov\1",
    r"gsm8k(?:cot\w*)?$": "gsm8k",
}


def benchmark_named(name: str, known: Collection[str]) -> str:
    """`math500`, `MATH-500` and `aime_2024` are known benchmarks, not new ones."""
    spelled = {benchmark.replace("_", ""): benchmark for benchmark in known}
    return spelled.get(re.sub(r"[\W_]|20(?=\d\d$)", "", name.lower()), name)


def benchmark_of_task(task: str, known: Collection[str]) -> str:
    """Harnesses add the prompt or the metric to a name: `hendrycks_math500`, `aime24_avg`."""
    squashed = re.sub(r"[\W_]", "", re.sub(r"(?<=\d)[\W_]+(?=\d{4})", "0", task.lower()))
    for pattern, name in _VARIANTS.items():
        if len(found := list(re.finditer(pattern, squashed))) == 1 and (benchmark := found[0].expand(name)) in known:
            return benchmark
    return benchmark_named(task.rpartition("/")[2], known)


def is_maths(task: str) -> bool:
    """Whether the name is that of a maths benchmark with free answers."""
    return bool(_MATHS.search(task)) and not _NOT_FREE_ANSWER.search(task)
