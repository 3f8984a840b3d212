"""Counting the values of a run's features in each release: the input of summary.sql."""

from importlib.resources import files

import duckdb
import pandas as pd

from riskmart.sql import identifier
from riskmart.training.features import SAME_KEY, Layout, check_columns
from riskmart.training.tasks import Task

# Enough to know a share within a point.
MOST_ROWS_A_RELEASE = 10_000
# A source with no releases still has two sets of rows, which can come from different extracts.
RELEASE = "coalesce(data_release, case when label is null then 'unlabelled' else 'labelled' end)"

SAMPLE = f"""
    create or replace temp table drift_keys as
    with keys as (
        select {RELEASE} as release, patient_id::varchar as patient_id, index_date::date as index_date from {{rows}}
    )
    select release, unnest(
        min_by(struct_pack(patient_id, index_date), hash(patient_id, index_date), {MOST_ROWS_A_RELEASE}),
        recursive := true
    )
    from keys group by release;

    create or replace temp table drift_sizes as
    select release as data_release, count(*) as rows from drift_keys group by all;

    create or replace temp table drift_tally (
        data_release varchar, feature varchar, value double, level varchar, is_unseen boolean, n bigint
    );
"""
# Fractions keep three digits, which leaves far fewer values to sort.
NUMBERS = """
    insert into drift_tally
    select
        drift_release, feature,
        if(value = floor(value), value, round(value, greatest(2 - floor(log10(abs(value))), 0)::integer)),
        null, false, count(*)
    from (unpivot ({columns}) on columns(* exclude (drift_release)) into name feature value value)
    where isfinite(value)
    group by all
"""
CATEGORIES = """
    insert into drift_tally
    select drift_release, cells.feature, null, if(code is null, null, level), code is null, count(*)
    from (unpivot ({columns}) on columns(* exclude (drift_release)) into name feature value level) as cells
    left join drift_vocabulary on code = cells.feature || '=' || level
    group by all
"""
# A code is 1 for those who have it, and its family (`ingredient:*`) for those who have any that the run knows.
CODES = f"""
    insert into drift_tally
    with cells as (
        select release, keys.patient_id, keys.index_date, feature, known.code is null as is_unseen,
            regexp_extract(feature, '^[^:]*:') || '*' as family
        from drift_keys as keys
        inner join {{codes}} as mart on {SAME_KEY}
        left join (select code from drift_vocabulary) as known on known.code = feature
        where value != 0 and feature in (
            select feature from marts.feature_catalog
            where source = $source and not list_contains(leaks_into, $task) and ($labs or not is_lab)
        )
    ),
    holders as (
        select release, feature, is_unseen, count(*) as n from cells where not is_unseen group by all
        union all
        select release, family, is_unseen, count(distinct (patient_id, index_date)) from cells group by all
    )
    select release, feature, if(is_unseen, null, 1), null, is_unseen, n from holders
"""
ABSENT_CODES = """
    insert into drift_tally
    select data_release, feature, 0, null, false, rows - coalesce(n, 0) as others
    from drift_sizes
    cross join (select feature from drift_features where kind in ('code', 'family'))
    left join (from drift_tally where value = 1) using (data_release, feature)
    where others > 0
"""
FEATURES = """
    create or replace temp table drift_features as
    with codes as (
        select code, regexp_extract(code, '^[^:]*:') || '*' as family from drift_vocabulary where code = feature
    )
    select unnest($numbers::varchar[]) as feature, 'number' as kind, null::varchar as family
    union all select unnest($categories::varchar[]), 'category', null
    union all select code, 'code', family from codes
    union all select distinct family, 'family', null from codes
"""
SCORES = """
    create or replace temp table drift_features as select '(score)' as feature, 'score' as kind, null as family;

    create or replace temp table drift_tally as
    select
        release as data_release, '(score)' as feature, round(probability, 5) as value, null::varchar as level,
        false as is_unseen, count(*) as n
    from ({rows}) group by all;

    create or replace temp table drift_sizes as select data_release, sum(n) as rows from drift_tally group by all;
"""


def tally_features(connection: duckdb.DuckDBPyConnection, task: Task, layout: Layout, labs: bool, rows: str) -> None:
    """`rows` is a relation with the key, `label` and `data_release`."""
    check_columns(connection, task, layout)
    vocabulary = pd.DataFrame(list(layout.codes.items()), columns=["code", "feature"], dtype="str")
    connection.register("drift_vocabulary", vocabulary)
    connection.execute(SAMPLE.format(rows=rows))
    connection.execute(FEATURES, {"numbers": layout.numbers, "categories": layout.categories})
    for query, names, kind in ((NUMBERS, layout.numbers, "double"), (CATEGORIES, layout.categories, "varchar")):
        if names:
            casts = ", ".join(f"try_cast(mart.{identifier(name)} as {kind}) as {identifier(name)}" for name in names)
            join = f"drift_keys as keys inner join {task.patients} as mart on {SAME_KEY}"
            columns = f"select keys.release as drift_release, {casts} from {join}"
            connection.execute(query.format(columns=columns))
    connection.execute(CODES.format(codes=task.codes), {"source": task.source, "task": task.name, "labs": labs})
    connection.execute(ABSENT_CODES)
    connection.unregister("drift_vocabulary")


def tally_scores(connection: duckdb.DuckDBPyConnection, rows: str) -> None:
    """`rows` is a query of `release` and `probability`."""
    connection.execute(SCORES.format(rows=rows))


def run_sql(connection: duckdb.DuckDBPyConnection, *names: str) -> None:
    for name in names:
        connection.execute(files(__package__).joinpath(f"{name}.sql").read_text(encoding="utf-8"))
