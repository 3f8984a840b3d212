"""Harrison: bagged models tuned out of bag, their blend, and a lasso that can be read."""

import numpy as np

from riskmart.errors import TaskError
from riskmart.estimators.ensemble import FINAL
from riskmart.studies.figures import OTHER_COHORT, Table, auc, compared
from riskmart.studies.session import Cohort, Session, Trial
from riskmart.training.recipe import load_recipe

# Only for the Bayesian model and the blend: the others have their out-of-bag rows.
FOLDS = 2
GROUPS = ("starting", "stopping")


def run(session: Session) -> dict[str, Table]:
    facts = session.facts
    session.announce("The bagged models and the Bayesian one", 0)
    cohort = session.cohort(facts["task"], holdout_share=facts["holdout_share"])
    protocol = session.run("the entry", cohort, session.recipe, cohort.folds(FOLDS), out_of_bag=True)
    session.announce("Our default", 0.85)
    default = session.run_default("our default", cohort)

    labels, subgroups = cohort.holdout_labels, cohort.data.holdout.subgroups
    rows = {"all": np.ones(len(labels), bool)}
    rows |= {group: np.array([facts[group]["subgroup"] in names for names in subgroups]) for group in GROUPS}
    comparison = [
        compared(
            f"AUC, {group}",
            facts["published"].get(group),
            auc(labels[members], protocol.holdout[FINAL][members]),
            auc(labels[members], default.holdout[FINAL][members]),
            OTHER_COHORT,
        )
        for group, members in rows.items()
    ]
    blend = protocol.fitted.ensemble.blend.blends_["blend"]
    comparison += [
        compared("AUC of prior use alone", facts["published"]["flag"], auc(labels, rows["stopping"] * 1.0)),
        compared("Bootstrapped AUC of the blend", None, blend.score_),
    ]
    session.announce("The readable lasso", 0.92)
    terms: Table = []
    for group in GROUPS:
        figure = f"AUC of the lasso, {group}"
        try:
            part = session.cohort(facts["task"], facts[group]["where"], facts["holdout_share"])
        except TaskError as error:
            comparison.append(compared(figure, None, None, verdict=f"not run: {str(error).partition('. ')[0]}"))
            continue
        lasso = session.run(f"lasso, {group}", part, load_recipe("readable_lasso", session.seed), part.folds(FOLDS))
        comparison.append(compared(figure, None, auc(part.holdout_labels, lasso.holdout[FINAL])))
        terms += [{"group": group, **term} for term in _terms(lasso, part)]
    return {"comparison": comparison, "models": _models(protocol, cohort), "lasso_terms": terms}


def _terms(lasso: Trial, cohort: Cohort) -> Table:
    inputs, model = lasso.fitted.ensemble.members["lasso"]
    names, sizes = cohort.data.training_matrix.names, model.coef_[0]
    terms = [names[column] for column in inputs.columns_.origins_]
    terms += [f"{names[column]} is unknown" for column in inputs.flags_]
    largest_first = np.argsort(-np.abs(sizes))[: np.count_nonzero(sizes)]
    return [{"term": terms[place], "log_odds_of_drug_per_sd": sizes[place]} for place in largest_first]


def _models(protocol: Trial, cohort: Cohort) -> Table:
    ensemble = protocol.fitted.ensemble
    names, (_, columns, _) = list(ensemble.members), ensemble.blend.stages[0]
    weights = dict(zip((names[column] for column in columns), ensemble.blend.blends_["blend"].weights_, strict=True))
    return [
        {
            "model": model,
            "out_of_bag_auc": auc(cohort.labels, risks),
            "test_auc": auc(cohort.holdout_labels, protocol.holdout[model]),
            "weight_in_blend": weights.get(model),
        }
        for model, risks in protocol.fitted.out_of_fold.items()
    ]
