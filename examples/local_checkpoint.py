"""Evaluate a checkpoint on this machine, with no server. It needs `pip install torch accelerate`.

    python examples/local_checkpoint.py [FOLDER]

Without a folder it downloads SmolLM2-135M-Instruct, which is small enough for a CPU and gets little right.
"""

import sys
from pathlib import Path

from evalscope import TaskConfig, run_task
from huggingface_hub import snapshot_download

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"

checkpoint = (
    sys.argv[1] if len(sys.argv) > 1 else snapshot_download(MODEL, allow_patterns=["*.json", "*.txt", "*.safetensors"])
)
reports = run_task(
    TaskConfig(
        model=checkpoint,
        model_id=Path(checkpoint if len(sys.argv) > 1 else MODEL).name,
        eval_type="llm_ckpt",
        model_args={"precision": "torch.float32"},
        datasets=["math_500"],
        dataset_args={"math_500": {"local_path": str(Path(__file__).parent / "data" / "math_500.jsonl")}},
        limit=1,
        generation_config={"max_tokens": 96, "do_sample": False},
    )
)
print(f"accuracy: {reports['math_500'].score}")
