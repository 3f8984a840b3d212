"""Which labelled rows a run trains on, and which it holds out."""

import duckdb
import pandas as pd

from riskmart.errors import TaskError
from riskmart.sql import literal
from riskmart.training.tasks import Task

# One release of a survey can hold another's people under new ids. Nobody may count twice, or be both trained
# and tested on, so the holdout is settled first and training keeps clear of it.
COHORT = """
    with chosen as (
        select labels.*, flags.* exclude (patient_id, index_date)
        from marts.labels as labels
        inner join flags
            on labels.patient_id = flags.patient_id and labels.index_date is not distinct from flags.index_date
        where labels.task = $task and labels.label is not null and (flags.is_holdout or flags.is_wanted)
    ),
    has_cycles as (select count(distinct data_release) > 1 from marts.labels where task = $task and label is not null),
    holdout as (
        select * from chosen as candidate
        where is_holdout and not exists (
            from chosen where is_holdout and data_release = candidate.contained_in_release
        )
    ),
    held_releases as (select distinct data_release, contained_in_release from holdout),
    apart as (
        select * from chosen as candidate
        where not is_holdout and not exists (
            from held_releases
            where data_release = candidate.contained_in_release or contained_in_release = candidate.data_release
        )
    ),
    training as (
        select * from apart as candidate
        where not exists (from apart where data_release = candidate.contained_in_release)
    )
    select
        patient_id, index_date, label, coalesce(training_weight, 1) as weight,
        coalesce(fold_group, patient_id) as fold_group, data_release, is_holdout,
        list_distinct(list_append(subgroups, if((from has_cycles), 'cycle: ' || data_release, null))) as subgroups,
        training_weight::double as survey_weight, stratum, psu, psus_in_stratum
    from (from training union all from holdout)
    order by is_holdout, patient_id, index_date
"""

# The patient mart of a survey has `stratum` and `psu`. Units are counted over all of it, whoever a run leaves out.
SURVEY_DESIGN = """
    stratum, concat_ws('/', stratum, psu) as psu, count(distinct psu) over (partition by stratum) as psus_in_stratum
"""
NO_DESIGN = "null as stratum, null as psu, null as psus_in_stratum"


def read_cohort(
    connection: duckdb.DuckDBPyConnection, task: Task, where: str | None, holdout: str | None
) -> pd.DataFrame:
    """One row a labelled key, training rows first. `subgroups` lists those that the row belongs to."""
    for option, condition in (("--where", where), ("--holdout", holdout)):
        if condition is not None:
            check_condition(connection, task, option, condition)
    subgroups = connection.execute(
        "select subgroup, condition from marts.subgroups where source = ? order by subgroup", [task.source]
    ).fetchall()
    for name, condition in subgroups:
        check_condition(connection, task, f"The subgroup {name!r},", condition)
    memberships = ", ".join(f"case when {holds(test)} then {literal(name)} end" for name, test in subgroups)
    is_survey = {"stratum", "psu"} <= set(connection.sql(f"from {task.patients}").columns)
    connection.execute(f"""
        create or replace temp table flags as
        select
            patient_id, index_date, {holds(where or "true")} as is_wanted,
            {holds(holdout or "false")} as is_holdout, list_distinct(['all', {memberships}]) as subgroups,
            {SURVEY_DESIGN if is_survey else NO_DESIGN}
        from {task.patients}
    """)
    cohort = connection.execute(COHORT, {"task": task.name}).df()
    if holdout is not None and not cohort.is_holdout.any():
        raise TaskError(f"--holdout {holdout!r} matches no labelled row of {task.name}.")
    return cohort


def overlapping_releases(connection: duckdb.DuckDBPyConnection, task: Task, releases: list[str]) -> list[str]:
    """The releases that hold people of these ones under other ids."""
    query = """
        with pairs as (from marts.labels where task = $task and contained_in_release is not null)
        select data_release from pairs where list_contains($releases::varchar[], contained_in_release)
        union
        select contained_in_release from pairs where list_contains($releases::varchar[], data_release)
        order by all
    """
    return [release for (release,) in connection.execute(query, {"task": task.name, "releases": releases}).fetchall()]


def holds(condition: str) -> str:
    # On its own line, so that a trailing comment ends there.
    return f"coalesce(({condition}\n), false)"


def check_condition(connection: duckdb.DuckDBPyConnection, task: Task, what: str, condition: str) -> None:
    try:
        duckdb.SQLExpression(condition)
        connection.execute(f"select count(*) from {task.patients} where {holds(condition)}").fetchall()
    except duckdb.Error as error:
        cause = " ".join(str(error).split("\n\n")[0].split())
        raise TaskError(f"{what} {condition!r} is not a condition on {task.patients}: {cause}") from error
