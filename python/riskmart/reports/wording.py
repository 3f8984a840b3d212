"""How a report writes its figures and names."""

import math
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from riskmart.evaluation.statistic import Estimate

WITHHELD = Markup('<span class="quiet" title="Too few people to show">&ndash;</span>')


def percent(share: float) -> str:
    return f"{share:.1%}"


STYLES: dict[str, Callable[[float], str]] = {
    "percent": percent,
    "2": "{:z.2f}".format,
    "3": "{:z.3f}".format,
    "signed": "{:+z.3f}".format,
    "per 100": lambda share: f"{100 * share:z.2f}",
    "per 1000": lambda share: f"{1000 * share:z.0f}",
}


def with_interval(estimate: Estimate | None, style: str) -> Markup:
    if estimate is None:
        return WITHHELD
    value, low, high = map(STYLES[style], estimate)
    if math.isnan(estimate.ci_low):
        return Markup.escape(value)
    return Markup('{} <span class="interval">{} to {}</span>').format(value, low, high)


def number(count: int | None) -> str:
    return WITHHELD if count is None else f"{count:,}"


def condition(sql: str) -> str:
    return "a condition on patient ids, not shown" if "patient_id" in sql.lower() else sql


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


FILTERS: dict[str, Any] = {each.__name__: each for each in (percent, with_interval, number, condition, sentence)}
