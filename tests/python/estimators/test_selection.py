import numpy as np
import pytest
from scipy import sparse
from sklearn.tree import DecisionTreeClassifier

from recipe_support import waves
from riskmart.estimators.cfs import CorrelationFeatureSelection, cut_points
from riskmart.estimators.dense import DenseInputs, SparseInputs
from riskmart.estimators.matrix import FeatureMatrix
from riskmart.estimators.pruning import CorrelationPruning
from riskmart.estimators.ranking import TopFeatures
from riskmart.estimators.transforms import AddedComponents, LargeComponents, Presence, ShiftedLog

NAN = np.nan


def gappy():
    numbers = np.array([[1, 0, NAN], [2, 1, NAN], [6, 1, NAN], [NAN, NAN, 4]], np.float32)
    codes = sparse.csr_array(np.array([[0, 1, 0], [0, 0, 1], [0, 0, 1], [1, 0, 0]], np.float32))
    return FeatureMatrix(numbers, codes, ("dose", "flag", "rare"), ("sex=", "sex=f", "sex=m"))


@pytest.mark.parametrize(
    ("unknown", "last_row"),
    [("mean", [3, 2 / 3, 1, 0, 0]), ("zero", [0, 0, 1, 0, 0]), ("keep", [NAN, NAN, 1, 0, 0])],
)
def test_gaps_are_filled_and_a_mostly_missing_number_is_dropped(unknown, last_row):
    table = DenseInputs(unknown, max_missing=0.5, min_patients=1).fit_transform(gappy())
    np.testing.assert_allclose(table[3], last_row, rtol=1e-6)


def test_flags_and_categories_take_their_mode_and_measurements_their_mean():
    assert DenseInputs("mean_or_mode", 0.5, 1).fit_transform(gappy())[3, 1:].tolist() == [1, 0, 1]
    measured = np.array([*range(12), 0, 12, NAN])[:, None]
    assert DenseInputs("mean_or_mode").fit_transform(measured)[-1, 0] == pytest.approx(78 / 14)


def test_sparse_inputs_are_logged_and_scaled_but_not_centred():
    counts = sparse.csr_array(np.expm1([[0.0], [0], [1], [3]]))
    # The logs have a variance of 10/4 - 1.
    np.testing.assert_allclose(
        SparseInputs(1).fit_transform(counts).toarray().T, [[0, 0, 1, 3]] / np.sqrt(1.5), rtol=1e-6
    )


def test_binary_and_log_transforms():
    values = np.array([[-0.8], [0], [0.8]])
    assert Presence().fit_transform(values).ravel().tolist() == [1, 0, 1]
    np.testing.assert_allclose(ShiftedLog().fit_transform(values).ravel(), np.log([0.04, 0.2, 1]), atol=1e-12)


def test_components_with_an_eigenvalue_over_one_are_kept():
    a, b, c = np.array([[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1.0]])
    # A correlation of 0.6 gives eigenvalues of 1.6 and 0.4, and two copies give 2 and 0.
    fitted = LargeComponents().fit(table := np.column_stack([a, 60 * a + 80 * b, c, c]))
    np.testing.assert_allclose(fitted.eigenvalues_, [2, 1.6, 0.4, 0], atol=1e-9)
    np.testing.assert_allclose(fitted.transform(table).var(axis=0), [2, 1.6])


def test_singular_vectors_are_added_and_frozen():
    table = np.outer([1.0, 3], [3, 4])
    added = AddedComponents(1).fit(sparse.csr_array(table))
    # The scores are 5 and 15, with a standard deviation of 5.
    np.testing.assert_allclose(abs(added.transform(sparse.csr_array([[5.0, 0]])).toarray()), [[5, 0, 0.6]])


# From caret 7.0.1: findCorrelation(cor(x), cutoff, exact = exact) - 1.
@pytest.mark.parametrize(
    ("exact", "cutoff", "dropped"),
    [
        (True, 0.8, [1, 4]),
        (True, 0.5, [1, 4, 5, 6, 7, 8]),
        (None, 0.25, [1, 3, 4, 5, 6, 8, 9, 11]),
        (False, 0.5, [1, 4, 5, 6, 7, 8, 9]),
        (False, 0.25, [1, 4, 5, 6, 7, 8, 9, 11]),
    ],
)
def test_pruning_drops_the_columns_that_caret_does(exact, cutoff, dropped):
    assert np.flatnonzero(~CorrelationPruning(cutoff, exact).fit(waves()).get_support()).tolist() == dropped


@pytest.mark.parametrize("seed", range(6))
def test_no_pair_that_pruning_keeps_is_over_the_cutoff(seed):
    random = np.random.default_rng(seed)
    table = random.normal(size=(50, 4)) @ random.normal(size=(4, 30)) + random.normal(size=(50, 30))
    kept = CorrelationPruning(0.5, exact=bool(seed % 2)).fit_transform(table)
    assert np.abs(np.triu(np.corrcoef(kept.T), 1)).max() <= 0.5


def test_a_range_is_cut_only_where_the_label_changes():
    values = np.arange(90.0)
    assert cut_points(values, np.repeat([0, 1, 0], 30)) == [29, 59]
    assert cut_points(values, np.arange(90) % 2) == []


def test_cfs_takes_both_causes_and_neither_a_copy_nor_noise():
    a, b, noise = np.tile([[0, 0, 1, 1] * 2, [0, 1] * 4, [0] * 4 + [1] * 4], 25)
    fitted = CorrelationFeatureSelection().fit(np.column_stack([noise, a, a, b]), a & b)
    assert fitted.get_support().tolist() == [False, True, False, True]
    # The label has 0.8113 bits, of which each cause explains 0.3113, and the causes are independent.
    assert fitted.merit_ == pytest.approx(2 * (2 * 0.3113 / 1.8113) / np.sqrt(2), abs=1e-4)


def test_a_category_is_ranked_as_one_variable_and_the_rule_finds_the_fewest():
    random = np.random.default_rng(0)
    numbers, level = random.normal(size=(600, 5)).astype(np.float32), random.integers(3, size=600)
    codes = sparse.csr_array(np.eye(3, dtype=np.float32)[level])
    matrix = FeatureMatrix(numbers, codes, tuple("abcde"), ("k=0", "k=1", "k=2"))
    labels = (numbers[:, 3] > 0) & (level > 0)
    fitted = TopFeatures(DecisionTreeClassifier(random_state=0), count=5, max_auc_loss=0.02).fit(matrix, labels)
    assert (fitted.count_, set(fitted.ranking_[:2])) == (2, {"d", "k"})
    np.testing.assert_array_equal(fitted.transform(matrix), np.column_stack([numbers[:, 3], codes.toarray()]))
