"""What the report and the calculator share: one self-contained HTML page, in which all data stays text."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jinja2

from riskmart.errors import OutputError
from riskmart.files import replacing


def render(template: str, filters: dict[str, Callable] | None = None, **context: Any) -> str:
    """`template` is a path inside the package."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= filters or {}
    return environment.get_template(template).render(context)


def write_text(path: Path, text: str, suffixes: tuple[str, ...]) -> None:
    """Insisting on the suffix keeps a slip of the hand from replacing a warehouse or a data file."""
    if path.suffix.lower() not in suffixes or path.is_dir():
        raise OutputError(f"{path} cannot be the output. Name a {suffixes[0]} file.")
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def default_path(task: str, ending: str) -> Path:
    return Path(re.sub(r"[^\w-]", "_", task) + ending)


def years(releases: list[str]) -> str:
    """Joins releases that follow one another, as 1999-2000 and 2001-2002 into 1999-2002."""
    spans: list[str] = []
    for release in sorted(releases):
        joined = spans and re.fullmatch(r"(\d{4})-(\d{4}) (\d{4})-(\d{4})", f"{spans[-1]} {release}")
        if joined and int(joined[3]) <= int(joined[2]) + 1:
            spans[-1] = f"{joined[1]}-{joined[4]}"
        else:
            spans.append(release)
    return " and ".join(spans)
