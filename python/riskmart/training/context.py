"""What the marts say around a run. It is stored with the run, so that its report stays true when they change."""

import duckdb
import numpy as np
import pandas as pd

from riskmart.errors import TaskError
from riskmart.estimators.matrix import FeatureMatrix
from riskmart.sql import identifier, literal
from riskmart.training.cohort import check_condition, holds
from riskmart.training.marts import sampling_of
from riskmart.training.tasks import Task, rows_for

TASK = "select kind, population, definition, is_for_scoring from marts.tasks where task = $task"
CATALOG = """
    select feature, mart, description, topic, reason as barred_because
    from marts.feature_catalog as catalog
    left join (from marts.feature_rulings where task = $task and ruling = 'barred') using (feature)
    where catalog.source = $source
    order by feature
"""
DATA_QUALITY = """
    select outcome, reason, count(distinct table_name) as tables, sum(row_count)::bigint as row_count
    from marts.data_quality where source = $source group by all order by all
"""
# Every row of the patient mart ends in exactly one step, so the counts add up whatever the seed says.
COHORT_STEPS = """
    with explained as (select patient_id, index_date, {explanation} as step from {patients}),
    placed as (
        select
            case
                when used.is_holdout then (3002, 'holdout')
                when used.patient_id is not null then (3001, 'training')
                when labels.label is not null then (2000, 'Not chosen for this run, or counted in another release')
                when explained.step is not null then explained.step
                when labels.task is null then (1000, 'Otherwise outside the task''s population')
                else (1001, coalesce(labels.not_scored_because, 'Outcome not known'))
            end::struct(position integer, step varchar) as step
        from explained
        left join (from marts.labels where task = $task) as labels
            on explained.patient_id = labels.patient_id and explained.index_date is not distinct from labels.index_date
        left join used
            on explained.patient_id = used.patient_id and explained.index_date is not distinct from used.index_date
    )
    select step.step, count(*) as rows from placed group by step.position, step.step order by step.position, step.step
"""


def with_rule_scores(connection: duckdb.DuckDBPyConnection, task: Task, cohort: pd.DataFrame) -> pd.DataFrame:
    """Adds <rule>_score and <rule>_is_flagged for each rule in use for the task."""
    rules = rows_for(connection, task, "screening_rules").rule
    if rules.empty:
        return cohort
    mart = f"marts.{identifier(task.source + '_screening_rules')}"
    names = [identifier(f"{rule}_{part}") for rule in rules for part in ("score", "is_flagged")]
    query = f"select patient_id, index_date, {', '.join(f'{name}::double as {name}' for name in names)} from {mart}"
    try:
        scores = connection.execute(query).df()
    except (duckdb.BinderException, duckdb.CatalogException) as error:
        raise TaskError(f"Each rule of screening_rules.csv needs its score and flag in {mart}: {error}") from error
    return cohort.merge(scores, how="left", on=["patient_id", "index_date"], validate="one_to_one")


def read_context(
    connection: duckdb.DuckDBPyConnection, task: Task, cohort: pd.DataFrame, matrix: FeatureMatrix
) -> dict[str, pd.DataFrame]:
    """Tables by name. `matrix` is that of the training rows."""
    catalog = connection.execute(CATALOG, {"task": task.name, "source": task.source}).df()
    holders = pd.Series(np.bincount(matrix.codes.indices, minlength=len(matrix.code_names)), matrix.code_names)
    # A code's name comes from the data, so it is kept only if the model could use it.
    catalog["holders"] = catalog.feature.map(holders).fillna(0).where(catalog.mart == "codes")
    is_unused_code = catalog.holders == 0
    catalog.loc[is_unused_code, ["feature", "description"]] = None
    return {
        "task": connection.execute(TASK, {"task": task.name}).df(),
        "catalog": catalog[~is_unused_code | catalog.barred_because.notna()],
        "data_quality": connection.execute(DATA_QUALITY, {"source": task.source}).df(),
        "rules": rows_for(connection, task, "screening_rules"),
        "questions": rows_for(connection, task, "questions"),
        "cohort_steps": _cohort_steps(connection, task, cohort),
    }


def _cohort_steps(connection: duckdb.DuckDBPyConnection, task: Task, cohort: pd.DataFrame) -> pd.DataFrame:
    exclusions = rows_for(connection, task, "cohort_exclusions").sort_values("position", kind="stable")
    cases = []
    for place, (reason, condition) in enumerate(zip(exclusions.reason, exclusions.condition, strict=True)):
        check_condition(connection, task, f"The exclusion {reason!r},", condition)
        cases.append(f"when {holds(condition)} then ({place}, {literal(reason)})")
    explanation = f"case {' '.join(cases)} end" if cases else "null"
    connection.register("used", cohort[["patient_id", "index_date", "is_holdout"]])
    query = COHORT_STEPS.format(explanation=explanation, patients=task.patients)
    steps = connection.execute(query, {"task": task.name}).df()
    _, left_out = sampling_of(connection)
    unread = pd.DataFrame({"step": ["Not in the random sample of patients that was read"], "rows": [left_out]})
    return pd.concat([unread, steps], ignore_index=True) if left_out else steps
