"""EvalScope's evaluator, with failed requests told in a few lines and scores that may still be revised."""

import shlex
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from evalscope.api.metric import SampleScore
from evalscope.constants import HEARTBEAT_INTERVAL_SEC
from evalscope.evaluator import DefaultEvaluator
from evalscope.utils import get_logger
from evalscope.utils.function_utils import run_in_threads_with_progress

from ._requests import RequestError, Sender
from ._thinking import save_revised

logger = get_logger()
_MOST_WARNINGS = 5


class PoolEvaluator(DefaultEvaluator):  # type: ignore[misc]
    """What a benchmark of ours shares with a collection that holds one."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._folder = Path(self.outputs.outputs_dir)
        self._revised: dict[str, list[SampleScore]] = {}
        self._warnings: set[str] = set()

    def _senders(self) -> Iterable[Sender]:
        raise NotImplementedError

    def _revise(self, scores: dict[str, list[SampleScore]]) -> dict[str, list[SampleScore]]:
        """Change scores in the light of all the others, and give those that changed."""
        raise NotImplementedError

    def _advice(self) -> str:
        """Any further line on how to resume."""
        return ""

    def _run_pool(self, context: Any) -> dict[str, list[tuple[Any, SampleScore]]]:
        results: dict[str, list[tuple[Any, SampleScore]]] = defaultdict(list)

        def on_result(item: Any, result: tuple[Any, SampleScore]) -> None:
            self._persist_result(item, *result)
            results[item.subset].append(result)

        try:
            run_in_threads_with_progress(
                context.work_items,
                lambda item: self._process_work_item(item, context.model_prediction_dir),
                desc=f"Evaluating[{self.benchmark_name}]",
                max_workers=self.task_config.eval_batch_size,
                log_interval=HEARTBEAT_INTERVAL_SEC,
                on_result=on_result,
                on_error=self._on_error,
                skip_failed=True,
                initial=context.total_cached,
                total=context.grand_total,
            )
        except RequestError as error:
            message = f"{self.benchmark_name}: {error}"
            if context.total_cached or any(item.prediction_persisted or item.task_state for item in context.work_items):
                resume = f"--use-cache {shlex.quote(str(self._folder))}"
                message += f"\nThe responses so far are saved. With the same settings, {resume} goes on."
                message += self._advice()
            raise RequestError(message) from None
        finally:
            self._stop_sending()
        scores = {subset: list(cached) for subset, cached in context.cached_scores_by_subset.items()}
        for subset, found in results.items():
            scores.setdefault(subset, []).extend(score for _, score in found)
        self._revised = self._revise(scores)
        return results

    def _on_error(self, item: Any, error: Exception) -> None:
        is_request = isinstance(error, RequestError)
        if getattr(error, "stops_the_run", not self.task_config.ignore_errors):
            self._stop_sending()
            cause = str(error).partition("\n")[0]
            logger.error(f"{self.benchmark_name}: {cause} Waiting for the requests that are on their way.")
            raise error
        self._execution_tracker.record_error(item.subset)
        if (message := str(error)) not in self._warnings and len(self._warnings) < _MOST_WARNINGS:
            self._warnings.add(message)
            logger.warning(f"{self.benchmark_name}: counted as missing: {message}", exc_info=not is_request)

    def _stop_sending(self) -> None:
        for sender in self._senders():
            sender.stop()

    def get_report(self, *args: Any, **kwargs: Any) -> Any:
        self.cache_manager.close()
        for subset, changed in self._revised.items():
            if changed:
                save_revised(Path(self.cache_manager.get_review_cache_path(subset)), changed)
        return super().get_report(*args, **kwargs)
