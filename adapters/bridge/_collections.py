"""Our benchmarks inside one of EvalScope's collections, whose table is EvalScope's."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from evalscope.api.metric import SampleScore
from evalscope.api.registry import get_benchmark
from evalscope.constants import DataCollection
from evalscope.evaluator import DefaultEvaluator

from ...data import DataError
from ...data.stored import is_response
from ._adapter import CARRIED, MathAdapter
from ._pool import PoolEvaluator
from ._requests import Sender
from ._resume import drop_failures
from ._thinking import revise_for_thinking, shows_thinking


def collection_evaluator(*, benchmark: Any, **others: Any) -> Any:
    holds_ours = any(isinstance(member, MathAdapter) for member in benchmark.evaluation_dependencies().values())
    return (_CollectionEvaluator if holds_ours else DefaultEvaluator)(benchmark=benchmark, **others)


class _CollectionEvaluator(PoolEvaluator):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        members = self.benchmark.evaluation_dependencies()
        self._ours = {name: member for name, member in members.items() if isinstance(member, MathAdapter)}
        if self.task_config.ignore_errors:
            raise DataError(
                "with ignore_errors, a collection leaves failed requests out of its denominator. Leave it off, or run "
                f"{', '.join(self._ours)} outside the collection"
            )
        carried = defaultdict(list)
        for samples in self.benchmark.load_dataset().values():
            for sample in samples:
                carried[_member_name(sample.metadata)].append(sample.metadata.get(CARRIED) or {})
        for name in self._ours:
            members[name] = self._ours[name] = self._member(name, carried[name])

    def _member(self, name: str, carried: list[dict[str, Any]]) -> MathAdapter:
        """The adapter with the arguments that its samples were drawn with, under those of this run."""
        if any(arguments != carried[0] for arguments in carried):
            raise DataError(f"the collection holds {name} with different options, but its table would merge the two")
        given = self.task_config.dataset_args.get(name, {})
        options = carried[0].get("extra_params", {}) | (given.get("extra_params") or {})
        if options.get("repeats"):
            raise DataError(f"{name}: in a collection, repeats are set for the whole task, not in extra_params")
        arguments = carried[0] | given | {"extra_params": options}
        member: MathAdapter = get_benchmark(
            name, self.task_config.model_copy(update={"dataset_args": {name: arguments}})
        )
        return member

    def eval(self) -> Any:
        def stays(row: Mapping[str, Any]) -> bool:
            return _member_name(row["metadata"]) not in self._ours or is_response(row)

        if self.use_cache:
            cache, subset = self.cache_manager, self.benchmark.default_subset
            drop_failures(
                Path(cache.get_prediction_cache_path(subset)), Path(cache.get_review_cache_path(subset)), stays
            )
        return super().eval()

    def _senders(self) -> Iterable[Sender]:
        return [member.sender for member in self._ours.values()]

    def _revise(self, scores: dict[str, list[SampleScore]]) -> dict[str, list[SampleScore]]:
        left_open = {name for name, member in self._ours.items() if member.grading.thinking is None}
        ours = {
            subset: [sample for sample in samples if _member_name(sample.sample_metadata) in left_open]
            for subset, samples in scores.items()
        }
        return {subset: revise_for_thinking(samples) for subset, samples in ours.items() if shows_thinking(samples)}


def _member_name(metadata: dict[str, Any]) -> str:
    return str(metadata[DataCollection.INFO]["dataset_name"])
