"""Walk a folder for run folders, other harnesses' files and plain files of responses."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from .._errors import DataError
from ..stored import planned_responses, saved_plans
from ..tables import by_table, check_parts, data_files, files_below, has_data_ending, read_every_row
from ._builtin_runs import builtin_sources, saved_by_evalscope
from ._files import read_table
from ._records import Found, Reading, Source
from ._sniffing import Content, content_of_row

_NAMED_AT_MOST = 5


def find_sources(path: Path, reading: Reading) -> Found:
    if _is_run_folder(path):
        found = _read_run_folder(path, reading)
    elif path.is_dir():
        found = _read_folder(path, reading)
    else:
        found = read_table(path, data_files(path), reading)
    if not found.sources:
        several = len(found.left_out) > 1
        reasons = "; ".join(found.left_out[:_NAMED_AT_MOST]) or f"{path}: holds no responses"
        raise DataError(f"{path}: holds nothing to grade. {reasons}" if several else reasons)
    return found


def _is_run_folder(path: Path) -> bool:
    return path.is_dir() and (bool(saved_plans(path)) or saved_by_evalscope(path))


def _read_run_folder(run: Path, reading: Reading) -> Found:
    plans = saved_plans(run)
    ours = [Source(run, planned_responses(run, plan, keep_verdicts=not reading.regrade)) for plan in plans]
    found = builtin_sources(run, reading, skip={(plan.model, plan.benchmark) for plan in plans})
    for source in found.sources:
        if any((other.model, other.benchmark) == (source.model, source.benchmark) for other in ours):
            source.part.model += " (built-in)"
    return Found(ours + found.sources, found.left_out)


def _read_folder(root: Path, reading: Reading) -> Found:
    """Plain files count only where no harness left a run, since beside one they are usually made from it."""
    found, runs = Found(), set(_run_folders(root))
    for run in sorted(runs):
        found.add(_read_run_folder(run, reading))
    files = [file for file in files_below(root) if has_data_ending(file) and runs.isdisjoint(file.parents)]
    by_content: dict[Content, list[Path]] = {content: [] for content in Content}
    for file in files:
        try:
            by_content[content_of_row(next(read_every_row([file], reading.rows_at), None), reading.columns)].append(
                file
            )
        except DataError as error:
            found.left_out.append(str(error))
    for file in by_content[Content.HARNESS]:
        table = read_table(file, [file], reading, read_later=True)
        merged = next((source.merged for source in table.sources), None)
        if merged and merged != file and merged in by_content[Content.HARNESS]:
            table = Found(left_out=[f"{file.relative_to(root)}: its responses count once, in {merged.name}"])
        found.add(table)
    found.sources = _merged_by_run(found.sources)
    plain = by_content[Content.RESPONSES] or by_content[Content.VERDICTS]
    if runs or by_content[Content.HARNESS]:
        if plain:
            more = f" and {len(plain) - _NAMED_AT_MOST} more" if len(plain) > _NAMED_AT_MOST else ""
            names = ", ".join(str(file.relative_to(root)) for file in plain[:_NAMED_AT_MOST]) + more
            found.left_out.append(f"{names}: beside a harness's runs, a plain file is read only if you name it")
        return found
    if not plain:  # for the reader's own account of what is wrong
        return read_table(root, data_files(root), reading)
    tables = by_table(plain, root)
    for parts in tables.values():
        check_parts(root, parts)
        found.add(read_table(root if len(tables) == 1 else parts[0], parts, reading, read_later=True))
    return found


def _run_folders(root: Path) -> Iterator[Path]:
    for child in root.iterdir():
        if _is_run_folder(child):
            yield child
        elif child.is_dir() and not child.is_symlink() and not child.name.startswith("."):
            yield from _run_folders(child)


def _merged_by_run(sources: list[Source]) -> list[Source]:
    """The files of one run are its shards and repeats: none is another's retry or, unless it is gzipped, its copy."""
    merged: dict[tuple[Path, str, str], Source] = {}
    files = {source.part.source for source in sources}
    for source in sources:
        first = merged.setdefault((source.place, source.model, source.benchmark), source)
        if f"{source.part.source}.gz" in files:
            raise DataError(
                f"{source.part.source}: its gzipped copy stands beside it, so each response would count twice"
            )
        if first is not source:
            first.part.responses = chain(first.part.responses, source.part.responses)
            first.part.incomplete |= source.part.incomplete
    return list(merged.values())
