"""Files -> rows -> problems and responses. Nothing here imports EvalScope."""

from ._errors import DataError, excerpt
from ._messages import user_text
from ._output import atomic_writer, spreadsheet_text
from ._protocol import SECRET_NAME, RunProtocol, request_settings, sampling_settings
from ._spool import Spool

__all__ = [
    "SECRET_NAME",
    "DataError",
    "RunProtocol",
    "Spool",
    "atomic_writer",
    "excerpt",
    "request_settings",
    "sampling_settings",
    "spreadsheet_text",
    "user_text",
]
