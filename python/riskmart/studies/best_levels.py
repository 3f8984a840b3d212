"""healthcareai's best levels: the vignette's example, and the same choice as a step of a recipe."""

from dataclasses import replace

import pandas as pd
from sklearn.base import clone

from riskmart.errors import InputError
from riskmart.estimators.ensemble import FINAL
from riskmart.levels.frames import get_best_levels
from riskmart.settings import data_folder
from riskmart.studies.figures import Table, auc, compared
from riskmart.studies.session import Session


def run(session: Session) -> dict[str, Table]:
    facts, recipe = session.facts, session.recipe
    session.announce("The vignette's example, and its score in a recipe", 0)
    comparison = [_example(session)]
    with_patients = {task for (task,) in session.rows("select task from marts.tasks where labelled > 0")}
    task = next((task for task in facts["tasks"] if task in with_patients), facts["tasks"][0])
    cohort = session.cohort(task)
    folds, models = cohort.folds(recipe.folds), {name: clone(model) for name, model in recipe.models.items()}
    for model in models.values():
        model[0].set_params(**facts["documented"])
    documented = replace(recipe, models=models, settings=recipe.settings | {"levels": facts["documented"]})
    trials = {"the vignette's score": session.run("the vignette's score", cohort, documented, folds)}
    session.announce("The recipe's own score", 0.33)
    trials["our score"] = session.run("our score", cohort, recipe, folds)
    session.announce("Our default", 0.66)
    default = auc(cohort.labels, session.run_default("our default", cohort).fitted.out_of_fold[FINAL])
    comparison += [
        compared(f"{task}: AUC by {score}", None, auc(cohort.labels, trial.fitted.out_of_fold[FINAL]), default)
        for score, trial in trials.items()
    ]
    return {"comparison": comparison}


def _example(session: Session) -> dict[str, object]:
    example = session.facts["example"]
    paths = [data_folder() / example["folder"] / name for name in example["tables"]]
    figure, published = "The example's four best levels", " ".join(example["published"])
    if missing := [path for path in paths if not path.is_file()]:
        return compared(figure, published, None, verdict=f"not run: there is no {missing[0]}")
    try:
        patients, drugs = (pd.read_csv(path) for path in paths)
    except ValueError as error:
        raise InputError(f"A table in {paths[0].parent} cannot be read: {error}") from error
    documented, ours = (
        " ".join(get_best_levels(patients, drugs, **example["arguments"], method=method))
        for method in ("documented", "evidence")
    )
    return compared(figure, published, documented, ours, "the same" if documented == published else "different")
