"""The whole select: from the marts, through each member's log-odds, to the blend's probability."""

from collections.abc import Iterable, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline
from xgboost import XGBClassifier

from riskmart.errors import InexpressibleError
from riskmart.estimators.additive import AdditiveLogistic
from riskmart.estimators.blend import CalibratedBlend, log_odds
from riskmart.estimators.ensemble import Ensemble
from riskmart.estimators.inputs import LinearInputs, TreeInputs
from riskmart.exports.sql.curves import additive_log_odds, linear_log_odds
from riskmart.exports.sql.inputs import Column, Inputs, columns_in, places_of, summary_name
from riskmart.exports.sql.syntax import double, name, text, total
from riskmart.exports.sql.trees import tree_log_odds
from riskmart.levels.transformer import BestLevels
from riskmart.training.drift.tally import RELEASE
from riskmart.training.features import Layout
from riskmart.training.tasks import Task

SELECT = """\
with cohort as (
    select
        patient_id,
        index_date
    from marts.labels
    where task = {task} and not_scored_because is null{not_refused}
),

{codes}inputs as (
    select
        {of_patients}
    from marts.{patients} as patients
    inner join cohort
        on patients.patient_id = cohort.patient_id and patients.index_date is not distinct from cohort.index_date\
{join_codes}
),

filled as (
    select
        {of_values}
    from inputs
),

members as (
    select
        {members}
    from filled
)

select
    patient_id,
    index_date,
    1 / (1 + exp(-{blend})) as probability
from members
"""
CELLS = """\
cells as (
    select
        codes.patient_id,
        codes.index_date,
        codes.value,
        used.*
    from marts.{codes} as codes
    inner join {used} on codes.feature = used.feature
    where codes.value <> 0
),

"""
SUMMARY = """\
{name} as (
    select
        {columns}
    from cells{where}
    group by patient_id, index_date
),

"""
JOIN_SUMMARY = """
    left join {name}
        on patients.patient_id = {name}.patient_id and patients.index_date is not distinct from {name}.index_date"""


def scoring_query(ensemble: Ensemble, layout: Layout, task: Task, refused: Sequence[str] = ()) -> str:
    """`refused` are releases to leave out."""
    blend, inputs, columns = ensemble.blend, Inputs(), columns_in(layout)
    if not isinstance(blend, CalibratedBlend):
        raise InexpressibleError(f"the ensemble {type(blend).__name__}")
    members = [_log_odds(member, columns, inputs) for member in ensemble.members.values()]
    low, high = map(double, log_odds(np.array([0.0, 1.0])))
    weighted = [f"{double(w)} * least(greatest(member_{i}, {low}), {high})" for i, w in enumerate(blend.weights_)]
    cells = CELLS.format(codes=name(f"{task.source}_codes"), used=inputs.used_codes()) if inputs.of_codes else ""
    return SELECT.format(
        codes=cells + "".join(_summary(pivot, columns) for pivot, columns in inputs.of_codes.items()),
        join_codes="".join(JOIN_SUMMARY.format(name=summary_name(pivot)) for pivot in inputs.of_codes),
        of_patients=_select_list(["patients.patient_id", "patients.index_date"], inputs.of_patients.items()),
        patients=name(f"{task.source}_patients"),
        task=text(task.name),
        not_refused=f"\n        and {RELEASE} not in ({', '.join(map(text, refused))})" if refused else "",
        of_values=_select_list(["*"], inputs.of_values.items()),
        members=_select_list(["patient_id", "index_date"], ((sql, f"member_{i}") for i, sql in enumerate(members))),
        blend=total([double(blend.intercept_), *weighted]),
    )


def _summary(pivot: int | None, columns: dict[str, str]) -> str:
    return SUMMARY.format(
        name=summary_name(pivot),
        columns=_select_list(["patient_id", "index_date"], columns.items()),
        where="" if pivot is None else f"\n    where {places_of(pivot)}",
    )


def _log_odds(member: Pipeline, columns: list[Column], inputs: Inputs) -> str:
    match [step for _, step in member.steps]:
        case [BestLevels(fill="value", missing_fill=0), _, *_]:
            return _log_odds(member[1:], [columns[place] for place in member[0].origins_], inputs)
        case [TreeInputs() as step, XGBClassifier() as trees]:
            return tree_log_odds(trees, [columns[place] for place in step.origins_], inputs)
        case [LinearInputs() as step, LogisticRegression() as regression]:
            return linear_log_odds(step, regression, columns, inputs)
        case [AdditiveLogistic() as additive]:
            return additive_log_odds(additive, columns, inputs)
    raise InexpressibleError(" followed by ".join(type(step).__name__ for _, step in member.steps))


def _select_list(plain: list[str], aliased: Iterable[tuple[str, str]]) -> str:
    return ",\n        ".join([*plain, *(f"{expression} as {alias}" for expression, alias in aliased)])
