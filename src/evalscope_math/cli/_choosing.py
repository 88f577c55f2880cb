"""Of the runs found at a path, the ones that `--benchmark` and `--model` mean."""

from collections.abc import Collection, Sequence
from pathlib import Path

from ..data import DataError
from ..data.sources import Found, Source


def of_benchmark(path: Path, found: Found, name: str, known: Collection[str]) -> list[Source]:
    """Without a name, every maths benchmark; the others are added to what is left out."""
    sources = found.sources
    if not name:
        chosen = [source for source in sources if source.is_maths] or sources
        others = dict.fromkeys(source.task for source in sources if source not in chosen)
        found.left_out += [f"{task} in {path}: not known as maths; --benchmark {task} grades it" for task in others]
        return chosen
    stated = sorted({source.benchmark for source in sources} - {""})
    chosen = [source for source in sources if name in (source.benchmark, source.task) or not source.benchmark]
    if not chosen:
        contradicts = name in known and stated[0] in known
        if len(stated) > 1 or contradicts or not all(source.loosely_named for source in sources):
            raise DataError(f"{path}: holds no run of {name}, only of {', '.join(stated)}")
        chosen = sources
    for source in chosen:
        if source.task != name or source.benchmark not in known:
            source.part.benchmark = name
    return chosen


def of_models(path: Path, sources: list[Source], wanted: Sequence[str], *, only_one: bool) -> list[Source]:
    models = sorted({source.model for source in sources})
    if len(models) == 1 or not (wanted or only_one):
        return sources
    chosen = [source for source in sources if source.model in wanted]
    picked = {source.model for source in chosen}
    if not picked or (only_one and len(picked) > 1):
        also = ", or use report" if only_one else ""
        raise DataError(f"{path}: holds runs of {', '.join(map(repr, models))}; choose with --model{also}")
    return chosen


def refuse_several_runs(path: Path, sources: Sequence[Source]) -> None:
    """Whether two runs in one folder are shards or rivals is for the user to say."""
    for source in sources:
        rivals = [other for other in sources if other.benchmark == source.benchmark]
        if len(rivals) > 1:
            example = rivals[-1].place if rivals[-1].place.exists() else rivals[-1].part.source
            raise DataError(
                f"{path}: holds {len(rivals)} runs; name one, such as {example}, "
                "name several to merge them, or use report to keep them apart"
            )
