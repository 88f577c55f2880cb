"""Evaluate from Python, with repeats, and read the error bars from the result. The endpoint is a replay."""

from pathlib import Path

from evalscope import TaskConfig, run_task
from replay_server import read_recordings, replay, serve

DATA = Path(__file__).parent / "data"

with serve(replay(read_recordings([DATA / "responses.jsonl"]))) as url:
    reports = run_task(
        TaskConfig(
            model="replay",
            api_url=url,
            datasets=["aime24"],
            dataset_args={"aime24": {"local_path": str(DATA / "aime24.jsonl"), "extra_params": {"template": "boxed"}}},
            repeats=4,
            generation_config={"temperature": 0.6, "max_tokens": 32768},
        )
    )

report = reports["aime24"]
print(f"accuracy: {report.score}")
for metric in report.metrics[1:]:
    print(f"{metric.semantics.display_name}: {metric.score}")
