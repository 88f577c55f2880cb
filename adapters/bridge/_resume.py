"""Make a saved run safe to resume. EvalScope joins saved responses to problems by position alone."""

import json
import shlex
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from evalscope.api.model import GenerateConfig
from evalscope.config import load_task_config_snapshot

from ...data import DataError, atomic_writer, user_text
from ...data.stored import Plan, is_response, saved_response, saved_rows

# The settings that version 0.1.0 put in its plans. Its runs' other settings stand only in EvalScope's snapshot.
_FIRST_RECORDED = (
    "temperature top_p top_k max_tokens seed do_sample reasoning_effort reasoning_tokens "
    "frequency_penalty presence_penalty repetition_penalty"
).split()


@dataclass(frozen=True)
class SavedRun:
    """One model's run of one benchmark in a folder. `plan` is the run that is about to go on with it."""

    folder: Path
    plan: Plan

    def earlier_plan(self) -> Plan | None:
        path = Plan.path(self.folder, self.plan.model, self.plan.benchmark)
        return Plan.load(path) if path.is_file() else None

    def count_responses(self, model: str, prompt_for: Callable[[str], str]) -> int:
        """Stop unless each saved response is this model's, to the very messages that now stand at its position."""
        count = 0
        for subset in self.plan.subsets:
            for where, row in saved_rows(self.plan.file(self.folder, "predictions", subset), latest_only=True):
                if is_response(row):
                    count += 1
                    if cause := self._misfit(subset, row, model, prompt_for):
                        self._refuse(f"{where}: this response {cause}")
        return count

    def _misfit(self, subset: str, row: Mapping[str, Any], model: str, prompt_for: Callable[[str], str]) -> str:
        problem, details = self.plan.problem_at(subset, row["index"]), row.get("metadata") or {}
        messages = row.get("messages") or ()
        system = "".join(str(message["content"]) for message in messages if message["role"] == "system")
        if "problem" not in details:
            return "was saved by EvalScope's built-in adapter"
        if str(row.get("model")).rstrip("/\\") != model.rstrip("/\\"):
            return f"is from the model {row.get('model')!r}, not {model!r}"
        if problem is None or details["problem"] != problem.text:
            return "answers another problem: the repeats, limit, row order or data have changed"
        if prompt_for(problem.text) not in (user_text([message]) for message in messages):
            return "answers another prompt: the template has changed"
        if system != self.plan.protocol.system_prompt and not row.get("agent_trace"):
            return "answers another system prompt"
        return ""

    def check_coverage(self, earlier: Plan) -> None:
        """A run may grow. Were it to shrink, the folder's score would be that of a part."""
        if earlier.protocol.repeats != self.plan.protocol.repeats:
            self._refuse(f"{self._name} has {earlier.protocol.repeats} repeats, not {self.plan.protocol.repeats}")
        if any(len(self.plan.subsets.get(name, ())) < len(problems) for name, problems in earlier.subsets.items()):
            count = sum(map(len, earlier.subsets.values()))
            self._refuse(f"{self._name} has {count} problems, and this subset_list, limit or data leaves some out")

    def lowest_harmless_limit(self) -> int | None:
        """The lowest token limit that would change no saved response; None if one may have met its own."""
        longest = 0
        for subset in self.plan.subsets:
            for _, row in saved_rows(self.plan.file(self.folder, "predictions", subset), latest_only=True):
                if is_response(row) and (response := saved_response(row["model_output"])):
                    if response.truncated is not False or not response.tokens:
                        return None
                    longest = max(longest, response.tokens)
        return longest + 1

    def differs_only_by_a_harmless_limit(self, saved: Mapping[str, Any]) -> bool:
        now = self.plan.protocol.sampling
        if {**saved, "max_tokens": None} != {**now, "max_tokens": None}:
            return False
        lowest = self.lowest_harmless_limit()
        return lowest is not None and now.get("max_tokens", lowest) >= lowest

    def refuse_other_settings(self, saved: Mapping[str, Any]) -> NoReturn:
        changes = setting_changes(saved, self.plan.protocol.sampling)
        self._refuse(f"{self._name} still lacks responses, and they would be sampled otherwise ({changes})")

    def first_released_config(self, earlier: Plan) -> GenerateConfig:
        """The generation config of a run whose plan is of format 1."""
        snapshot = load_task_config_snapshot(str(self.folder / "configs" / "task_config.yaml")) or {}
        given = snapshot.get("generation_config") or {} if snapshot.get("model_id") == earlier.model else {}
        unrecorded = given.keys() & GenerateConfig.model_fields.keys() - set(_FIRST_RECORDED)
        return GenerateConfig(**{name: given[name] for name in unrecorded}, **earlier.protocol.sampling)

    def drop_failures(self) -> None:
        for subset in self.plan.subsets:
            predictions, reviews = (self.plan.file(self.folder, kind, subset) for kind in ("predictions", "reviews"))
            drop_failures(predictions, reviews)

    def set_aside(self) -> None:
        """With `no_timestamp`, EvalScope would append to an earlier run's responses, and the two would mix."""
        stamp, earlier = time.time_ns(), self.earlier_plan()
        subsets = {*self.plan.subsets, *(earlier.subsets if earlier else ())}
        paths = [self.plan.file(self.folder, kind, name) for kind in ("predictions", "reviews") for name in subsets]
        for path in filter(Path.is_file, paths):
            path.rename(path.with_name(f"{path.stem}.earlier-{stamp}"))

    @property
    def _name(self) -> str:
        return f"{self.folder}: the saved run of {self.plan.benchmark}"

    def _refuse(self, cause: str) -> NoReturn:
        raise DataError(
            f"{cause}. Repeat the run's own settings, start a new run, or grade the saved responses as they are with: "
            f"evalscope-math grade {shlex.quote(str(self.folder))}"
        )


def drop_failures(predictions: Path, reviews: Path, stays: Callable[[Mapping[str, Any]], bool] = is_response) -> None:
    """Remove the rows of failed requests, so that they are sent again, and the half line that a killed run left."""
    for path in filter(Path.is_file, (predictions, reviews)):
        with path.open("r+b") as file:
            file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))
    answered = {row["index"]: stays(row) for _, row in saved_rows(predictions)}
    # A review that outlived its response would be taken for that of the new one.
    for path in (reviews, predictions):
        if not all(answered.get(row["index"]) for _, row in saved_rows(path)):
            with atomic_writer(path) as kept:
                rows = (row for _, row in saved_rows(path) if answered.get(row["index"]))
                kept.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def has_responses(folder: Path, plan: Plan) -> bool:
    files = (plan.file(folder, "predictions", subset) for subset in plan.subsets)
    return any(is_response(row) for path in files for _, row in saved_rows(path))


def setting_changes(saved: Mapping[str, Any], now: Mapping[str, Any]) -> str:
    names = [name for name in {**saved, **now} if saved.get(name) != now.get(name)]
    return "; ".join(f"{name} was {saved.get(name, 'unset')} and is {now.get(name, 'unset')}" for name in names)
