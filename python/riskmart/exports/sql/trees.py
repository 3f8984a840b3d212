"""XGBoost's trees as nested case expressions."""

import json
from typing import Any

import numpy as np
from scipy.special import logit
from xgboost import XGBClassifier

from riskmart.errors import InexpressibleError
from riskmart.exports.sql.inputs import Column, Inputs
from riskmart.exports.sql.syntax import double, single, total


def tree_log_odds(model: XGBClassifier, columns: list[Column], inputs: Inputs) -> str:
    learner = json.loads(model.get_booster().save_raw("json"))["learner"]
    booster, objective = learner["gradient_booster"], learner["objective"]["name"]
    if booster["name"] != "gbtree" or objective != "binary:logistic" or not np.isnan(model.missing):
        raise InexpressibleError(f"XGBoost with {booster['name']}, {objective} and missing={model.missing}")
    # Stored as a probability, in a list of one.
    base_score = np.float32(learner["learner_model_param"]["base_score"].strip("[]"))
    trees = [_node(tree, 0, columns, inputs) for tree in booster["model"]["trees"]]
    return f"{double(logit(float(base_score)))} + {total(trees)}"


def _node(tree: dict[str, Any], node: int, columns: list[Column], inputs: Inputs) -> str:
    # A leaf's value, or a split's threshold. Both are single-precision numbers, as the inputs are.
    number = single(np.float32(tree["split_conditions"][node]).item())
    if _is_leaf(tree, node):
        return number
    if tree["split_type"][node]:
        raise InexpressibleError("XGBoost with categorical splits")
    column = inputs.filled(columns[tree["split_indices"][node]], is_low=bool(tree["default_left"][node]))
    sides = [("<", tree["left_children"][node]), (">=", tree["right_children"][node])]
    # The side with more work left goes last and joins this case, which saves copying its results once more.
    sides.sort(key=lambda side: (not _is_leaf(tree, side[1]), tree["sum_hessian"][side[1]]))
    (operator, first), (_, last) = sides
    rest = _node(tree, last, columns, inputs)
    ending = f"else {rest} end" if _is_leaf(tree, last) else rest.removeprefix("case ")
    return f"case when {column} {operator} {number} then {_node(tree, first, columns, inputs)} {ending}"


def _is_leaf(tree: dict[str, Any], node: int) -> bool:
    return tree["left_children"][node] < 0
