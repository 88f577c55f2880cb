"""What happens around a run. EvalScope builds every evaluator before it calls the model or rewrites the
run's configuration, so this is where bad data and a cache that does not fit can stop it with nothing lost.
"""

import re
import shlex
import sys
from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from evalscope.api.metric import SampleScore
from evalscope.api.registry import BENCHMARK_REGISTRY, EVALUATOR_REGISTRY
from evalscope.utils import get_logger

from ... import __version__
from ...data.stored import Plan
from ...reports import headline
from ._generation import Generation
from ._pool import PoolEvaluator
from ._requests import Sender
from ._resume import SavedRun, has_responses, setting_changes
from ._thinking import revise_for_thinking, shows_thinking

logger = get_logger()
_COMMANDS = {"eval": "evalscope eval", "run": "evalscope-math run"}
_MAY_HOLD_A_SECRET = re.compile(r"key|secret|passw|auth|header|bearer|token(?!s|izer)|://[^/]*@|\?\w+=", re.IGNORECASE)

FINISHED: ContextVar[list["MathEvaluator"]] = ContextVar("finished")
"""The evaluators of the current task that have made their report."""


class MathEvaluator(PoolEvaluator):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        adapter = self.benchmark
        self._announce()
        if adapter.benchmark.size not in (None, len(adapter.data.problems)):
            logger.warning(
                f"{adapter.name}: the data has {len(adapter.data.problems)} problems; "
                f"the full benchmark has {adapter.benchmark.size}."
            )
        # Scores in the cache are stale once a gold changes, even in a file of the same name.
        adapter.answer_parser_version = f"{adapter.answer_parser_version}-{self._plan.protocol.fingerprint}"
        if self.use_cache:
            self._go_on_with_saved_run()
        self._warn_of_greedy_repeats()
        self._finished = FINISHED.get([])
        self._awaits_a_sign = False
        self._report: Any = None

    @property
    def _plan(self) -> Plan:
        plan: Plan = self.benchmark.plan
        return plan

    def _record(self, **protocol: Any) -> None:
        self.benchmark.plan = replace(self._plan, protocol=replace(self._plan.protocol, **protocol))

    def _go_on_with_saved_run(self) -> None:
        """Stop unless the saved responses and those still to come make one run, and record that run's settings."""
        adapter, config = self.benchmark, self.task_config
        saved = SavedRun(self._folder, self._plan)
        responses, earlier = (
            saved.count_responses(adapter.generation.model_name, adapter.prompt_for),
            saved.earlier_plan(),
        )
        if earlier is None or not has_responses(self._folder, earlier):
            return
        saved.check_coverage(earlier)
        sampling = earlier.protocol.sampling
        if earlier.begun_in_format == 1:
            adapter.prepare_requests(as_first_released=True)
            adapter.plan = replace(self._plan, begun_in_format=1)
            self._record(sampling=adapter.generation.settings)
            if earlier.protocol.grader.startswith("evalscope-math 0.1."):  # which recorded only some settings
                given = saved.first_released_config(earlier)
                sampling = Generation(config, given=given, as_first_released=True).settings
        if changes := setting_changes(sampling, self._plan.protocol.sampling):
            saved = SavedRun(self._folder, self._plan)
            if responses >= self._plan.requests:
                logger.warning(f"{adapter.name}: no request is sent, so the saved settings stand ({changes}).")
                self._record(recipe="")  # a recipe's name is a claim about the sampling
            elif saved.differs_only_by_a_harmless_limit(sampling):
                sampling = self._plan.protocol.sampling
            else:
                saved.refuse_other_settings(sampling)
        self._record(sampling=sampling, recipe=self._plan.protocol.recipe or earlier.protocol.recipe)
        if self._plan.protocol.thinking is None and earlier.protocol.thinking:
            self._record(thinking=True)

    def eval(self) -> Any:
        saved = SavedRun(self._folder, self._plan)
        if self.use_cache:
            saved.drop_failures()
        else:
            saved.set_aside()
        replace(self._plan, reviewed=False).save(self._folder)
        self._report = super().eval()
        self._conclude()
        if self._plan.protocol.thinking:
            for earlier in self._finished:
                earlier._learn_that_the_model_thinks()
        self._finished.append(self)
        return self._report

    def _conclude(self) -> None:
        self._plan.save(self._folder)
        summary = self.benchmark.summary
        logger.info(f"{self.benchmark_name}: {headline(summary)}")
        for note in summary.notes:
            logger.warning(f"{self.benchmark_name}: {note}")
        if summary.missing:
            logger.warning(f"{self.benchmark_name}: To finish it: {_resume_command(self._folder)}{self._advice()}")
        if not self._awaits_a_sign:
            self._sample_scores_by_subset.clear()  # they hold every response's text

    def _advice(self) -> str:
        if not self.benchmark.sender.limit_was_rejected:
            return ""
        lowest = SavedRun(self._folder, self._plan).lowest_harmless_limit()
        if lowest is None:
            return "\nAnother max_tokens needs a new run, without --use-cache: a saved response may have met this one."
        return f"\nTo resume with a max_tokens of {lowest} or more, or with none, add --rerun-review as well."

    def _senders(self) -> Iterable[Sender]:
        return [self.benchmark.sender]

    def _revise(self, scores: dict[str, list[SampleScore]]) -> dict[str, list[SampleScore]]:
        thinks = self._plan.protocol.thinking
        if thinks is None:
            thinks = shows_thinking(chain.from_iterable(scores.values()))
        if thinks is None and any(earlier._plan.protocol.thinking for earlier in self._finished):
            thinks = True
        self._awaits_a_sign = thinks is None and any(scores.values())
        if not thinks or not any(scores.values()):
            return {}
        self._record(thinking=True)
        return {subset: revise_for_thinking(samples) for subset, samples in scores.items()}

    def _learn_that_the_model_thinks(self) -> None:
        """Where every response was cut off, a later benchmark may show what they were. Then report again."""
        if self._awaits_a_sign:
            self._record(thinking=True)
            scores = self._sample_scores_by_subset
            self._revised = self._revise(scores)
            totals = {subset: self.benchmark.aggregate_subset(subset, samples) for subset, samples in scores.items()}
            vars(self._report).update(vars(self.get_report(totals, self._report.execution_summary)))
            self._conclude()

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
            f"data {adapter.data.source}; {builtin}"
        )
        if unsent := adapter.generation.unsent:
            kind = self.task_config.eval_type
            logger.warning(f"{adapter.name}: EvalScope does not pass {', '.join(unsent)} to this model ({kind}).")

    def _warn_of_greedy_repeats(self) -> None:
        config, sampling = self.task_config, self._plan.protocol.sampling
        repeats = self.benchmark.repeats
        first = next(name for name in config.datasets if EVALUATOR_REGISTRY.get(name) is MathEvaluator)
        is_news = self.benchmark_name == first or repeats != config.repeats
        if is_news and repeats > 1 and (sampling.get("temperature") == 0 or sampling.get("do_sample") is False):
            logger.warning(
                f"{repeats} repeats at temperature 0 give nearly the same response each time, so pass@k and "
                """maj@k say little. Sample with, for example, --generation-config '{"temperature": 0.6}'."""
            )


def _resume_command(folder: Path) -> str:
    """The user's own command with `--use-cache`, unless it may hold a secret that the log must not."""
    resume = f"--use-cache {shlex.quote(str(folder))}"
    command = _COMMANDS.get(next(iter(sys.argv[1:]), ""))
    if command is None:
        return f"run the same task with use_cache={str(folder)!r}, or evalscope eval <the same arguments> {resume}"
    words, arguments = [], iter(sys.argv[2:])
    for argument in arguments:
        option = argument.partition("=")[0]
        if option in ("--api-key", "--use-cache"):
            words += ['--api-key "$API_KEY"'] * (option == "--api-key")
            if option == argument:
                next(arguments, None)
        elif _MAY_HOLD_A_SECRET.search(argument) or argument.startswith("--api-k"):
            return f"{command} <the same arguments> {resume}"
        else:
            words.append(shlex.quote(argument))
    return " ".join([command, *words, resume])
