"""Responses made elsewhere: plain rows, and OpenAI and vLLM batch output."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from .._errors import DataError
from .._messages import user_text
from ..problems import Locator, Problem, clean_text, missing_gold, read_problem
from ..tables import Fields, dig, read_rows
from ._records import MISSING, Entry, ResponseSet
from ._replies import harness_verdicts, outcomes_of


def read_requests(path: Path) -> dict[str, str]:
    """The prompt of each `custom_id` in a batch input file."""
    prompts = {}
    for where, values, *_ in read_rows(path):
        body = values.get("body")
        if "custom_id" not in values or not isinstance(body, dict):
            raise DataError(f"{where}: not a batch request, which has a custom_id and a body")
        prompt = body.get("messages") or body.get("input") or body.get("prompt") or ""
        prompts[str(values["custom_id"])] = clean_text(user_text(prompt) if isinstance(prompt, list) else str(prompt))
    return prompts


def unanswered_requests(path: Path, prompts: Mapping[str, str], parts: Sequence[ResponseSet]) -> ResponseSet:
    """The requests that none of the parts answers, as missing responses. Read it after them."""
    waiting = dict(prompts)

    def tick_off(responses: Iterator[Entry]) -> Iterator[Entry]:
        for response in responses:
            waiting.pop(response.problem.source_id, None)
            yield response

    def missing() -> Iterator[Entry]:
        for custom_id, prompt in waiting.items():
            yield Entry(
                f"{path}, request {custom_id}",
                Problem(custom_id, prompt, "", source_id=custom_id),
                MISSING,
                request=custom_id,
            )

    for part in parts:
        part.responses = tick_off(part.responses)
    return replace(parts[-1], responses=missing())


def with_unanswered(entries: Iterator[Entry], source: str, ids: Sequence[str], repeats: int) -> Iterator[Entry]:
    """The entries, and then a missing one for each planned response that they lack."""
    problems: dict[str, Problem] = {}
    counts: Counter[str] = Counter()
    for entry in entries:
        problems[entry.problem.source_id] = entry.problem
        counts[entry.problem.source_id] += 1
        yield entry
    for name in ids:
        problem = problems.get(name) or Problem(name, "", "", source_id=name)
        yield from [Entry(f"{source}, sample {name}", problem, MISSING)] * (repeats - counts[name])


def model_of(fields: Fields) -> str:
    """The model that a row names, in a column, in the server's reply, or at the top of its JSON document."""
    if fields.has("model"):
        return fields.text("model")
    reply, table = (
        fields.row.values.get(fields.column("response")) if fields.has("response") else None,
        fields.row.table,
    )
    model = dig(reply, "body.model") or reply.get("model") if isinstance(reply, dict) else None
    model = model or (table and table.document.get("model"))
    return model if isinstance(model, str) else ""


def entries_from_rows(
    rows: Iterable[Fields], *, needs_gold: bool, prompts: Mapping[str, str], locate: Locator | None
) -> Iterator[Entry]:
    """The rows must be one model's."""
    first_model = ""
    for fields in rows:
        where, values = fields.row.where, fields.row.values
        is_batch = "custom_id" in values
        if not fields.has("response") and not (is_batch and values.get("error")):
            raise fields.absent("response")
        problem = read_problem(fields, locate)
        if not problem.text:
            messages = values.get("messages")
            prompt = prompts.get(problem.source_id) or (user_text(messages) if isinstance(messages, list) else "")
            problem = replace(problem, text=clean_text(prompt), id=problem.id or ("" if prompt else where))
        if needs_gold and not problem.gold:
            raise _no_gold(fields, is_batch)
        model = model_of(fields)
        first_model = first_model or model
        if model not in ("", first_model):
            raise DataError(f"{where}: responses of both {first_model!r} and {model!r}, but the first row names none")
        outcomes = outcomes_of(fields, is_batch=is_batch)
        request = str(values["custom_id"]) if is_batch else ""
        repeat = f"{model} {values.get('id') if is_batch else fields.value('repeat')}"
        for outcome, verdict in zip(outcomes, harness_verdicts(fields, len(outcomes)), strict=True):
            yield Entry(where, problem, outcome, None, None if outcome is MISSING else verdict, request, repeat)


def _no_gold(fields: Fields, is_batch: bool) -> DataError:
    if fields.has("gold"):
        return missing_gold(fields)
    cause = f"{fields.row.where}: batch output has no golds" if is_batch else missing_gold(fields)
    return DataError(f"{cause}; --benchmark and --data take the golds from the benchmark's own file")
