"""Records that must wait, kept on disk so that memory does not grow with them."""

import os
import pickle
import tempfile
import weakref
from collections.abc import Iterator
from typing import Generic, TypeVar

T = TypeVar("T")
_BATCH = 64


class Spool(Generic[T]):
    """Append everything, then read it back in order."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._batch: list[T] = []
        weakref.finalize(self, self._file.close)

    def append(self, record: T) -> None:
        self._batch.append(record)
        if len(self._batch) == _BATCH:
            pickle.dump(self._batch, self._file)
            self._batch = []

    def __iter__(self) -> Iterator[T]:
        end = self._file.seek(0, os.SEEK_END)
        self._file.seek(0)
        while self._file.tell() < end:
            yield from pickle.load(self._file)
        yield from self._batch
