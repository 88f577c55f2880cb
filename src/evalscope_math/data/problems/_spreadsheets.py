"""What a spreadsheet makes of an answer such as 1/2, in any locale. The answer cannot be recovered from it."""

import re

_DAY, _MONTH, _YEAR = r"(?:0?[1-9]|[12]\d|3[01])", r"(?:0?[1-9]|1[0-2])", r"(?:19|2\d)\d\d"
_MONTH_NAMES = """
    jan feb mar apr may jun jul aug sep oct nov dec  mär mrz mai okt dez  janv fév févr mars avr juin juil août sept déc
    ene abr ago dic  fev set out  gen mag giu lug ott  mrt mei maj  sty lut kwi cze lip sie wrz paź lis gru
    oca şub nis haz tem ağu eyl eki kas ara  янв фев мар апр май июн июл авг сен окт ноя дек
""".split()
_MONTH_NAME = rf"(?:{'|'.join(_MONTH_NAMES)})\.?"
_DATES = (
    rf"{_YEAR}(?P<first>[-/]|\. ?){_MONTH}(?P=first){_DAY}\.?",
    rf"{_DAY}(?P<second>[-/]|\. ?){_DAY}(?P=second){_YEAR}",
    r"\d\d?(?P<third>[/.])\d\d?(?P=third)\d\d?",
    r"(?=.*\b0)\d\d-\d\d?-\d\d",  # without a leading zero it may be a triple, such as 20-21-29
    rf"{_DAY}(?:[-/]|\. ?){_MONTH_NAME}(?:[-/ ]\d\d(?:\d\d)?)?",
    rf"(?!may ){_MONTH_NAME}[-/. ]\d\d?(?:\d\d)?",
    rf"(?:\d+[年년] ?)?{_MONTH}[月월] ?{_DAY}[日일]|\d+[年년] ?{_MONTH}[月월]",
)
_TIME = r"\d+:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M|Z)?"
_RETYPED = {
    "a date": re.compile(rf"(?:{'|'.join(_DATES)})(?:[ T]{_TIME})?", re.IGNORECASE),
    "a time": re.compile(r"\d+:\d\d:00(?: [AP]M)?"),
    "an error": re.compile(r"#[^\W\d][\w/]*[!?]|#N/A|Err:\d{3}"),
}
_ROUNDED = re.compile(r"-?\d[.,]\d+E\+\d\d+")


def retyped_as(gold: str, *, from_cells: bool) -> str | None:
    """In JSON, `6.02E+23` is someone's way to write a number. In a cell it is all that is left of a long one."""
    if from_cells and _ROUNDED.fullmatch(gold):
        return "a rounded number"
    return next((kind for kind, pattern in _RETYPED.items() if pattern.fullmatch(gold)), None)
