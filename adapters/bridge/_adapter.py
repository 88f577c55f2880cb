"""The one adapter behind every benchmark: problems -> samples, and model output -> scores."""

import json
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

import numpy
from evalscope.api.benchmark import BenchmarkMeta, DefaultDataAdapter
from evalscope.api.dataset import DatasetDict, MemoryDataset, Sample
from evalscope.api.dataset.dataset import resolve_dataset_limit
from evalscope.api.evaluator import TaskState
from evalscope.api.metric import AggScore, SampleScore, Score
from evalscope.api.model import Model
from evalscope.api.tool import ToolInfo, ToolParams
from evalscope.constants import Tags
from evalscope.report import Report

from ...data import DataError, RunProtocol
from ...data.problems import Benchmark, Problem, fingerprint
from ...data.responses import MISSING, GradedResponse, Response
from ...data.stored import Plan, saved_response
from ...grading import GRADER_VERSION, TOOL_NAME, closes_reasoning
from ...scoring import Grading
from ...stats import Run, Summary, summarise
from ...templates import PLACEHOLDER, load_template, plain_template
from ._generation import Generation
from ._options import check_arguments, declared_options
from ._report import add_statistics
from ._requests import Sender
from ._scores import METRIC, grade_of, score_of
from ._sources import LoadedData, load_benchmark

CARRIED = "evalscope_math_arguments"
"""In a sample that is drawn for a collection: the arguments that the run, which comes later, must still follow."""

_CARRIED_OPTIONS = ("strict", "digits", "thinking", "max_tokens", "repeats")
_SUBMIT_ANSWER = ToolInfo(
    name=TOOL_NAME,
    description="Submit the final answer. This ends the task.",
    parameters=ToolParams(
        properties={"answer": {"type": "string", "description": "The final answer alone, as a number or in LaTeX."}},
        required=["answer"],
    ),
)


class MathAdapter(DefaultDataAdapter):  # type: ignore[misc]
    benchmark: ClassVar[Benchmark]
    aggregate_empty_scores = True  # a subset whose requests all failed scores 0; it does not vanish
    answer_parser_version = f"evalscope-math-{GRADER_VERSION}"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._arguments = self._task_config.dataset_args.get(self.name, {}) if self._task_config else {}
        check_arguments(self.name, self._arguments)
        meta = self.benchmark_meta
        if not meta.extra_params:  # EvalScope takes a user's empty `extra_params` to replace ours
            meta.extra_params = declared_options(self.benchmark)
        options = self._options = self.extra_params
        self._recipe = options["recipe"] or ""
        if self._task_config:  # EvalScope takes every option into the identity of its cache
            del meta.extra_params["recipe"]
        self.grading = Grading(strict=options["strict"], digits=options["digits"], thinking=options["thinking"])
        self.template = options["template"]
        own_template = self._arguments.get("prompt_template")
        self.prompt_template = load_template(self.template) if own_template is None else plain_template(own_template)
        self.template_label = self.template if own_template is None else "custom"
        self.summary: Summary | None = None
        self._attempts: dict[str, list[GradedResponse]] = {}
        if self._task_config:  # a listing of the benchmarks has none
            self.prepare_requests()

    @property
    def repeats(self) -> int:
        return int(self._options["repeats"] or self._task_config.repeats)

    def prepare_requests(self, *, as_first_released: bool = False) -> None:
        """Check and settle what each request carries."""
        task, limit = self._task_config, self._options["max_tokens"]
        self.generation = Generation(task, max_tokens=limit, repeats=self.repeats, as_first_released=as_first_released)
        self.sender = Sender(task, self.generation)
        if self.grading.thinking is None and self.generation.asks_for_thinking:
            self.grading = replace(self.grading, thinking=True)

    @cached_property
    def _carried(self) -> dict[str, object]:
        if self.name in self._task_config.datasets:
            return {}
        given = self._arguments.get("extra_params") or {}
        options = {name: given[name] for name in _CARRIED_OPTIONS if name in given}
        arguments = {"extra_params": options, "filters": self._arguments.get("filters")}
        return {CARRIED: carried} if (carried := {name: value for name, value in arguments.items() if value}) else {}

    @cached_property
    def data(self) -> LoadedData:
        return load_benchmark(
            self.benchmark,
            self.dataset_hub,
            self._arguments,
            self._options["columns"] or {},
            cache=self.dataset_dir,
            force_redownload=self.force_redownload,
        )

    @cached_property
    def plan(self) -> Plan:
        config, subsets = self._task_config, self._selected_subsets()
        protocol = RunProtocol(
            source=str(self.data.source),
            fingerprint=fingerprint(problem for problems in subsets.values() for problem in problems),
            template=self.template_label,
            prompt=self.prompt_template,
            system_prompt=self.system_prompt or "",
            sampling=self.generation.settings,
            repeats=self.repeats,
            filters=json.dumps(self.filters, default=str) if self.filters else "",
            judge=str(getattr(self.judge_strategy, "value", self.judge_strategy)) if self.use_llm_judge else "",
            size=self.benchmark.size or len(self.data.problems),
            reference=self.data.reference,
            recipe=self._recipe,
        )
        return Plan(config.model_id, self.name, self.grading.stamp(protocol), subsets)

    def _selected_subsets(self) -> dict[str, list[Problem]]:
        known, problems = self.benchmark.subsets, self.data.problems
        if isinstance(self.subset_list, str) or not set(self.subset_list) <= set(known):
            raise DataError(f"{self.name}: subset_list {self.subset_list!r} must be a list drawn from {list(known)}")
        if self.shuffle:  # the permutation that the built-ins get from `datasets`
            problems = [problems[index] for index in numpy.random.default_rng(self.seed).permutation(len(problems))]
        subsets = {}
        for name in self.subset_list:
            members = [problem for problem in problems if not self.benchmark.levels or problem.level == name]
            if not members and "subset_list" in self._arguments:
                raise DataError(f"{self.data.source}: no problems in the subset {name!r}")
            if members := members[: resolve_dataset_limit(self.limit, len(members))]:
                subsets[name] = members
        if not subsets:
            raise DataError(
                f"{self.name}: zero samples are left by subset_list {self.subset_list} and limit {self.limit}"
            )
        return subsets

    def load(self) -> tuple[DatasetDict, None]:
        datasets = {}
        for subset, problems in self.plan.subsets.items():
            samples = [self._sample(problem, subset) for problem in problems for _ in range(self.repeats)]
            datasets[subset] = MemoryDataset(samples, name=self.name)
            datasets[subset].reindex(group_size=self.repeats)
        return DatasetDict(datasets), None

    def _sample(self, problem: Problem, subset: str) -> Sample:
        details = {
            "level": problem.level,
            "subject": problem.subject,
            "contest": problem.contest,
            "number": problem.number,
        }
        return Sample(
            input=problem.text,
            target=problem.gold,
            subset_key=subset,
            tools=[_SUBMIT_ANSWER] if self.template == TOOL_NAME else None,
            metadata={
                "problem_id": problem.id,
                "problem": problem.text,
                **{name: value for name, value in details.items() if value},
                **self._carried,
            },
        )

    def format_prompt_template(self, sample: Sample) -> str:
        return self.prompt_for(sample.input)

    def prompt_for(self, problem_text: str) -> str:
        return str(self.prompt_template).replace(PLACEHOLDER, problem_text)

    def _on_inference(self, model: Model, sample: Sample) -> Any:
        ask = super()._on_inference
        output = self.sender.send(model, (sample.id or 0) % self.repeats, lambda ready: ask(ready, sample))
        for choice in getattr(output, "choices", ()):
            _mend_half_characters(choice.message)
        return output

    def filter_prediction(self, prediction: str, task_state: TaskState) -> str:
        """The text to grade. A user's `filters` apply to what the model wrote, not to a tool call."""
        text = _reply(task_state).text
        return str(self.filter_ensemble(text)) if self.filter_ensemble and text == prediction else text

    def match_score(
        self, original_prediction: str, filtered_prediction: str, reference: str, task_state: TaskState
    ) -> Score:
        problem = task_state.metadata.get("problem") or task_state.input_text
        response = _reply(task_state)
        if self.filter_ensemble and not response.reasoning and closes_reasoning(response.text):
            response = response._replace(reasoning=response.text)  # a filter may remove the marker
        graded = self.grading.grade(response._replace(text=filtered_prediction), problem, reference)
        return score_of(graded, prediction=original_prediction)

    def score_with_judge_contracts(
        self, original_prediction: str, filtered_prediction: str, reference: str, task_state: TaskState
    ) -> Score:
        """Show the judge a submitted answer too, and keep our answer and reason beside its verdict."""
        judged = super().score_with_judge_contracts(_reply(task_state).text, filtered_prediction, reference, task_state)
        ours = self.match_score(original_prediction, filtered_prediction, reference, task_state)
        judged.prediction, judged.extracted_prediction = ours.prediction, ours.extracted_prediction
        judged.metadata = {**(judged.metadata or {}), **ours.metadata}
        return judged

    def aggregate_subset(self, subset: str, sample_scores: list[SampleScore]) -> list[AggScore]:
        """Aggregate over the planned samples, not just those whose request went through."""
        scored = {score.sample_id: score for score in sample_scores}
        for index in self.plan.missing(subset, scored):
            group, repeat = divmod(index, self.repeats)
            scored[index] = SampleScore(
                score=score_of(MISSING), sample_id=index, group_id=group, generation_index=repeat
            )
        planned = [scored[index] for index in sorted(scored)]
        self._attempts[subset] = [grade_of(sample.score) for sample in planned]
        return list(super().aggregate_subset(subset, planned))

    def _on_generate_report_end(self, report: Report, output_dir: str, **kwargs: Any) -> None:
        run = Run(self.plan.model, self.name, self.plan.protocol)
        for subset, attempts in self._attempts.items():
            for index, attempt in enumerate(attempts):
                run.add(self.plan.subsets[subset][index // self.repeats], attempt)
        self.summary = summarise(run)
        add_statistics(report, self.summary)


def _mend_half_characters(message: Any) -> None:
    """A server can cut a character in two, and EvalScope then fails to save the response."""
    parts = [message] if isinstance(message.content, str) else message.content
    for part in parts:
        for field in ("content", "text", "reasoning"):
            text = vars(part).get(field)
            if isinstance(text, str) and not text.isascii():
                setattr(part, field, text.encode(errors="replace").decode())


def _reply(task_state: TaskState) -> Response:
    output = task_state.output.model_dump(exclude={"choices": {"__all__": {"logprobs"}}})
    return saved_response(output) or Response("")


def benchmark_meta(benchmark: Benchmark) -> BenchmarkMeta:
    default = benchmark.modelscope or benchmark.huggingface
    return BenchmarkMeta(
        name=benchmark.name,
        pretty_name=benchmark.title or benchmark.name,
        description=f"{benchmark.description} Graded by evalscope-math.".strip(),
        tags=[Tags.MATH, Tags.REASONING],
        data_adapter=type("MathAdapter", (MathAdapter,), {"benchmark": benchmark, "__module__": __name__}),
        dataset_id=str(benchmark.path or (default.dataset if default else "")),
        dataset_revision=default.revision if default else None,
        hf_dataset_id=benchmark.huggingface.dataset if benchmark.huggingface else None,
        hf_dataset_revision=benchmark.huggingface.revision if benchmark.huggingface else None,
        eval_split=default.split if default else "test",
        subset_list=list(benchmark.subsets),
        metric_list=[METRIC],
        prompt_template=load_template(benchmark.template),
        evaluation_version=f"v{GRADER_VERSION}.{benchmark.version}",
        few_shot_mode="disabled",
        extra_params=declared_options(benchmark),
    )
