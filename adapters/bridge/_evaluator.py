"""What happens around a run. EvalScope builds every evaluator before it calls the model or rewrites the
run's configuration, so this is where bad data and a cache that does not fit can stop it with nothing lost.
"""

import re
import shlex
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from evalscope.api.registry import BENCHMARK_REGISTRY, EVALUATOR_REGISTRY
from evalscope.evaluator import DefaultEvaluator
from evalscope.utils import get_logger

from ... import __version__
from ...data.stored import Plan
from ...reports import headline
from ._resume import check_saved_predictions, drop_torn_lines, set_aside_earlier_run

logger = get_logger()
_MAY_HOLD_A_SECRET = re.compile(r"key|secret|passw|auth|header|bearer|token(?!s|izer)|://[^/]*@|\?\w+=", re.IGNORECASE)


class MathEvaluator(DefaultEvaluator):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._folder = Path(self.outputs.outputs_dir)
        self._announce()
        adapter = self.benchmark
        if adapter.benchmark.size not in (None, len(adapter.problems)):
            logger.warning(
                f"{adapter.name}: the data has {len(adapter.problems)} problems; "
                f"the full benchmark has {adapter.benchmark.size}."
            )
        # Scores in the cache are stale once a gold changes, even in a file of the same name.
        adapter.answer_parser_version = f"{adapter.answer_parser_version}-{self._plan.protocol.fingerprint}"
        if self.use_cache:
            check_saved_predictions(self._folder, self._plan, adapter.prompt_for)
            self._keep_saved_sampling()
        self._warn_of_greedy_repeats()

    @property
    def _plan(self) -> Plan:
        plan: Plan = self.benchmark.plan
        return plan

    def eval(self) -> Any:
        if self.use_cache:
            drop_torn_lines(self._folder, self._plan)
        else:
            set_aside_earlier_run(self._folder, self._plan)
        self._plan.save(self._folder)
        report = super().eval()
        summary = self.benchmark.summary
        logger.info(f"{self.benchmark_name}: {headline(summary)}")
        for note in summary.notes[bool(summary.missing) :]:
            logger.warning(f"{self.benchmark_name}: {note}")
        if summary.missing:
            logger.warning(f"{self.benchmark_name}: {summary.notes[0]} To finish it: {_resume_command(self._folder)}")
        return report

    def _announce(self) -> None:
        adapter, alias = self.benchmark, f"{self.benchmark_name}_builtin"
        has_builtin = BENCHMARK_REGISTRY.is_materialized(alias)
        builtin = (
            f"for EvalScope's own adapter use {alias} or EVALSCOPE_MATH_DISABLE=1"
            if has_builtin
            else "EvalScope has no built-in"
        )
        logger.info(
            f"{adapter.name}: evalscope-math {__version__} adapter, template {adapter.template_label}, "
            f"data {adapter.source}; {builtin}"
        )

    def _keep_saved_sampling(self) -> None:
        """`rerun_review` reuses responses whatever the generation config now says."""
        path = Plan.path(self._folder, self._plan.model, self._plan.benchmark)
        if path.is_file():
            sampling = Plan.load(path).protocol.sampling
            self.benchmark.plan = replace(self._plan, protocol=replace(self._plan.protocol, sampling=sampling))

    def _warn_of_greedy_repeats(self) -> None:
        config, sampling = self.task_config, self._plan.protocol.sampling
        is_first = self.benchmark_name == next(
            name for name in config.datasets if EVALUATOR_REGISTRY.get(name) is MathEvaluator
        )
        if is_first and config.repeats > 1 and (sampling.get("temperature") == 0 or sampling.get("do_sample") is False):
            logger.warning(
                f"{config.repeats} repeats at temperature 0 give nearly the same response each time, so pass@k and "
                """maj@k say little. Sample with, for example, --generation-config '{"temperature": 0.6}'."""
            )


def use_our_evaluator(name: str) -> None:
    EVALUATOR_REGISTRY[name] = MathEvaluator


def _resume_command(folder: Path) -> str:
    """The user's own command with `--use-cache`, unless it may hold a secret that the log must not."""
    resume = f"--use-cache {shlex.quote(str(folder))}"
    words, arguments = [], iter(sys.argv[1:])
    for argument in arguments:
        option = argument.partition("=")[0]
        if option in ("--api-key", "--use-cache"):
            words += ['--api-key "$API_KEY"'] * (option == "--api-key")
            if option == argument:
                next(arguments, None)
        elif _MAY_HOLD_A_SECRET.search(argument) or argument.startswith("--api-k"):
            return f"evalscope eval <the same arguments> {resume}"
        else:
            words.append(shlex.quote(argument))
    if words[:1] != ["eval"]:
        return f"run the same task with use_cache={str(folder)!r}, or evalscope eval <the same arguments> {resume}"
    return f"evalscope {' '.join(words)} {resume}"
