"""Published scores, in percent. Each was measured under its source's own protocol."""

import re

from ..data.problems import PublishedScore

_SOURCES = {
    "r1": "github.com/deepseek-ai/DeepSeek-R1",
    "qwq": "github.com/QwenLM/QwQ",
    "qwen3": "github.com/QwenLM/Qwen3, technical report",
    "seed-oss": "github.com/ByteDance-Seed/seed-oss",
    "seed-1.5": "github.com/ByteDance-Seed/Seed-Thinking-v1.5",
    "mimo": "github.com/XiaomiMiMo/MiMo",
    "skywork": "github.com/SkyworkAI/Skywork-OR1",
    "exaone": "github.com/LG-AI-EXAONE/EXAONE-Deep",
    "seed": "ByteDance-Seed",
    "inspect": "inspect_evals",
}

# "55.5@64" is a mean over 64 responses to each problem, and "20.00±7.43" has a standard error. "-" is not stated.
_TABLE = """
model                          thinking  by_maker  source    math_500  aime24      aime25   beyondaime
DeepSeek-R1                    yes       yes       r1        97.3      79.8@64     -        -
DeepSeek-R1-Distill-Qwen-1.5B  yes       yes       r1        83.9      28.9@64     -        -
DeepSeek-R1-Distill-Qwen-7B    yes       yes       r1        92.8      55.5@64     -        -
DeepSeek-R1-Distill-Qwen-14B   yes       yes       r1        93.9      69.7@64     -        -
DeepSeek-R1-Distill-Qwen-32B   yes       yes       r1        94.3      72.6@64     -        -
DeepSeek-R1-Distill-Llama-8B   yes       yes       r1        89.1      50.4@64     -        -
DeepSeek-R1-Distill-Llama-70B  yes       yes       r1        94.5      70.0@64     -        -
QwQ-32B                        yes       yes       qwq       -         79.5@64     69.5@64  -
QwQ-32B                        yes       yes       qwen3     98.0      -           -        -
Qwen3-235B-A22B                yes       yes       qwen3     98.0      85.7@64     81.5@64  -
Qwen3-235B-A22B                no        yes       qwen3     91.2      40.1@64     24.7@64  -
Qwen3-32B                      yes       yes       qwen3     97.2      81.4@64     72.9@64  -
Qwen3-32B                      no        yes       qwen3     88.6      31.0@64     20.2@64  -
Qwen3-30B-A3B                  yes       yes       qwen3     98.0      80.4@64     70.9@64  -
Qwen3-30B-A3B                  no        yes       qwen3     89.8      32.8@64     21.6@64  -
Qwen3-14B                      yes       yes       qwen3     96.8      79.3@64     70.4@64  -
Qwen3-14B                      no        yes       qwen3     90.0      31.7@64     23.3@64  -
Qwen3-8B                       yes       yes       qwen3     97.4      76.0@64     67.3@64  -
Qwen3-8B                       no        yes       qwen3     87.4      29.1@64     20.9@64  -
Qwen3-4B                       yes       yes       qwen3     97.0      73.8@64     65.6@64  -
Qwen3-4B                       no        yes       qwen3     84.8      25.0@64     19.1@64  -
Qwen3-1.7B                     yes       yes       qwen3     93.4      48.3@64     36.8@64  -
Qwen3-1.7B                     no        yes       qwen3     73.0      13.4@64     9.8@64   -
Qwen3-0.6B                     yes       yes       qwen3     77.6      10.7@64     15.1@64  -
Qwen3-0.6B                     no        yes       qwen3     55.2      3.4@64      2.6@64   -
Seed-OSS-36B-Instruct          yes       yes       seed-oss  -         91.7        84.7     65
Seed1.6-Thinking-0715          yes       yes       seed-oss  -         90.3        86       60
Seed-Thinking-v1.5             yes       yes       seed-1.5  -         86.7@32     74.0@32  48.0@32
MiMo-7B-RL                     yes       yes       mimo      95.8@1    68.2@32     55.4@32  -
MiMo-7B-RL-0530                yes       yes       mimo      97.2      80.1        70.2     -
Skywork-OR1-7B                 yes       yes       skywork   -         70.2@32     54.6@32  -
Skywork-OR1-32B                yes       yes       skywork   -         82.2@32     73.3@32  -
EXAONE-Deep-32B                yes       yes       exaone    95.7      72.1        65.8     -
EXAONE-Deep-7.8B               yes       yes       exaone    94.8      70.0        59.6     -
EXAONE-Deep-2.4B               yes       yes       exaone    92.3      52.5        47.9     -
DeepSeek-R1                    yes       no        qwen3     -         -           70.0     -
DeepSeek-R1                    yes       no        seed-1.5  -         -           -        42.4
gpt-oss-20b                    yes       no        seed-oss  -         92.7        90.3     69
Qwen3-32B                      -         no        seed-oss  -         -           -        29
Qwen3-30B-A3B-Thinking-2507    yes       no        seed-oss  -         87.7        81.3     56
o3-mini                        yes       no        seed      -         -           -        63.6
Gemini 2.5 Pro                 yes       no        seed      -         -           -        58.8
claude-3-7-sonnet-20250219     -         no        inspect   -         20.00±7.43  -        -
claude-3-5-sonnet-20240620     -         no        inspect   -         10.00±5.57  -        -
gpt-4o                         -         no        inspect   -         10.00±5.57  -        -
gpt-4o-mini                    -         no        inspect   -         6.67±4.63   -        -
"""
_ANSWERS = {"yes": True, "no": False, "-": None}


def published_on(benchmark: str) -> tuple[PublishedScore, ...]:
    header, *lines = (re.split(" {2,}", line) for line in _TABLE.strip().splitlines())
    rows = (dict(zip(header, cells, strict=True)) for cells in lines)
    return tuple(_score(row, row[benchmark]) for row in rows if row.get(benchmark, "-") != "-")


def _score(row: dict[str, str], cell: str) -> PublishedScore:
    estimate, _, samples = cell.partition("@")
    accuracy, _, stderr = estimate.partition("±")
    return PublishedScore(
        model=row["model"],
        accuracy=float(f"{accuracy}e-2"),
        stderr=float(f"{stderr}e-2") if stderr else None,
        source=_SOURCES[row["source"]],
        thinking=_ANSWERS[row["thinking"]],
        by_maker=row["by_maker"] == "yes",
        samples=int(samples) if samples else None,
    )
