import duckdb
import pytest

from riskmart.errors import TaskError
from riskmart.training.cohort import read_cohort
from riskmart.training.tasks import Task


@pytest.fixture
def marts():
    """Release P holds release J's people under other ids."""
    return duckdb.connect().execute("""
        create schema marts;
        create table marts.s_patients as
            select cycle || age as patient_id, null::date as index_date, cycle, age
            from unnest(['H', 'J', 'P']) a(cycle), unnest([30, 70]) b(age);
        create table marts.labels as
            select 't' as task, patient_id, index_date, 1 as label, null::double as training_weight,
                null::varchar as fold_group, cycle as data_release, if(cycle = 'J', 'P', null) as contained_in_release
            from marts.s_patients;
        create table marts.subgroups as select 's' as source, 'old' as subgroup, 'age > 60' as condition;
    """)


@pytest.mark.parametrize(
    ("where", "holdout", "trained", "held_out"),
    [
        (None, None, "H30 H70 P30 P70", ""),
        ("cycle != 'P' -- a comment", None, "H30 H70 J30 J70", ""),
        (None, "cycle = 'J'", "H30 H70", "J30 J70"),
        (None, "cycle = 'P'", "H30 H70", "P30 P70"),
        (None, "cycle > 'H'", "H30 H70", "P30 P70"),
        (None, "age > 60", "H30 P30", "H70 P70"),
        ("cycle != 'P'", "age > 60", "H30", "H70 P70"),
        ("age < 60", "cycle = 'J' and age > 60", "H30 J30", "J70"),
        (None, "nullif(cycle, 'P') = 'H'", "P30 P70", "H30 H70"),
    ],
)
def test_nobody_counts_twice_or_on_both_sides(marts, where, holdout, trained, held_out):
    cohort = read_cohort(marts, Task("t", "s", True, False), where, holdout)
    assert cohort.patient_id[~cohort.is_holdout].tolist() == trained.split()
    assert cohort.patient_id[cohort.is_holdout].tolist() == held_out.split()


@pytest.mark.parametrize(
    ("where", "holdout", "cause"),
    [
        ("agee > 1", None, "--where .*agee"),
        ("true); drop table marts.labels; select (1", None, "is not a condition"),
        (None, "age > 200", "matches no labelled row"),
    ],
)
def test_a_bad_condition_is_named(marts, where, holdout, cause):
    with pytest.raises(TaskError, match=cause):
        read_cohort(marts, Task("t", "s", True, False), where, holdout)
