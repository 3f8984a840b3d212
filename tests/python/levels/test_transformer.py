from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import riskmart
from riskmart.estimators.inputs import LinearInputs
from riskmart.estimators.matrix import FeatureMatrix
from riskmart.levels.transformer import BestLevels
from riskmart.store.model_file import read_model, write_model

LABELS = np.array([1, 1, 1, 0, 0, 0])
CODES = np.array([[0, 3, 0, 1], [1, 2, 0, 0], [0, 1, 0, 1], [1, 0, 4, 1], [0, 0, 5, 0], [0, 0, 0, 0]], np.float32)
NAMES = ("drug:noise", "drug:insulin", "drug:statin", "sex=F")
MATRIX = FeatureMatrix(np.arange(6, dtype=np.float32)[:, None], sparse.csr_array(CODES), ("age",), NAMES)


@parametrize_with_checks([BestLevels(n_levels=2)])
def test_scikit_learn_checks(estimator, check):
    check(estimator)


def test_only_matching_codes_compete():
    step = BestLevels(2, pattern="drug:").fit(MATRIX, LABELS)
    kept = step.transform(MATRIX)
    assert step.levels_ == ["drug:statin", "drug:insulin"]
    assert (kept.number_names, kept.code_names) == (("age",), NAMES[1:])
    assert step.origins_.tolist() == [0, 2, 3, 4]
    np.testing.assert_array_equal(kept.codes.toarray(), CODES[:, 1:])


def test_a_stored_step_fills_one_new_patient_the_same_way(tmp_path):
    write_model(tmp_path, BestLevels(2, fill="flag", missing_fill=None).fit(MATRIX, LABELS))
    patient = read_model(tmp_path).transform(MATRIX[[4]])
    assert patient.names == ("age", "drug:insulin", "drug:statin")
    np.testing.assert_array_equal(patient.numbers, [[4, np.nan, 1]])
    np.testing.assert_array_equal(MATRIX.codes.toarray(), CODES)


def test_plain_arrays_come_back_as_they_came():
    np.testing.assert_array_equal(BestLevels(2).fit_transform(np.where(CODES, CODES, np.nan), LABELS), CODES[:, 1:3])
    np.testing.assert_array_equal(BestLevels(2).fit_transform(sparse.csr_array(CODES), LABELS).toarray(), CODES[:, 1:3])
    frame = BestLevels(2).set_output(transform="pandas").fit_transform(pd.DataFrame(CODES, columns=NAMES), LABELS)
    assert tuple(frame.columns) == NAMES[1:3]


def test_a_matrix_without_codes_passes_through():
    matrix = FeatureMatrix.from_array(CODES)
    np.testing.assert_array_equal(BestLevels().fit_transform(matrix, LABELS).numbers, CODES)


@pytest.mark.parametrize("options", [{"fill": "sum"}, {"pattern": "("}, {"pattern": "icd"}, {"missing_fill": "x"}])
def test_bad_settings_are_named(options):
    with pytest.raises(riskmart.RiskmartError, match=r"fill|pattern|No code starts"):
        BestLevels(**options).fit(MATRIX, LABELS)


def test_other_columns_are_refused():
    with pytest.raises(riskmart.RiskmartError, match="other columns"):
        BestLevels().fit(MATRIX, LABELS).transform(replace(MATRIX, code_names=NAMES[::-1]))


def model(**options):
    return make_pipeline(BestLevels(**options), LinearInputs(min_patients=1), LogisticRegression())


def test_noise_scores_no_better_than_chance_unless_test_rows_help_choose():
    random = np.random.default_rng(0)
    matrix = FeatureMatrix.from_array(sparse.csr_array(random.random((300, 3000)) < 0.1, dtype=np.float32))
    labels = random.integers(2, size=300)
    leaked = BestLevels(60).fit_transform(matrix, labels)
    assert cross_val_score(model(n_levels=60), matrix, labels, cv=3, scoring="roc_auc").mean() < 0.6
    assert cross_val_score(model(n_levels=60), leaked, labels, cv=3, scoring="roc_auc").mean() > 0.8


def test_a_search_tunes_cohesion_weight():
    random = np.random.default_rng(0)
    labels = np.arange(300) % 2
    # Weight 0 looks at size alone, and so takes the common noise.
    codes = np.column_stack([labels, 1 - labels, random.random((300, 10)) < 0.8])
    matrix = FeatureMatrix.from_array(sparse.csr_array(codes, dtype=np.float32))
    search = GridSearchCV(model(n_levels=2), {"bestlevels__cohesion_weight": [0, 2]}, cv=2).fit(matrix, labels)
    assert search.best_params_ == {"bestlevels__cohesion_weight": 2}
