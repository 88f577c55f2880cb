"""The Harvard-MIT Mathematics Tournament. Problems by HMMT, collected by MathArena."""

from ..data.problems import Benchmark, Hub


def _hmmt(name: str, month: str, year: int, *, size: int) -> Benchmark:
    dataset = f"hmmt_{month[:3].lower()}_{year}"
    return Benchmark(
        name=name,
        title=f"HMMT {month[:3]} {year}",
        description=f"{size} problems of the {month} {year} tournament. An answer need not be an integer.",
        huggingface=Hub(f"MathArena/{dataset}", "train"),
        modelscope=Hub(f"evalscope/{dataset}", "train"),
        size=size,
    )


HMMT25 = _hmmt("hmmt25", "February", 2025, size=30)
HMMT_NOV25 = _hmmt("hmmt_nov25", "November", 2025, size=30)
HMMT26 = _hmmt("hmmt26", "February", 2026, size=33)
