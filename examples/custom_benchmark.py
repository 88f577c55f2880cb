"""Register your own file as a benchmark with levels. The endpoint is a replay."""

from pathlib import Path

from evalscope import TaskConfig, run_task
from replay_server import read_recordings, replay, serve

from evalscope_math.adapters import Benchmark, register_benchmark

DATA = Path(__file__).parent / "data"

register_benchmark(
    Benchmark(
        name="club_quiz",
        title="Club quiz",
        path=DATA / "club_quiz.csv",
        columns={"problem": "Task", "gold": "Result", "level": "Round"},
        levels=("Warm-up", "Final"),
    )
)

with serve(replay(read_recordings([DATA / "responses.jsonl"]))) as url:
    reports = run_task(TaskConfig(model="replay", api_url=url, datasets=["club_quiz"]))
print(f"accuracy: {reports['club_quiz'].score}")
