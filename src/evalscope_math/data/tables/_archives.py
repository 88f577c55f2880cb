"""inspect_ai's `.eval` log: a zip archive with a header, and a JSON file for each sample."""

import re
import struct
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from .._errors import DataError
from ._nested import DECODER

_HEADERS = ("header.json", "_journal/start.json")  # a run that was killed has only the second
_SAMPLE = re.compile(r"samples/(.*_epoch_\d+)(?:/sample)?\.json", re.DOTALL)
_ZSTANDARD = 93


def archived_samples(file: Path, stream: BinaryIO, limit: int) -> Iterator[tuple[str, Any, Any]]:
    """Each sample's name and content, with the header. A member may hold `limit` bytes."""
    import zstandard

    def load(member: zipfile.ZipInfo) -> Any:
        if member.file_size > limit:
            raise DataError(f"{file}: {member.filename} is larger than the limit of {limit:,} bytes")
        if member.compress_type != _ZSTANDARD:
            return DECODER.decode(archive.read(member).decode())
        # zipfile reads Zstandard only from Python 3.14. The data follows the member's header, name and extra field.
        stream.seek(member.header_offset)
        stream.read(sum(struct.unpack("<26xHH", stream.read(30))))
        packed = stream.read(member.compress_size)
        with zstandard.ZstdDecompressor().stream_reader(packed, read_across_frames=True) as unpacked:
            return DECODER.decode(unpacked.read(member.file_size).decode())

    try:
        archive = zipfile.ZipFile(stream)
        members = {member.filename: member for member in archive.infolist()}  # a retried sample's last entry counts
        header = next((load(members[name]) for name in _HEADERS if name in members), None)
        if header is None:
            raise DataError(f"{file}: this is a zip archive or an Excel workbook; unpack it, or save it as CSV UTF-8")
        for name, member in members.items():
            if sample := _SAMPLE.fullmatch(name):
                yield sample[1], load(member), header
    except DataError:
        raise
    except (zipfile.BadZipFile, zstandard.ZstdError, struct.error, ValueError, RuntimeError) as error:
        raise DataError(f"{file}: a zip archive or an Excel workbook that cannot be read ({error})") from None
