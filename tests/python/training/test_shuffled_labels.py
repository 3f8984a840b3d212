"""With labels that mean nothing, any AUC over a half was learned outside its fold."""

from importlib.util import find_spec

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest
from sklearn.metrics import roc_auc_score

from recipe_support import small_copy
from riskmart.estimators.matrix import FeatureMatrix
from riskmart.settings import Home
from riskmart.store.model_file import read_model, write_model
from riskmart.training.folds import assign_folds
from riskmart.training.loop import fit_recipe
from riskmart.training.recipe import BUILT_IN, load_recipe
from riskmart.training.train import Request, read_training_data

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning", "ignore::RuntimeWarning")
ROWS = 1000
# Three standard errors of an AUC on these rows. Two folds share their luck, which doubles the variance.
CHANCE = 3 * np.sqrt(2 / (3 * ROWS))


@pytest.fixture(scope="module")
def shuffled(sample_warehouse):
    data = read_training_data(Home(sample_warehouse.home), Request("nhanes_cvd"))
    labels = np.random.default_rng(0).permutation(ROWS) % 2
    return data.training_matrix[:ROWS], labels, assign_folds(labels, data.training.patient_id[:ROWS], 2, 0)


@pytest.mark.parametrize("name", sorted(path.stem for path in BUILT_IN.glob("*.yml")))
def test_every_recipe_scores_a_half_and_reloads(shuffled, name, tmp_path):
    if name == "pharmacy_datathon" and not find_spec("numpyro"):
        pytest.skip("needs the bayes extra")
    matrix, labels, folds = shuffled
    fitted = fit_recipe(load_recipe(small_copy(name, tmp_path), seed=0), matrix, labels, np.ones(ROWS), folds)
    areas = {model: roc_auc_score(labels, risks) for model, risks in fitted.out_of_fold.items()}
    assert areas["final"] == pytest.approx(0.5, abs=CHANCE)
    # Four standard errors, as there are up to 130 of them.
    assert max(areas.values()) < 0.5 + CHANCE * 4 / 3
    write_model(tmp_path, fitted.ensemble)
    np.testing.assert_allclose(read_model(tmp_path).probabilities(matrix), fitted.ensemble.probabilities(matrix))


def test_selecting_before_the_folds_would_be_caught(shuffled, tmp_path):
    matrix, labels, folds = shuffled
    chosen = FeatureMatrix.from_array(SelectKBest(k=20).fit_transform(np.nan_to_num(matrix.numbers), labels))
    fitted = fit_recipe(load_recipe(small_copy("default", tmp_path), seed=0), chosen, labels, np.ones(ROWS), folds)
    assert roc_auc_score(labels, fitted.out_of_fold["logistic"]) > 0.5 + CHANCE
