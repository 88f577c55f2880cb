"""The page's template, styles and scripts. The scripts share one scope, in this order."""

from importlib.resources import files

STYLES = ("page.css", "tables.css", "charts.css", "responses.css", "reader.css", "print.css")
SCRIPTS = (
    "dom.js",
    "data.js",
    "address.js",
    "filters.js",
    "lists.js",
    "reader.js",
    "plotting.js",
    "figures.js",
    "charts.js",
    "main.js",
)


def read(*names: str) -> str:
    return "\n".join(files(__package__).joinpath(name).read_text(encoding="utf-8") for name in names)
