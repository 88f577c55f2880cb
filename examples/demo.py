"""The stock `evalscope eval` on the sample problems, against a replay of written responses."""

import json
import shlex
import subprocess
import sysconfig
from pathlib import Path

from replay_server import read_recordings, replay, serve

DATA = Path(__file__).parent / "data"
DATASET_ARGS = {name: {"local_path": str(DATA / f"{name}.jsonl")} for name in ("math_500", "aime24", "beyondaime")}
NOTICE = "REPLAY: sample problems and written responses. No model is called, and these are not benchmark scores."


def main() -> None:
    programs, work_dir = Path(sysconfig.get_path("scripts")), "outputs/demo"
    print(NOTICE, flush=True)
    with serve(replay(read_recordings([DATA / "responses.jsonl"]))) as url:
        arguments = ["eval", "--model", "replay", "--api-url", url, "--datasets", *DATASET_ARGS]
        arguments += ["--dataset-args", json.dumps(DATASET_ARGS), "--work-dir", work_dir, "--no-timestamp"]
        print("$ evalscope", shlex.join(arguments), flush=True)
        subprocess.run([programs / "evalscope", *arguments], stderr=subprocess.STDOUT, check=True)
    print(f"\n{NOTICE}")


if __name__ == "__main__":
    main()
