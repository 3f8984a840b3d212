"""The Python API, which the command line mirrors. Like it, calls read RISKMART_DATA and RISKMART_HOME.

Each call imports what it needs, so that looking around does not wait for scikit-learn.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from riskmart.settings import Home
from riskmart.unattended.rule import Rule

if TYPE_CHECKING:
    import pandas as pd

TASKS_QUERY = """
    select task, labelled, positive, unlabelled, is_synthetic, is_for_scoring, kind, population, definition
    from marts.tasks inner join marts.sources using (source)
    order by task
"""

RUNS_QUERY = """
    select
        run_id, task, recipe, date_trunc('second', created_at) as created_at, is_champion, is_synthetic, uses_labs,
        study, is_leaky,
        max(value) filter (split = 'cv') as cv_auc, max(value) filter (split = 'holdout') as holdout_auc
    from ml.runs
    left join (from ml.metrics where model = 'final' and subgroup = 'all' and metric = 'auc') using (run_id)
    group by run_id, task, recipe, runs.created_at, is_champion, is_synthetic, uses_labs, study, is_leaky
    order by runs.created_at
"""


def download(
    source: str = "nhanes",
    *,
    cycles: str | Sequence[str] | None = None,
    output: str | Path | None = None,
    base_url: str | None = None,
    retries: int = 3,
    timeout: float = 60,
) -> dict[str, Any]:
    """Fetch the raw files that are missing or damaged, into `output`, else RISKMART_DATA, else data/."""
    from riskmart.sources.download import download_source

    return download_source(source, cycles, output, base_url, retries, timeout)


def init(folder: str | Path) -> dict[str, Any]:
    """Copy the dbt project, to add tasks and sources to. Commands run in that folder use the copy."""
    from riskmart.warehouse.project import copy_project

    return copy_project(Path(folder))


def build(*, replace: bool = False, target: str = "duckdb") -> dict[str, Any]:
    """Build, test and publish the marts. `replace` lets a build empty a source or put the sample over it.

    The target `spark` builds on local Spark, and leaves the marts as Parquet.
    """
    from riskmart.warehouse.build import build_target

    return build_target(Home.from_environment(), target, replace)


def train(
    task: str,
    *,
    recipe: str = "default",
    labs: bool = False,
    where: str | None = None,
    holdout: str | None = None,
    folds: str = "grouped",
    seed: int = 0,
    marts: str | Path | None = None,
) -> dict[str, Any]:
    """Cross-validate, fit and store a run. `where` and `holdout` are SQL conditions on the patient mart.

    `marts` is the folder of the marts that Spark wrote, to read in place of the warehouse's.
    """
    from riskmart.training import train as training

    request = training.Request(task, recipe, labs, where, holdout, folds, seed, _path(marts))
    return training.train(Home.from_environment(), request)


def score(
    task: str, *, reasons: int = 0, output: str | Path | None = None, include_known: bool = False
) -> dict[str, Any]:
    """Score the task's patients with its champion, into ml.scores, each with up to `reasons` rows of ml.reasons.

    `output` is a CSV or Parquet file for the ranked outreach list, which has known cases only if asked.
    """
    from riskmart.training import score as scoring
    from riskmart.training.outreach import Outreach

    outreach = None if output is None else Outreach(Path(output), include_known)
    return scoring.score(Home.from_environment(), task, reasons, outreach)


def report(task: str, *, run: str | None = None, output: str | Path | None = None) -> dict[str, Any]:
    """Write one self-contained HTML report on the task's champion, or on `run`."""
    from riskmart.reports.report import write_report

    return write_report(Home.from_environment(), task, run, _path(output))


def export(
    task: str, format: str, *, run: str | None = None, output: str | Path | None = None, marts: str | Path | None = None
) -> dict[str, Any]:
    """Write the task's champion, or `run`, in a form that works without riskmart: sql or calculator."""
    from riskmart.exports import export as exporting

    return exporting.export(Home.from_environment(), task, format, run, _path(output), _path(marts))


def reproduce(study: str, *, recipe: str | None = None, seed: int = 0) -> dict[str, Any]:
    """Run a publication's protocol, beside its published figures and our default. `recipe` changes its settings."""
    from riskmart.studies import reproduce as reproducing

    return reproducing.reproduce(Home.from_environment(), study, recipe, seed)


def promote(run_id: str) -> dict[str, Any]:
    """Make a stored run its task's champion."""
    from riskmart.training.promote import promote_run

    return promote_run(Home.from_environment(), run_id)


def delete(*run_ids: str) -> dict[str, Any]:
    """Delete stored runs for good. A champion, or the run behind the current scores, is refused."""
    from riskmart.training.delete import delete_runs

    return delete_runs(Home.from_environment(), list(run_ids))


def refresh(
    *,
    min_cases: int = Rule.min_cases,
    log_loss_margin: float = Rule.log_loss_margin,
    calibration_margin: float = Rule.calibration_margin,
    rebuild: bool = False,
) -> dict[str, Any]:
    """Build, retrain what changed, compare, promote and score. Failures are in the summary: check its `exit_code`."""
    from riskmart.unattended import job

    return job.refresh(Home.from_environment(), Rule(min_cases, log_loss_margin, calibration_margin), rebuild)


def query(sql: str) -> "pd.DataFrame":
    """Run read-only SQL on the warehouse."""
    from riskmart.warehouse.query import run_query

    with run_query(Home.from_environment(), sql) as result:
        return result.df()


def tasks() -> "pd.DataFrame":
    """One row a task, with the size of its cohort."""
    return query(TASKS_QUERY)


def runs() -> "pd.DataFrame":
    """One row a stored run, oldest first."""
    return query(RUNS_QUERY)


def sample(output: str | Path, *, patients: int = 1500, seed: int = 0) -> dict[str, Any]:
    """Write synthetic raw files, with `patients` patients in each source."""
    from riskmart.synthetic.write import write_sample

    return write_sample(Path(output), patients, seed)


def _path(path: str | Path | None) -> Path | None:
    return None if path is None else Path(path)
