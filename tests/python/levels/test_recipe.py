import re

import numpy as np
from scipy import sparse

import riskmart
from riskmart.estimators.matrix import FeatureMatrix
from riskmart.store.model_file import read_model, write_model
from riskmart.training.recipe import load_recipe
from support import PROJECT


def test_the_recipe_trains_explains_and_scores(warehouse):
    run = riskmart.train("pharmacy_diabetes", recipe="best_levels")
    [auc] = [row["value"] for row in run["metrics"] if (row["model"], row["metric"]) == ("final", "auc")]
    assert auc > 0.8
    assert warehouse.rows("select round(sum(importance), 3) from ml.features") == [(1,)]
    scored = riskmart.score("pharmacy_diabetes")["scored"]
    assert warehouse.rows("select count(*) from ml.scores where probability between 0 and 1") == [(scored,)]


def test_the_manual_s_recipe_tunes_cohesion_weight_and_can_be_stored(tmp_path):
    examples = re.findall(r"```yaml\n(.*?)```", (PROJECT / "docs" / "best-levels.md").read_text(), re.DOTALL)
    (tmp_path / "tuned.yml").write_text(examples[-1])
    labels = np.arange(120) % 2
    codes = sparse.csr_array(np.column_stack([labels, 1 - labels]), dtype=np.float32)
    matrix = FeatureMatrix(np.empty((120, 0), np.float32), codes, (), ("drug:insulin", "drug:statin"))
    write_model(tmp_path, load_recipe(str(tmp_path / "tuned.yml"), 0).models["tuned"].fit(matrix, labels))
    model = read_model(tmp_path)
    assert model[-1].best_estimator_["levels"].levels_ == ["drug:statin", "drug:insulin"]
    assert model[-1].best_params_.keys() == {"levels__cohesion_weight"}
    assert model.predict(matrix[[1]]).tolist() == [1]
