"""The prompts. A change to one of the text files changes the identity that guards EvalScope's cache."""

from importlib.resources import files
from string import Formatter

from ..data import DataError

TEMPLATE_NAMES = ("boxed", "answer_line", "submit_answer")
PLACEHOLDER = "{question}"

__all__ = ["PLACEHOLDER", "TEMPLATE_NAMES", "load_template", "plain_template"]


def load_template(name: str) -> str:
    if name not in TEMPLATE_NAMES:
        raise DataError(f"unknown template {name!r}; the templates are {', '.join(TEMPLATE_NAMES)}")
    return files(__name__).joinpath(f"{name}.txt").read_text(encoding="utf-8").removesuffix("\n")


def plain_template(template: str) -> str:
    r"""A user's template with only `{question}` left special.

    A valid format string, as the built-ins take, has its `\boxed{{}}` undoubled. Any other keeps its braces.
    """
    if PLACEHOLDER not in template:
        raise DataError(f"prompt_template must contain {PLACEHOLDER}, where the problem goes")
    try:
        fields = {field for _, field, _, _ in Formatter().parse(template)} - {None}
    except ValueError:
        return template
    return template.format(question=PLACEHOLDER) if fields == {"question"} else template
