"""A questionnaire run as one static page that works out a person's risk in the browser."""

from pathlib import Path
from typing import Any

import pandas as pd

from riskmart.errors import OutputError
from riskmart.estimators.additive import AdditiveLogistic, additive_model
from riskmart.estimators.blend import CalibratedBlend
from riskmart.formula import answers_in, parse_formula
from riskmart.pages import render, years
from riskmart.settings import Home
from riskmart.store.record import Run, list_runs
from riskmart.store.run_folder import open_run
from riskmart.store.run_tables import read_table
from riskmart.training.loop import FINAL
from riskmart.training.marts import open_marts
from riskmart.training.results import WEIGHTED
from riskmart.training.tasks import find_task, rows_for

# For each unit of the marts, its boxes in metric and in US units: a name, and its size in the mart's unit.
BOXES = {
    "kg": {"metric": [("kg", 1)], "us": [("pounds", 0.45359237)]},
    "cm": {"metric": [("cm", 1)], "us": [("inches", 2.54)]},
    "cm tall": {"metric": [("cm", 1)], "us": [("feet", 30.48), ("inches", 2.54)]},
}


def calculator_page(home: Home, run: Run, spark_marts: Path | None) -> str:
    """The words come from the present marts, so that mending one needs no new run. The figures are the run's."""
    with open_marts(home, run.task, spark_marts) as connection:
        task = find_task(connection, run.task)
        calculators = connection.execute("from marts.calculators order by task").df()
        questions = _records(rows_for(connection, task, "questions").sort_values("position", kind="stable"))
    if task.name not in set(calculators.task):
        raise OutputError(
            f"{task.name} has no calculator. Choose from {', '.join(calculators.task)}, or add its words to "
            "seeds/evidence/calculators.csv and questions.csv."
        )
    ensemble, _ = open_run(home, run)
    model = additive_model(ensemble)
    if model is None or not isinstance(ensemble.blend, CalibratedBlend):
        raise OutputError(f"Run {run.run_id} is no questionnaire. {_cure(home, run)}")
    asked = _asked(questions, model)
    figures = _figures(read_table(home, run, "metrics"))
    return render(
        "exports/calculator.html",
        run=run,
        words=_records(calculators[calculators.task == task.name])[0],
        population=read_table(home, run, "task").population.item(),
        years=years(run.training_releases),
        figures=figures,
        gates=[question for question in questions if question["kind"] == "gate"],
        questions=asked,
        model={
            "questions": asked,
            "optional": model.optional_,
            "tables": model.tables_,
            "intercept": model.intercept_,
            "calibration": {"intercept": float(ensemble.blend.intercept_), "slope": ensemble.blend.weights_.item()},
            "threshold": figures["threshold"],
        },
    )


def _records(table: pd.DataFrame) -> list[dict[Any, Any]]:
    return table.astype(object).where(table.notna(), None).to_dict("records")


def _cure(home: Home, run: Run) -> str:
    others = [other.run_id for other in list_runs(home) if (other.task, other.recipe) == (run.task, "questionnaire")]
    if others and others[-1] != run.run_id:
        return f"Add --run {others[-1]}, the task's latest questionnaire."
    return f"Run `riskmart train {run.task} --recipe questionnaire`, and pass its id as --run."


def _asked(questions: list[dict[str, Any]], model: AdditiveLogistic) -> list[dict[str, Any]]:
    """The questions and formulas that the model needs, in the form that the page's script reads."""
    formulas = {row["answer"]: parse_formula(row["formula"]) for row in questions if row["formula"]}
    needed = {name for feature in model.features_ for name in [feature, *answers_in(formulas.get(feature, feature))]}
    asked = [row for row in questions if row["answer"] in needed and row["kind"] != "gate"]
    if unasked := sorted(needed - {row["answer"] for row in asked}):
        raise OutputError(f"seeds/evidence/questions.csv has no question for {', '.join(unasked)}. Add it, and build.")
    return [
        row
        | {
            "formula": formulas.get(row["answer"]),
            "choices": [choice.split("=", 1) for choice in row["choices"].split("|")] if row["choices"] else [],
            "boxes": BOXES.get(row["unit"], {"any": [(row["unit"] or "", 1)]}),
            "skipped_when": row["skipped_when"] and row["skipped_when"].split("=", 1),
            "is_optional": row["answer"] in model.optional_,
        }
        for row in asked
    ]


def _figures(metrics: pd.DataFrame) -> dict[str, float]:
    """From cross-validation, and for the population where the run has weights."""
    overall = metrics[(metrics.model == FINAL) & (metrics.split == "cv") & (metrics.subgroup == "all")]
    values: dict[str, float] = dict(zip(overall.metric, overall.value, strict=True))
    return {
        name: values[WEIGHTED + name if WEIGHTED + name in values else name]
        for name in ("prevalence", "sensitivity", "threshold")
    }
