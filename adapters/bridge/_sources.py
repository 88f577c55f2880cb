"""Where a benchmark's problems come from, and whether they are what that source should hold."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from evalscope.constants import HubType
from evalscope.utils.logger import get_logger

from ...data import DataError
from ...data.problems import (
    Benchmark,
    Hub,
    Problem,
    fingerprint,
    is_reference_copy,
    load_problems,
    problems_from_rows,
)
from ...data.tables import Row
from ._hubs import HubClient, HubError, NotOnHubError

_MIRROR_HINTS = {
    HubType.HUGGINGFACE: "Set HF_ENDPOINT to use a mirror.",
    HubType.MODELSCOPE: "Set MODELSCOPE_ENDPOINT to use a mirror, or try --dataset-hub huggingface (with HF_ENDPOINT).",
}
_STANDING = {
    True: "the reference copy",
    False: "not the reference copy",
    None: "no reference copy is known to check them against",
}


class Source(NamedTuple):
    """`hub` is EvalScope's name for it, or "local", in which case `place.dataset` is a path."""

    hub: str
    place: Hub

    def __str__(self) -> str:
        if self.hub == HubType.LOCAL:
            return self.place.dataset
        revision = f"@{self.place.revision}" if self.place.revision else ""
        return f"{self.hub}:{self.place.dataset}{revision} ({self.place.split})"


class LoadedData(NamedTuple):
    source: Source
    problems: list[Problem]
    reference: bool | None


def load_benchmark(
    benchmark: Benchmark,
    dataset_hub: str,
    arguments: Mapping[str, Any],
    columns: Mapping[str, str],
    *,
    cache: str,
    force_redownload: bool,
) -> LoadedData:
    """`arguments` are the user's `dataset_args` for this benchmark."""
    source = choose_source(benchmark, dataset_hub, arguments)
    if source.hub == HubType.LOCAL:
        problems = load_problems(source.place.dataset, benchmark, columns)
    else:
        source, rows = _hub_rows(source, benchmark, HubClient(source.hub, cache), refresh=force_redownload)
        problems = problems_from_rows(rows, benchmark, columns, source=str(source))
    reference = is_reference_copy(problems, benchmark)
    get_logger().info(f"{benchmark.name}: {len(problems)} problems from {source}: {_STANDING[reference]}.")
    return LoadedData(source, problems, reference)


def choose_source(benchmark: Benchmark, dataset_hub: str, arguments: Mapping[str, Any]) -> Source:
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
    as_declared = (split, revision) == (place.split, place.revision)
    return Source(hub, place if as_declared else Hub(place.dataset, split, revision))


def _looks_like_a_path(dataset_id: str) -> bool:
    return os.path.exists(dataset_id) or os.path.isabs(dataset_id) or dataset_id[0] in ".~"


def _hub_rows(source: Source, benchmark: Benchmark, client: HubClient, *, refresh: bool) -> tuple[Source, list[Row]]:
    """The rows, and the source that gave them."""
    place = source.place
    if os.path.isdir(place.dataset):
        # EvalScope's loader would read that folder instead of the hub, and delete a file in it.
        raise DataError(f"the folder {place.dataset} has the name of a hub data set. {_local_path_hint(benchmark)}")
    try:
        return source, _verified_rows(source, benchmark, client, refresh=refresh)
    except HubError as error:
        fallback = place.fallback
        if not fallback or not (isinstance(error, NotOnHubError) or client.has_cached(fallback)):
            raise DataError(
                f"cannot load {benchmark.name} from {source}: {error}. "
                f"{_MIRROR_HINTS.get(source.hub, '')} {_local_path_hint(benchmark)}"
            ) from None
        get_logger().warning(f"{benchmark.name}: using {fallback.dataset} in place of {source} ({error}).")
        return _hub_rows(Source(source.hub, fallback), benchmark, client, refresh=refresh)


def _verified_rows(source: Source, benchmark: Benchmark, client: HubClient, *, refresh: bool) -> list[Row]:
    def fetch(refresh: bool) -> list[Row]:
        records = client.fetch(source.place, refresh=refresh)
        return [Row(f"{source}, row {number}", record) for number, record in enumerate(records, start=1)]

    def fingerprint_of(rows: list[Row]) -> str:
        return fingerprint(problems_from_rows(rows, benchmark, {}, source=str(source)))

    expected, rows = source.place.fingerprint, fetch(refresh)
    if not expected or (found := fingerprint_of(rows)) == expected:
        return rows
    with suppress(HubError):  # EvalScope's cache may hold what a faulty mirror gave earlier
        if not refresh and fingerprint_of(rows := fetch(refresh=True)) == expected:
            return rows
    raise DataError(
        f"the rows served as {source} are not that revision's: their fingerprint is {found}, not {expected}. "
        "Check the mirror in HF_ENDPOINT, if you set one, and remove the data set from the hub client's own cache. "
        f"{_local_path_hint(benchmark)}"
    )


def _local_path_hint(benchmark: Benchmark) -> str:
    arguments = json.dumps({benchmark.name: {"local_path": "FILE_OR_FOLDER"}})
    return f"To use a copy of the data, pass --dataset-args '{arguments}'"
