from importlib.util import find_spec

import numpy as np
import pytest
from scipy import sparse, stats
from scipy.special import expit, logit
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.neighbors import KNeighborsClassifier
from xgboost import XGBClassifier

from recipe_support import waves
from riskmart.estimators import averages
from riskmart.estimators.bayes import StudentLogistic
from riskmart.estimators.boosting import StoppedBoosting
from riskmart.estimators.bootstrap import BalancedBootstrap, balanced_counts
from riskmart.estimators.classifier import auc
from riskmart.estimators.downsampling import Downsampled
from riskmart.estimators.layers import Layers
from riskmart.estimators.logistic_path import LogisticPath
from riskmart.estimators.path_solver import Design, walk_path
from riskmart.estimators.split import SplitByFlag


def simulated(rows, columns, intercept=0.0, seed=0):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, columns))
    risks = expit(intercept + X[:, 0] - X[:, 1])
    return X, (random.random(rows) < risks).astype(int), risks


# From glmnet 5.0, at lambda = 0.05.
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize(
    ("l1_ratio", "expected"),
    [
        (1, [-0.11061, 0.62886, -0.40979, 0, 0]),
        (0.01, [-0.11760, 0.75063, -0.61294, 0.19851, 0.07182]),
        (0, [-0.11773, 0.75147, -0.61471, 0.20073, 0.07399]),
    ],
)
def test_the_path_has_glmnets_coefficients(l1_ratio, expected, form):
    X, weights = waves()[:, :4], np.ones(40)
    labels = (X[:, 0] - X[:, 1] + 1.5 * np.sin(np.arange(1, 41) ** 2) > 0).astype(int)
    design = Design(form(X), weights, standardize=True)
    *_, (bias, scaled) = walk_path(design, labels, weights, np.array([0.1, 0.05]), l1_ratio, 1e-7)
    slopes = scaled / X.std(axis=0)
    np.testing.assert_allclose([bias - X.mean(axis=0) @ slopes, *slopes], expected, atol=1e-4)


@pytest.mark.parametrize("l1_ratio", [0, 1])
def test_a_weight_counts_as_copies_of_a_row(l1_ratio):
    X, y, _ = simulated(200, 5)
    copies, model = np.arange(100) % 3, LogisticPath(l1_ratio, tol=1e-7)
    validation = {"X_val": X[100:], "y_val": y[100:]}
    weighted = model.fit(X[:100], y[:100], copies, **validation).coef_
    repeated = model.fit(X[:100].repeat(copies, axis=0), y[:100].repeat(copies), **validation).coef_
    np.testing.assert_allclose(weighted, repeated, atol=1e-4)


def test_the_chosen_lasso_is_near_the_truth_and_can_be_bounded():
    X, y, risks = simulated(1500, 40)
    assert np.abs(LogisticPath(random_state=0).fit(X + 100, y).predict_proba(X + 100)[:, 1] - risks).mean() < 0.05
    assert np.flatnonzero(LogisticPath(max_features=2).fit(X, y).coef_).tolist() == [0, 1]
    assert LogisticPath(min_features=1, random_state=0).fit(X[:, 2:], y).coef_.any()


@pytest.mark.parametrize("replicates", range(2, 61))
def test_every_row_is_used_and_left_out_equally_often(replicates):
    counts = balanced_counts(50, replicates, seed=0)
    assert set(counts.sum(axis=0)) == {replicates}
    [left_out] = set((counts == 0).sum(axis=0))
    assert abs(left_out - replicates / np.e) <= 0.5


def test_sixty_replicates_follow_the_poisson_distribution():
    assert np.bincount(balanced_counts(1, 60, seed=0).ravel()).tolist() == [22, 22, 11, 4, 1]


def test_out_of_bag_predictions_have_not_seen_their_rows():
    X, y, _ = simulated(600, 5)
    bagged = BalancedBootstrap(KNeighborsClassifier(1), replicates=2, random_state=0).fit(X[:, 2:], y)
    # With two replicates a row is in one, which knows its label, and out of the other.
    np.testing.assert_allclose(bagged.predict_proba(X[:, 2:])[:, 1], (y + bagged.out_of_bag_) / 2)
    assert roc_auc_score(y, bagged.out_of_bag_) == pytest.approx(0.5, abs=0.06)


def test_a_downsampled_fit_is_corrected_to_the_real_prevalence():
    X, y, risks = simulated(20_000, 2, intercept=-3)
    assert Downsampled(DummyClassifier()).fit(X, y).predict_proba(X[:1])[0, 1] == pytest.approx(y.mean())
    fitted = Downsampled(LogisticRegression(), random_state=0).fit(X, y)
    assert np.abs(fitted.predict_proba(X)[:, 1] - risks).mean() < 0.01


def test_each_side_of_the_strongest_flag_gets_its_own_model():
    flag, weak = np.repeat([0, 3.0], 50), np.arange(100) % 2
    labels = np.repeat([1, 0, 1, 0], [10, 40, 45, 5])
    fitted = SplitByFlag(DummyClassifier()).fit(np.column_stack([weak, labels + np.arange(100) / 1e3, flag]), labels)
    np.testing.assert_allclose(fitted.predict_proba([[0, 0, 0], [0, 0, 3]])[:, 1], [0.2, 0.9])


def test_boosting_starts_from_half_the_linear_log_odds():
    X, y, _ = simulated(300, 2)
    idle = XGBClassifier(n_estimators=2, learning_rate=0, n_jobs=1)
    fitted = StoppedBoosting(idle, start=LogisticRegression()).fit(X, y)
    expected = LogisticRegression().fit(X, y).decision_function(X) / 2
    np.testing.assert_allclose(logit(fitted.predict_proba(X)[:, 1]), expected, atol=1e-4)


def test_boosting_keeps_the_rounds_that_do_best_on_the_validation_rows():
    X, y, _ = simulated(600, 4)
    trees = XGBClassifier(n_estimators=25, n_jobs=1)
    fitted = StoppedBoosting(trees).fit(X[:300], y[:300], X_val=X[300:], y_val=y[300:])
    trees.fit(X[:300], y[:300])
    losses = [log_loss(y[300:], trees.predict_proba(X[300:], iteration_range=(0, n + 1))) for n in range(25)]
    assert fitted.rounds_ == np.argmin(losses) + 1 < 25
    assert log_loss(y[300:], fitted.predict_proba(X[300:])) == pytest.approx(min(losses), abs=1e-5)


@pytest.mark.skipif(not find_spec("numpyro"), reason="needs the bayes extra")
def test_the_samples_match_the_posterior_worked_out_on_a_grid():
    # One column is rare and one dense, since the sampler multiplies them in different ways.
    X, y, _ = simulated(60, 2)
    X[:, 1] = np.isin(np.arange(60), np.flatnonzero(y)[:5])
    grid = np.stack(np.meshgrid(*[np.linspace(-2.5, 3.5, 41)] * 3), axis=-1).reshape(-1, 3)
    margins = grid[:, :1] + grid[:, 1:] @ stats.zscore(X).T
    log_density = -np.logaddexp(0, (1 - 2 * y) * margins).sum(axis=1) + stats.t.logpdf(grid[:, 1:], 3, scale=0.2).sum(
        axis=1
    )
    density = np.exp(log_density - log_density.max())
    mean = np.average(grid, axis=0, weights=density)
    spread = np.sqrt(np.average((grid - mean) ** 2, axis=0, weights=density))
    fitted = StudentLogistic(scale=0.2, warmup=200, draws=3000, random_state=0).fit(X, y)
    draws = fitted.coefficients_ * X.std(axis=0)
    np.testing.assert_allclose(draws.mean(axis=0), mean[1:], atol=0.05)
    np.testing.assert_allclose(draws.std(axis=0), spread[1:], rtol=0.15)


LABELS = np.array([0, 0, 1, 1])
# Their AUCs are 1, 0.5 and 0.75.
MEMBERS = np.array([[0.1, 0.2, 0.8, 0.9], [0.6, 0.6, 0.6, 0.6], [0.1, 0.7, 0.4, 0.8]]).T


@pytest.mark.parametrize(
    ("blend", "weights"),
    [
        (averages.Mean([9, 1, 0]), [0.9, 0.1, 0]),
        (averages.AucWeighted(), np.array([16, 4, 9]) / 29),
        (averages.TopByLift(2, depth=0.25), [0.5, 0, 0.5]),
        (averages.Champion(), [1, 0, 0]),
    ],
)
def test_weights_of_the_means(blend, weights):
    np.testing.assert_allclose(blend.fit(MEMBERS, LABELS).predict_proba(MEMBERS)[:, 1], MEMBERS @ weights)


def test_a_layer_can_blend_an_earlier_one():
    layers = Layers([("votes", [1, 2], averages.Mean(votes=True)), ("final", [0, 3], averages.Mean())])
    np.testing.assert_allclose(layers.fit(MEMBERS, LABELS).predict_proba(MEMBERS)[:, 1], [0.3, 0.6, 0.65, 0.95])


def test_the_blend_finds_the_mix_with_the_highest_auc():
    random = np.random.default_rng(0)
    members = random.random((3000, 3))
    labels = members @ [0.75, 0.25, 0] + random.normal(0, 0.05, 3000) > 0.5
    fitted = averages.AucMaximising(4, random_state=0).fit(members, labels)
    np.testing.assert_allclose(fitted.weights_, [0.75, 0.25, 0], atol=0.03)
    assert fitted.score_ == pytest.approx(roc_auc_score(labels, members @ [0.75, 0.25, 0]), abs=0.005)
    assert auc(labels, members[:, 0].round(1)) == pytest.approx(roc_auc_score(labels, members[:, 0].round(1)))
