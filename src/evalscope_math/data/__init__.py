"""Files -> rows -> problems and responses. Nothing here imports EvalScope."""

from ._errors import DataError, excerpt
from ._messages import user_text
from ._output import atomic_writer, spreadsheet_text
from ._paths import find_run_folders, read_response_file, read_run_folder
from ._protocol import RunProtocol, sampling_settings
from ._spool import Spool

__all__ = [
    "DataError",
    "RunProtocol",
    "Spool",
    "atomic_writer",
    "excerpt",
    "find_run_folders",
    "read_response_file",
    "read_run_folder",
    "sampling_settings",
    "spreadsheet_text",
    "user_text",
]
