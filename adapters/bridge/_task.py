"""What happens around a whole task that holds one of our benchmarks: its checks, its folder and its last screen."""

import logging
import re
import shlex
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path, PurePath
from typing import Any

from evalscope.api.registry import BENCHMARK_REGISTRY
from evalscope.config import TaskConfig
from evalscope.utils import get_logger
from evalscope.utils.io_utils import safe_filename
from filelock import FileLock, Timeout

from ...data import DataError
from ...data.stored import PLAN_FOLDER, Plan
from ...reports import render_last_screen
from ._evaluator import FINISHED, MathEvaluator
from ._options import check_arguments, check_strays
from ._resume import has_responses

logger = get_logger()
_SPARE_FILES = 256
_SET_UP_STEPS = (
    "Dump task config",
    "Start loading benchmark",
    "Subsets of",
    "Loading model for",
    "Creating model",
    "Model loaded",
    "Running[eval]",
)


def own_folder(set_up: Callable[[TaskConfig], Any], task: TaskConfig) -> Any:
    """EvalScope names a new folder by the second. Making it is the claim to it; a later run adds a number."""
    outputs = set_up(task)
    if task.use_cache or task.no_timestamp:
        with _sole_writer(Path(task.work_dir)):  # before this run writes to another's log
            return outputs
    return claim_a_folder(task, outputs)


def claim_a_folder(task: TaskConfig, outputs: Any) -> Any:
    for number in count(1):
        folder = task.work_dir + f"_{number}" * (number > 1)
        with suppress(FileExistsError):
            Path(folder).mkdir(parents=True)
            Path(folder, PLAN_FOLDER).mkdir()  # which tells a run of other benchmarks to keep out
            break
    task.work_dir = outputs.outputs_dir = folder
    return outputs


def keep_the_models_letters(task: TaskConfig) -> None:
    """EvalScope makes a run's name of the model's ASCII letters alone, so two models named in Chinese look the same."""
    name = PurePath(task.model).name if isinstance(task.model, str) else ""
    is_begun = task.use_cache and Path(task.use_cache, PLAN_FOLDER, task.model_id).expanduser().is_dir()
    if not name.isascii() and task.model_id == safe_filename(name) and not is_begun:
        task.model_id = re.sub(r"[^\w.-]+", "-", name)


def check_task(task: TaskConfig, ours: list[str]) -> None:
    for name in ours:
        check_arguments(name, task.dataset_args.get(name, {}))
    if ours:
        known = [name for name in task.dataset_args if name in task.datasets or BENCHMARK_REGISTRY.is_registered(name)]
        check_strays(task.dataset_args, ours, known)
    if ours and (PurePath(task.model_id).anchor or ".." in PurePath(task.model_id).parts):
        raise DataError(f"model_id {task.model_id!r} would put the responses outside the run's folder; give a name")
    if ours and task.use_cache and not Path(task.use_cache).expanduser().is_dir():
        raise DataError(f"{task.use_cache}: no such folder to resume")


def evaluate(evaluate_model: Callable[[TaskConfig, Any], Any], task: TaskConfig, outputs: Any, ours: list[str]) -> Any:
    folder, all_ours = Path(outputs.outputs_dir), ours == list(task.datasets)
    _allow_open_files(task.eval_batch_size + _SPARE_FILES)
    finished: list[MathEvaluator] = []
    with ExitStack() as stack:
        stack.enter_context(_sole_writer(folder))
        stack.callback(FINISHED.reset, FINISHED.set(finished))
        if all_ours and not task.debug:
            stack.enter_context(_quiet_console())
        if all_ours and task.use_cache and not task.rerun_review and _no_score_to_reuse(folder, task):
            # EvalScope would refuse the folder, and our own checks are the stricter ones.
            task.rerun_review = True
            stack.callback(setattr, task, "rerun_review", False)
        try:
            reports = evaluate_model(task, outputs)
        except ValueError as error:
            if not str(error).startswith(tuple(f"Cannot reuse cache for {name}:" for name in ours)):
                raise
            raise DataError(
                f"{str(error).partition(':')[0]}: its options, data or URL have changed, or a regrading was left "
                "unfinished. Add --rerun-review (rerun_review=True) to grade the saved responses again."
            ) from None
    if finished:
        logger.info(_last_screen(finished, folder))
    return reports


def _allow_open_files(wanted: int) -> None:
    """Each request at once takes a socket, and macOS allows a process only 256 unless it asks for more."""
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit, and the system may say no
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


def _last_screen(finished: list[MathEvaluator], folder: Path) -> str:
    table = render_last_screen([evaluator.benchmark.summary for evaluator in finished]).rstrip()
    command = f"evalscope-math report {shlex.quote(str(folder))}"
    return f"\n\n{table}\n\nFor the whole report, in any format: {command}\n"


def _no_score_to_reuse(folder: Path, task: TaskConfig) -> bool:
    """Whether each benchmark has no saved response, or only scores of an earlier grader that cost nothing to redo."""
    paths = [Plan.path(folder, task.model_id, name) for name in task.datasets]
    plans = [Plan.load(path) for path in paths if path.is_file()]
    worth_keeping = [plan for plan in plans if plan.protocol.judge or plan.protocol.has_current_grader]
    return bool(plans) and not any(has_responses(folder, plan) for plan in worth_keeping)


@contextmanager
def _sole_writer(folder: Path) -> Iterator[None]:
    """The system releases the lock when the process ends, however it ends."""
    lock = FileLock(folder / "logs" / "run.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise DataError(f"{folder}: another run is writing to this folder; wait for it, or use another") from None
    except (NotImplementedError, OSError):
        logger.warning(f"{folder}: this file system has no locks, so start no other run in this folder.")
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _quiet_console() -> Iterator[None]:
    """Some 80 lines of set-up and one for each request would bury an error. The former stay in the log file."""

    def is_for_the_console(record: logging.LogRecord) -> bool:
        if not (isinstance(record.msg, TaskConfig) or str(record.msg).startswith(_SET_UP_STEPS)):
            return True
        for handler in logger.handlers:  # the progress bars replace the console's handler, so it takes no filter
            if isinstance(handler, logging.FileHandler):
                handler.handle(record)
        return False

    client = logging.getLogger("httpx2")  # EvalScope quiets only its forerunner, httpx
    with ExitStack() as stack:
        stack.callback(client.setLevel, client.level)
        client.setLevel(logging.WARNING)
        logger.addFilter(is_for_the_console)
        stack.callback(logger.removeFilter, is_for_the_console)
        yield
