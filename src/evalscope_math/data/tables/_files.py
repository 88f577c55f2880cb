"""Find the data in a folder, such as a cloned hub repository or the output of `save_to_disk`."""

import re
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

from .._errors import DataError

_DATA = re.compile(r"\.(?:jsonl?|ndjson|parquet|pq|arrow|csv|tsv|eval)(?:\.gz)?$", re.IGNORECASE)
_NOT_DATA = re.compile(
    r"^(?:[._]|~\$|cache-|readme|licen[cs]e|thumbs\.db|desktop\.ini|(?:dataset_(?:infos?|dict)|state|configuration)\.json$)"
    r"|^(?:tokenizer|vocab|added_tokens)\.json$|\.(?:md|py|ya?ml|lock|png|jpe?g|pdf|html)$",
    re.IGNORECASE,
)
_SHARD = re.compile(r"-(\d+)-of-(\d+)(?:-[0-9a-f]+)?(?=\.)")
_CONTEST = re.compile(r"[-_ ]II?(?=\.)")
_OTHER_SPLIT = re.compile(r"(?<![a-z])(?:train|validation|val|dev)(?![a-z])")


def data_files(path: str | PathLike[str]) -> list[Path]:
    """The files of the one table at `path`. Shards, and the halves I and II of an AIME, are one table."""
    if not str(path).strip():
        raise DataError("the path is empty")
    root = Path(path).expanduser()
    if not root.exists():
        raise DataError(f"{root}: no such file or folder")
    if not root.is_dir():
        return [root]
    files = files_below(root)
    tables = by_table([file for file in files if has_data_ending(file)] or files, root)
    if not tables:
        raise DataError(f"{root}: the folder holds no data file")
    if len(tables) > 1:
        names = ", ".join(group[0].relative_to(root).as_posix() for group in list(tables.values())[:4])
        raise DataError(f"{root}: {len(tables)} files could be the data ({names}); give the path of the one you mean")
    (parts,) = tables.values()
    check_parts(root, parts)
    return parts


def files_below(root: Path) -> list[Path]:
    """All but hidden files, caches, and the documents and settings that stand beside data."""
    files = (file for file in sorted(root.rglob("*")) if file.is_file())
    return [file for file in files if not any(_NOT_DATA.search(part) for part in file.relative_to(root).parts)]


def has_data_ending(file: Path) -> bool:
    return bool(_DATA.search(file.name))


def by_table(files: Iterable[Path], root: Path) -> dict[str, list[Path]]:
    """The files by the table that they are parts of. Of several splits, only `test`."""
    tables: dict[str, list[Path]] = {}
    for file in files:
        tables.setdefault(_CONTEST.sub("", _SHARD.sub("", file.relative_to(root).as_posix())), []).append(file)
    evaluated = [name for name in tables if not _OTHER_SPLIT.search(name)]
    if len(evaluated) == 1 and re.search(r"(?<![a-z])test(?![a-z])", evaluated[0]):
        return {evaluated[0]: tables[evaluated[0]]}
    return tables


def check_parts(root: Path, parts: Sequence[Path]) -> None:
    if (shard := _SHARD.search(parts[0].name)) and int(shard[2]) != len(parts):
        raise DataError(f"{root}: only {len(parts)} of {int(shard[2])} shards are there")
    if len(parts) > 1 and not shard and not all(_CONTEST.search(part.name) for part in parts):
        raise DataError(f"{root}: both {parts[0].name} and {parts[1].name} could be the data; give the path of one")
