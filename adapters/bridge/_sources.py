"""Where a benchmark's rows come from: a local path, or a hub through EvalScope's loader and cache."""

import json
import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from evalscope.api.dataset import RemoteDataLoader, Sample
from evalscope.constants import HubType
from evalscope.utils.function_utils import retry_call

from ...data import DataError
from ...data.problems import Benchmark, Hub, Problem, load_problems, problems_from_rows
from ...data.tables import Row

_HUB_ATTEMPTS = 3
_FIRST_PAUSE_SECONDS = 1.0


class Source(NamedTuple):
    """`hub` is EvalScope's name for it, or "local", in which case `place.dataset` is a path."""

    hub: str
    place: Hub

    def __str__(self) -> str:
        if self.hub == HubType.LOCAL:
            return self.place.dataset
        revision = f"@{self.place.revision}" if self.place.revision else ""
        return f"{self.hub}:{self.place.dataset}{revision} ({self.place.split})"


def choose_source(benchmark: Benchmark, dataset_hub: str, arguments: Mapping[str, Any]) -> Source:
    """`arguments` are the user's `dataset_args` for this benchmark."""
    dataset_id = arguments.get("dataset_id")
    path = arguments.get("local_path")
    if path is None and not dataset_id:
        path = benchmark.path
    elif path is None and (dataset_hub == HubType.LOCAL or _looks_like_a_path(str(dataset_id))):
        path = dataset_id
    if path is not None:
        return Source(HubType.LOCAL, Hub(os.fspath(path)))
    hubs = {HubType.MODELSCOPE: benchmark.modelscope, HubType.HUGGINGFACE: benchmark.huggingface}
    if dataset_id:
        hub, place = dataset_hub, Hub(dataset_id, (hubs.get(dataset_hub) or Hub("")).split)
    else:
        offered = {hub: place for hub, place in hubs.items() if place}
        if dataset_hub not in hubs or not offered:
            raise DataError(f"{benchmark.name} has no data on the hub {dataset_hub!r}. {_local_path_hint(benchmark)}")
        hub = dataset_hub if dataset_hub in offered else next(iter(offered))
        place = offered[hub]
    split, revision = arguments.get("eval_split") or place.split, arguments.get("dataset_revision") or place.revision
    return Source(hub, Hub(place.dataset, split, revision))


def _looks_like_a_path(dataset_id: str) -> bool:
    return os.path.exists(dataset_id) or os.path.isabs(dataset_id) or dataset_id[0] in ".~"


def load_source(
    source: Source, benchmark: Benchmark, columns: Mapping[str, str], *, cache: str, force_redownload: bool
) -> list[Problem]:
    if source.hub == HubType.LOCAL:
        return load_problems(source.place.dataset, benchmark, columns)
    if os.path.isdir(source.place.dataset):
        # EvalScope's loader would read that folder instead of the hub, and delete a file in it.
        raise DataError(
            f"the folder {source.place.dataset} has the name of a hub data set. {_local_path_hint(benchmark)}"
        )
    loader = RemoteDataLoader(
        data_id_or_path=source.place.dataset,
        split=source.place.split,
        version=source.place.revision,
        data_source=source.hub,
        sample_fields=lambda record: Sample(input="", metadata=record),
        trust_remote=False,
        dataset_dir=cache,
        force_redownload=force_redownload,
    )
    try:
        samples = retry_call(
            loader.load,
            retries=_HUB_ATTEMPTS,
            sleep_interval=_FIRST_PAUSE_SECONDS,
            backoff="exponential",
            # "Not found" is final, or else comes after Hugging Face's client has retried by itself.
            no_retry_exceptions=(FileNotFoundError, PermissionError, ValueError),
        )
    except Exception as error:  # each hub's client has exceptions of its own
        cause = f"{type(error).__name__}: {' '.join(str(error).split())[:160]}"
        raise DataError(
            f"cannot load {benchmark.name} from {source} ({cause}). {_local_path_hint(benchmark)}"
        ) from None
    rows = (Row(f"{source}, row {number}", sample.metadata) for number, sample in enumerate(samples, start=1))
    return problems_from_rows(rows, benchmark, columns, source=str(source))


def _local_path_hint(benchmark: Benchmark) -> str:
    arguments = json.dumps({benchmark.name: {"local_path": "FILE_OR_FOLDER"}})
    return f"To use a copy of the data, pass --dataset-args '{arguments}'"
