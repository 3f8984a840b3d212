"""Devireddy, Dunn and Sherman: 25 data sets, six learners and eleven ensembles, on one three-way split."""

from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from riskmart.estimators.ensemble import FINAL, blended
from riskmart.estimators.matrix import FeatureMatrix
from riskmart.studies.figures import OTHER_COHORT, Table, compared, lift
from riskmart.studies.selection_curves import draw_curves, selection_curves
from riskmart.studies.session import Session

LIFTS = ["lift_at_8.3", "lift_at_prevalence"]
TOP_FEATURES, TOP_MODELS = 15, 25


def run(session: Session) -> dict[str, Table]:
    facts, sizes = session.facts, session.facts["patients"]
    session.announce(f"{len(session.recipe.models)} models, on the training rows and again with the test rows", 0)
    holdout_share = sizes["holdout"] / sum(sizes.values())
    cohort = session.cohort(facts["task"], None, holdout_share, labs=True, leaks=frozenset(facts["leaks"]))
    split = cohort.split(sizes["test"] / (sizes["training"] + sizes["test"]))
    protocol = session.run("the paper's models", cohort, session.recipe, split)
    session.announce("Our default", 0.9)
    default = session.run_default("our default", cohort)
    clean = session.read(replace(cohort.request, task=facts["task_without_leak"], leaks=frozenset()))
    clean_risks = session.run_default("our default without the leak", clean).holdout[FINAL]

    ensemble, matrix = protocol.fitted.ensemble, cohort.data.training_matrix
    on_test = {model: protocol.fitted.out_of_fold[model][split == 0] for model in ensemble.members}
    on_test |= blended(ensemble.blend, np.column_stack(list(on_test.values())))
    scores = {
        "test": _scores(cohort.labels[split == 0], on_test, facts["depth"]).drop(FINAL),
        "holdout": _scores(cohort.holdout_labels, protocol.holdout, facts["depth"]),
    }
    ours = _scores(cohort.holdout_labels, default.holdout, facts["depth"]).loc[FINAL]
    selectors = {
        name: ensemble.members["lasso.pca" if name == "pca" else f"lasso.{name}.raw"][:-1] for name in facts["features"]
    }
    curves = selection_curves(selectors, matrix)
    draw_curves(curves, session.home.studies / session.study / "figure_2.svg", session.is_synthetic)
    test, names = scores["test"], [*ensemble.members, *ensemble.blend.blends_]
    return {
        "comparison": [
            compared(f"{part}: {model} {figure}", value, scores[part].loc[model, figure])
            | ({"default": ours[figure], "verdict": OTHER_COHORT} if part == "holdout" else {})
            for part, models in facts["published"].items()
            for model, figures in models.items()
            for figure, value in figures.items()
        ]
        + [
            compared(
                f"holdout without the leak: {LIFTS[0]}",
                None,
                None,
                lift(clean.holdout_labels, clean_risks, facts["depth"]),
            )
        ],
        "split": [
            {"part": part, "published": sizes[part], "here": count}
            for part, count in zip(
                sizes, [(split != 0).sum(), (split == 0).sum(), len(cohort.holdout_labels)], strict=True
            )
        ],
        "table_1": [
            {"selection": name, "published": count, "features": selectors[name].transform(matrix[:1]).shape[1]}
            for name, count in facts["features"].items()
        ],
        "table_2": _best_features(selectors, matrix),
        **_by_data_set(test),
        "table_5": test.nlargest(TOP_MODELS, LIFTS[0])[[LIFTS[0]]].reset_index().to_dict("records"),
        "table_6": test.nlargest(TOP_MODELS, LIFTS[1])[[LIFTS[1]]].reset_index().to_dict("records"),
        "table_7": [
            {"ensemble": name, "members": " ".join(np.array(names)[columns][ensemble.blend.blends_[name].weights_ > 0])}
            for name, columns, _ in ensemble.blend.stages[:-1]
        ],
        "figure_2": curves.to_dict("records"),
    }


def _scores(labels: np.ndarray, by_model: dict[str, np.ndarray], depth: float) -> pd.DataFrame:
    rows = [
        (model, lift(labels, risks, depth), lift(labels, risks), np.mean((risks > 0.5) == labels))
        for model, risks in by_model.items()
    ]
    return pd.DataFrame(rows, columns=["model", *LIFTS, "accuracy"]).set_index("model")


def _by_data_set(test: pd.DataFrame) -> dict[str, Table]:
    """Tables 3 and 4. A model's name is its learner, selection and transform."""
    parts = test.index.str.extract(r"^(?P<learner>\w+)\.(?P<selection>\w+)\.?(?P<transform>\w*)$")
    models = pd.concat([parts, test.reset_index(drop=True)], axis=1).dropna().replace({"transform": {"": "pca"}})
    table_3: Table = []
    for by in ("transform", "selection"):
        # The paper had lifts only for these two.
        summary = models[models.learner.isin(["lasso", "ridge"])].groupby(by)[LIFTS].agg(["mean", "std"])
        summary.columns = summary.columns.map("_".join)
        table_3 += [{"by": by, "choice": choice, **row} for choice, row in summary.iterrows()]
    accuracies = models.pivot_table("accuracy", ["selection", "transform"], "learner")
    return {"table_3": table_3, "table_4": accuracies.reset_index().to_dict("records")}


def _best_features(selectors: dict[str, Pipeline], matrix: FeatureMatrix) -> Table:
    lasso = selectors["by_lasso"][-1].estimator_
    sizes = np.abs(lasso.coef_[0] * lasso.scales_)
    places = {
        "cfs": selectors["cfs"][-1].chosen_,
        # Given a plain table, the ranking names its columns x0, x1 and so on.
        "by_forest": [int(name[1:]) for name in selectors["by_forest"][-1].ranking_],
        "by_lasso": np.argsort(-sizes)[: np.count_nonzero(sizes)],
    }
    columns = {}
    for name, chosen in places.items():
        names = np.array(matrix.names)[selectors[name][0].origins_]
        columns[name] = pd.Series(selectors[name][1:-1].get_feature_names_out(names)[chosen][:TOP_FEATURES])
    table = pd.DataFrame(columns)
    return [{"rank": rank + 1, **row} for rank, row in enumerate(table.to_dict("records"))]
