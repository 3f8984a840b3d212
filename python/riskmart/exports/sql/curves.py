"""The models whose log-odds are a sum of one curve a feature."""

from collections import defaultdict

import numpy as np
from sklearn.linear_model import LogisticRegression

from riskmart.estimators.additive import AdditiveLogistic, Term
from riskmart.estimators.inputs import LinearInputs
from riskmart.exports.sql.inputs import Column, Inputs
from riskmart.exports.sql.syntax import case, double, line, text, total


def linear_log_odds(step: LinearInputs, model: LogisticRegression, columns: list[Column], inputs: Inputs) -> str:
    ends = np.cumsum([len(step.term_columns_), len(step.flags_)])
    slopes, flag_weights, code_weights = np.split(model.coef_.ravel().astype(float), ends)
    if_unknown = dict(zip(step.flags_, flag_weights, strict=True))
    terms = []
    for place in step.numbers_:
        # A number's clipped line and hinges add up to one line with a knot at each of their limits.
        own = step.term_columns_ == place
        knots = np.union1d(step.lows_[own], step.highs_[own]).astype(float)
        clipped = np.clip(knots[:, None], step.lows_[own], step.highs_[own])
        values = (clipped - step.means_[own]) / step.scales_[own] @ slopes[own]
        terms.append(line(inputs.value(columns[place]), knots.tolist(), values.tolist(), if_unknown.get(place, 0)))
    codes: dict[str, float] = {}
    categories: dict[str, dict[str, float]] = defaultdict(dict)
    for place, weight in zip(step.origins_[ends[-1] :], code_weights * step.code_scale, strict=True):
        column = columns[place]
        if column.kind == "level":
            categories[column.feature][column.level] = weight * np.log1p(1)
        else:
            codes[column.name] = weight
    terms += [_by_level(inputs.category(feature), levels, 0) for feature, levels in categories.items()]
    return total([double(model.intercept_[0]), *terms, inputs.sum_of_logs(codes)])


def additive_log_odds(model: AdditiveLogistic, columns: list[Column], inputs: Inputs) -> str:
    by_name = {column.name: column for column in columns}

    def answer(feature: str) -> str:
        if feature not in by_name:
            return inputs.category(feature)
        value = inputs.value(by_name[feature])
        return value if by_name[feature].kind == "number" else f"coalesce({value}, 0)"

    def is_unknown(feature: str) -> str:
        levels = model.tables_[0][feature].get("levels")
        return f"{answer(feature)} not in ({', '.join(map(text, levels))})" if levels else f"{answer(feature)} is null"

    sums = [total([_term(answer(feature), table[feature]) for feature in model.features_]) for table in model.tables_]
    # From the last table down, so that the first to fit is the one that lacks exactly the unknown answers.
    branches = [
        (" and ".join(is_unknown(name) for bit, name in enumerate(model.optional_) if index >> bit & 1), sums[index])
        for index in range(len(sums) - 1, 0, -1)
    ]
    return f"{double(model.intercept_)} + {case(branches, sums[0])}"


def _term(answer: str, term: Term) -> str:
    if "levels" in term:
        return _by_level(answer, dict(zip(term["levels"], term["values"], strict=True)), term["unknown"])
    return line(answer, term["knots"], term["values"], term["unknown"])


def _by_level(category: str, values: dict[str, float], otherwise: float) -> str:
    return case(((f"{category} = {text(level)}", double(value)) for level, value in values.items()), double(otherwise))
