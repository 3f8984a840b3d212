"""Six models on one split, and a champion among them."""

import numpy as np

from riskmart.estimators.ensemble import FINAL
from riskmart.evaluation.metrics import measure
from riskmart.studies.figures import OTHER_COHORT, Table, compared, ranking
from riskmart.studies.session import Session

DEPTH = 0.05


def run(session: Session) -> dict[str, Table]:
    facts, shares = session.facts, session.facts["shares"]
    people = facts["task"], facts["where"], shares["test"]
    session.announce("The six models", 0)
    cohort = session.cohort(*people, only=frozenset(facts["inputs"]))
    split = cohort.split(shares["validation"] / (1 - shares["test"]))
    protocol = session.run("the six models", cohort, session.recipe, split, refit=False)
    session.announce("Our default", 0.6)
    default = session.run_default("our default", session.cohort(*people))

    members, labels = protocol.fitted.ensemble.members, cohort.holdout_labels
    champion = list(members)[protocol.fitted.ensemble.blend.weights_.argmax()]
    here = {model: _measures(labels, risks) for model, risks in protocol.holdout.items()}
    ours, ranker = _measures(labels, default.holdout[FINAL]), members[champion][0]
    return {
        "comparison": [compared("champion", facts["champion"], champion)]
        + [
            compared(f"champion: {name}", value, here[champion][name], ours[name], OTHER_COHORT)
            for name, value in facts["table_2"][facts["champion"]].items()
        ],
        "table_2": [
            {"model": model} | {f"published_{name}": value for name, value in published.items()} | here[model]
            for model, published in facts["table_2"].items()
        ],
        "variable_ranking": [
            {"rank": place + 1, "feature": feature, "importance": importance, "is_kept": place < ranker.count_}
            for place, (feature, importance) in enumerate(zip(ranker.ranking_, ranker.importances_, strict=True))
        ],
    }


def _measures(labels: np.ndarray, risks: np.ndarray) -> dict[str, float | None]:
    metrics = {name: estimate.value for name, estimate in measure(labels, risks).items()}
    captured = 100 * ranking(1 - labels, -risks).captured(DEPTH).value if "auc" in metrics else None
    return {
        "squared_error": metrics["brier"],
        "ks": metrics.get("ks"),
        "auc": metrics.get("auc"),
        "captured_percent": captured,
    }
