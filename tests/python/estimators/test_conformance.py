"""scikit-learn's own checks, on each estimator that the papers' recipes add."""

from importlib.util import find_spec

import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator
from xgboost import XGBClassifier

from riskmart.estimators import averages, dense, transforms
from riskmart.estimators.bayes import StudentLogistic
from riskmart.estimators.boosting import StoppedBoosting
from riskmart.estimators.bootstrap import BalancedBootstrap
from riskmart.estimators.cfs import CorrelationFeatureSelection
from riskmart.estimators.downsampling import Downsampled
from riskmart.estimators.layers import Layers
from riskmart.estimators.logistic_path import LogisticPath
from riskmart.estimators.pruning import CorrelationPruning
from riskmart.estimators.ranking import TopFeatures
from riskmart.estimators.split import SplitByFlag

ESTIMATORS = [
    dense.DenseInputs(),
    dense.SparseInputs(min_patients=1),
    transforms.Presence(),
    transforms.ShiftedLog(),
    transforms.LargeComponents(),
    transforms.AddedComponents(2),
    CorrelationPruning(),
    CorrelationFeatureSelection(),
    TopFeatures(DecisionTreeClassifier(random_state=0), count=2),
    LogisticPath(cv=2, steps=4, smallest=0.05),
    LogisticPath(l1_ratio=0.01, cv=2, steps=3),
    StoppedBoosting(XGBClassifier(n_estimators=5, n_jobs=1)),
    BalancedBootstrap(LogisticRegression(), replicates=3),
    Downsampled(LogisticRegression()),
    SplitByFlag(LogisticRegression()),
    averages.Mean(),
    averages.AucWeighted(),
    averages.AucMaximising(replicates=2),
    averages.TopByLift(),
    averages.Champion(),
    Layers([("final", [0], LogisticRegression())]),
]
# scikit-learn's own cross-validating estimators are excused from these in the same way, unless given the folds.
SPLITS_ROWS = dict.fromkeys(
    ["check_sample_weight_equivalence_on_dense_data", "check_sample_weight_equivalence_on_sparse_data"],
    "copies of a row can fall on both sides of a random split, and a weighted row cannot",
)


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=lambda estimator: type(estimator).__name__)
def test_passes_scikit_learns_checks(estimator):
    excused = SPLITS_ROWS if isinstance(estimator, LogisticPath | StoppedBoosting) else None
    check_estimator(estimator, expected_failed_checks=excused, on_skip=None)


@pytest.mark.skipif(not find_spec("numpyro"), reason="needs the bayes extra")
def test_the_sampler_passes_the_checks_of_the_interface():
    # The other checks fit it a hundred times, and each fit compiles a sampler.
    check_estimator(StudentLogistic(scale=1.0, warmup=10, draws=5), legacy=False, on_skip=None)
