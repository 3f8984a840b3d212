"""The riskmart command."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from riskmart import api
from riskmart.cli.output import show, show_rows
from riskmart.errors import EXPECTED, describe
from riskmart.progress import say
from riskmart.settings import Home
from riskmart.unattended.rule import Rule

app = typer.Typer(
    help="Risk models from health records. RISKMART_DATA holds the raw files, RISKMART_HOME all that is written.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
TaskName = Annotated[str, typer.Argument(help="A task; `riskmart tasks` lists them.")]
RunId = Annotated[str | None, typer.Option(help="A run id, in place of the champion.")]
Output = Annotated[Path | None, typer.Option(help="The file to write. By default it is named after the task.")]
Marts = Annotated[Path | None, typer.Option(help="The folder of marts that Spark wrote, in place of the warehouse's.")]
Seed = Annotated[int, typer.Option(min=0, help="The same seed and data give the same result.")]


@app.command()
def download(
    source: Annotated[str, typer.Argument(help="nhanes")],
    # An option takes one value, so this catches the rest of `--cycles A B`.
    more_cycles: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="[CYCLES]")] = None,
    cycles: Annotated[list[str] | None, typer.Option(help="Such as 2013-2014 2017-2020. Default: all.")] = None,
    output: Annotated[Path | None, typer.Option(help="Default: RISKMART_DATA, else data/.")] = None,
    base_url: Annotated[str | None, typer.Option(help="Default: RISKMART_NHANES_URL, else CDC's site.")] = None,
    retries: Annotated[int, typer.Option(help="Further tries of a file.")] = 3,
    timeout: Annotated[float, typer.Option(help="Seconds to wait for a silent server.")] = 60,
    as_json: AsJson = False,
) -> None:
    """Fetch the raw files that are missing or damaged."""
    chosen = [*(cycles or []), *(more_cycles or [])] or None
    show(
        api.download(source, cycles=chosen, output=output, base_url=base_url, retries=retries, timeout=timeout), as_json
    )


@app.command()
def init(folder: Annotated[Path, typer.Argument(help="The folder to write.")], as_json: AsJson = False) -> None:
    """Copy the dbt project, to add tasks and sources to. Commands run in that folder use the copy."""
    show(api.init(folder), as_json)


@app.command()
def build(
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Publish even if real data is emptied or replaced by the sample."),
    ] = False,
    target: Annotated[str, typer.Option(help="duckdb, or spark for local Spark.")] = "duckdb",
    as_json: AsJson = False,
) -> None:
    """Read the raw files, then build, test and publish the marts."""
    show(api.build(replace=replace, target=target), as_json)


@app.command()
def train(
    task: TaskName,
    recipe: Annotated[str, typer.Option(help="A built-in recipe, or a YAML file.")] = "default",
    labs: Annotated[bool, typer.Option("--labs", help="Use laboratory features too.")] = False,
    where: Annotated[str | None, typer.Option(help="SQL on the patient mart: train on these rows only.")] = None,
    holdout: Annotated[str | None, typer.Option(help="SQL on the patient mart: test on these rows.")] = None,
    folds: Annotated[str, typer.Option(help="grouped (by the task's fold group) or random.")] = "grouped",
    seed: Seed = 0,
    marts: Marts = None,
    as_json: AsJson = False,
) -> None:
    """Cross-validate, fit and store a run. A task's first run becomes its champion."""
    show(
        api.train(task, recipe=recipe, labs=labs, where=where, holdout=holdout, folds=folds, seed=seed, marts=marts),
        as_json,
    )


@app.command()
def score(
    task: TaskName,
    reasons: Annotated[int, typer.Option(help="Keep this many of each patient's top features, in ml.reasons.")] = 0,
    output: Annotated[Path | None, typer.Option(help="Write the ranked outreach list: .csv or .parquet.")] = None,
    include_known: Annotated[bool, typer.Option("--include-known", help="List known cases too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Score a task's patients with its champion, into ml.scores."""
    show(api.score(task, reasons=reasons, output=output, include_known=include_known), as_json)


@app.command()
def report(task: TaskName, run: RunId = None, output: Output = None, as_json: AsJson = False) -> None:
    """Write one self-contained HTML report on a task's champion."""
    show(api.report(task, run=run, output=output), as_json)


@app.command()
def export(
    task: TaskName,
    format_name: Annotated[str, typer.Option("--format", help="sql, or calculator for a questionnaire run.")],
    run: RunId = None,
    output: Output = None,
    marts: Marts = None,
    as_json: AsJson = False,
) -> None:
    """Write a task's champion in a form that works without riskmart."""
    show(api.export(task, format_name, run=run, output=output, marts=marts), as_json)


@app.command()
def reproduce(
    study: Annotated[
        str,
        typer.Argument(
            help="best_levels, ehr_feature_selection, nhanes_diabetes_cvd, nhanes_prediabetes or pharmacy_datathon."
        ),
    ],
    recipe: Annotated[str | None, typer.Option(help="A copy of the study's recipe, with other settings.")] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Run a publication's protocol, and show it beside the published figures and our default."""
    show(api.reproduce(study, recipe=recipe, seed=seed), as_json)


@app.command()
def promote(run: Annotated[str, typer.Argument(help="A run id.")], as_json: AsJson = False) -> None:
    """Make a stored run its task's champion."""
    show(api.promote(run), as_json)


@app.command()
def delete(runs: Annotated[list[str], typer.Argument(help="Run ids.")], as_json: AsJson = False) -> None:
    """Delete stored runs for good. A champion, or the run behind the current scores, is refused."""
    show(api.delete(*runs), as_json)


@app.command()
def refresh(
    min_cases: Annotated[int, typer.Option(help="Cases, and non-cases, that a comparison needs.")] = Rule.min_cases,
    log_loss_margin: Annotated[
        float, typer.Option(help="The share by which a challenger's log loss may be worse, at its 95% limit.")
    ] = Rule.log_loss_margin,
    calibration_margin: Annotated[
        float, typer.Option(help="How much worse its calibration intercept and slope may be.")
    ] = Rule.calibration_margin,
    rebuild: Annotated[bool, typer.Option("--rebuild", help="Build even if no input has changed.")] = False,
    as_json: AsJson = False,
) -> None:
    """The scheduled job: build, retrain what changed, compare, promote, score and record drift.

    Exits with 0 when done, 1 if the build failed, 3 if a task failed, and 4 if some rows were refused.
    """
    summary = api.refresh(
        min_cases=min_cases, log_loss_margin=log_loss_margin, calibration_margin=calibration_margin, rebuild=rebuild
    )
    brief = [
        {name: task[name] for name in ("task", "outcome", "champion", "scored")}
        | {"refused": ", ".join(refusal["data_release"] for refusal in task["refused"])}
        | {"reason": task["error"] or task["reason"]}
        for task in summary["tasks"]
    ]
    show(summary if as_json else summary | {"tasks": brief}, as_json)
    raise typer.Exit(summary["exit_code"])


@app.command()
def query(sql: str, as_json: AsJson = False) -> None:
    """Run read-only SQL on the warehouse."""
    from riskmart.warehouse.query import run_query

    # Not through api.query, which would wait for pandas.
    with run_query(Home.from_environment(), sql) as result:
        columns, rows = [column[0] for column in result.description], result.fetchall()
    show_rows(columns, rows, as_json)


@app.command()
def tasks(as_json: AsJson = False) -> None:
    """List the tasks and the sizes of their cohorts."""
    query(api.TASKS_QUERY, as_json)


@app.command()
def runs(as_json: AsJson = False) -> None:
    """List the stored runs."""
    query(api.RUNS_QUERY, as_json)


@app.command()
def sample(
    output: Annotated[Path, typer.Option(help="The folder to write.")],
    patients: Annotated[int, typer.Option(help="Patients in each source.")] = 1500,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Write synthetic data in the raw formats."""
    show(api.sample(output, patients=patients, seed=seed), as_json)


def main() -> None:
    try:
        app()
    except EXPECTED as error:
        say(f"Error: {describe(error)}")
        sys.exit(1)
