"""A path that a user gives -> the runs that it holds, whoever wrote them."""

from ._builtin_runs import BUILTIN_MATHS
from ._folders import find_sources
from ._records import Found, Reading, Source
from ._sniffing import Content, content_of

__all__ = ["BUILTIN_MATHS", "Content", "Found", "Reading", "Source", "content_of", "find_sources"]
