import numpy as np
import pytest
import skops.io
from scipy import sparse
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import riskmart
from riskmart.errors import RecipeError, RunError
from riskmart.estimators.matrix import FeatureMatrix
from riskmart.store.model_file import read_model, write_model
from riskmart.training.loop import NO_FOLD, fit_recipe
from riskmart.training.recipe import load_recipe
from riskmart.training.recipe_checks import check_values

LOGISTIC = "sklearn.linear_model.LogisticRegression"
OURS = "riskmart.estimators"
ROWS = 120


@pytest.fixture
def recipe_of(tmp_path):
    def load(text):
        (tmp_path / "mine.yml").write_text(text)
        return load_recipe(str(tmp_path / "mine.yml"), seed=7)

    return load


def one_model(*steps):
    return f"models: {{m: [{', '.join(steps)}]}}"


def fit(recipe, folds=None, **protocol):
    random = np.random.default_rng(0)
    numbers = random.random((ROWS, 4)).astype(np.float32)
    labels = (numbers[:, 0] > 0.5).astype(int)
    numbers[::9, 1] = np.nan
    codes = sparse.csr_array((random.random((ROWS, 2)) < 0.4).astype(np.float32))
    matrix = FeatureMatrix(numbers, codes, tuple("abcd"), ("e", "f"))
    folds = np.arange(ROWS) % 2 if folds is None else folds
    return fit_recipe(recipe, matrix, labels, np.ones(ROWS), folds, **protocol), matrix


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs the key models"),
        ("models: [", "line 1"),
        ("modles: {}", "unknown key, modles. Did you mean models"),
        (f"folds: 1\n{one_model(LOGISTIC)}", "folds must be a whole number of 2 or more, not 1"),
        (f"models:\n  m: [{LOGISTIC}]\n  m: [{LOGISTIC}]", "line 3 repeats the key m"),
        (f"models: {{m: {LOGISTIC}}}", "in model m, its steps must be a list"),
        (one_model(), "no steps"),
        (one_model("sklearn.svm.LinearSVM"), "Did you mean LinearSV"),
        (one_model("LogisticRegression"), "Give a class's full name"),
        (one_model("collections.Counter"), "RISKMART_TRUSTED_PACKAGES"),
        (one_model("sklearn.base.clone"), "not a scikit-learn estimator"),
        (one_model("sklearn.linear_model.Ridge"), "must be a classifier"),
        (one_model(LOGISTIC, LOGISTIC), "can only be the last step"),
        (one_model("sklearn.model_selection.GridSearchCV"), "missing 2 required"),
        (one_model(f"{{{LOGISTIC}: {{max_itr: 5}}}}"), "no parameter max_itr. Did you mean max_iter"),
        (one_model(f"{{{LOGISTIC}: 5}}"), "name: value"),
        (one_model(f"{{{LOGISTIC}: {{C: -1}}}}"), "'C' parameter .* Got -1"),
        (one_model(f"{{{LOGISTIC}: {{l1_ratio: 1}}}}"), "lbfgs"),
        (one_model("{xgboost.XGBClassifier: {max_depht: 3}}"), "Did you mean max_depth"),
        (one_model("{xgboost.XGBClassifier: {subsample: 2}}"), "subsample"),
        (one_model("{xgboost.XGBClassifier: {n_estimators: many}}"), "n_estimators should be"),
        (
            one_model(f"{{{OURS}.pruning.CorrelationPruning: {{cutoff: 8}}}}", LOGISTIC),
            "cutoff should be less .* not 8",
        ),
        (
            one_model(f"{{{OURS}.inputs.TreeInputs: {{min_patients: few}}}}", LOGISTIC),
            "min_patients should be a valid int",
        ),
        (one_model(f"{{{OURS}.bootstrap.BalancedBootstrap: {{estimator: {LOGISTIC}, replicates: 61}}}}"), "replicates"),
        (one_model(f"{{{OURS}.downsampling.Downsampled: {{estimator: {{{LOGISTIC}: {{C: no}}}}}}}}"), "'C' parameter"),
        (
            one_model(
                f"{{sklearn.model_selection.GridSearchCV: {{estimator: {LOGISTIC}, param_grid: {{C: [1, 0]}}}}}}"
            ),
            "'C' parameter .* Got 0",
        ),
        (one_model("{sklearn.preprocessing.FunctionTransformer: {func: numpy.load}}", LOGISTIC), "cannot be stored"),
        (f"{one_model(LOGISTIC)}\nensemble: sklearn.preprocessing.StandardScaler", "not a classifier"),
        (f"{one_model(LOGISTIC)}\nensemble: {{{OURS}.averages.Mean: {{weights: [1, 2]}}}}", "2 weights for 1 members"),
        (f"{one_model(LOGISTIC)}\nensemble: {{of: [n], blend: {OURS}.averages.Mean}}", "no model .* named 'n'"),
    ],
)
def test_a_wrong_recipe_is_refused_as_it_is_read(recipe_of, text, message):
    with pytest.raises(RecipeError, match=rf"mine\.yml cannot be used: .*{message}"):
        recipe_of(text)


def test_the_default_recipe_passes_the_checks_that_it_skips():
    recipe = load_recipe("default", seed=0)
    check_values(recipe.models, recipe.ensemble)
    assert [len(model) for model in recipe.models.values()] == [2, 2]


def test_the_ehr_recipe_has_the_papers_25_data_sets_and_11_ensembles():
    recipe = load_recipe("ehr_feature_selection", seed=0)
    assert len(recipe.models) == 4 * 25 + 2 * 9
    assert [len(columns) for _, columns, _ in recipe.ensemble.stages[:8]] == [25, 15, 12, 9, 9, 9, 6, 6]
    assert len(recipe.ensemble.stages[:-1]) == 11


@pytest.mark.parametrize(
    "steps",
    [
        [f"{{{LOGISTIC}: {{C: 1e2}}}}"],
        ["sklearn.svm.SVC"],
        [f"{{{OURS}.downsampling.Downsampled: {{estimator: {{xgboost.XGBClassifier: {{n_estimators: 5}}}}}}}}"],
        ["sklearn.naive_bayes.GaussianNB"],
        ["sklearn.neighbors.KNeighborsClassifier"],
        ["sklearn.discriminant_analysis.LinearDiscriminantAnalysis"],
        ["sklearn.linear_model.SGDClassifier"],
        ["{sklearn.ensemble.HistGradientBoostingClassifier: {max_iter: 5}}"],
        ["{sklearn.ensemble.GradientBoostingClassifier: {n_estimators: 5}}"],
        ["{sklearn.ensemble.AdaBoostClassifier: {n_estimators: 5}}"],
        ["{sklearn.neural_network.MLPClassifier: {hidden_layer_sizes: [4], tol: 0.1}}"],
        [f"{{sklearn.ensemble.StackingClassifier: {{estimators: [[a, {LOGISTIC}]], cv: 2}}}}"],
        [f"{{sklearn.ensemble.VotingClassifier: {{estimators: [[a, {LOGISTIC}]], voting: soft}}}}"],
        [
            f"{{sklearn.model_selection.RandomizedSearchCV: {{estimator: {LOGISTIC}, "
            "param_distributions: {C: [1]}, n_iter: 1}}"
        ],
        ["{sklearn.impute.SimpleImputer: {add_indicator: true}}", "sklearn.preprocessing.SplineTransformer", LOGISTIC],
        ["{sklearn.preprocessing.MinMaxScaler: {feature_range: [0, 2]}}", "sklearn.decomposition.PCA", LOGISTIC],
        ["{sklearn.feature_selection.SelectKBest: {score_func: sklearn.feature_selection.chi2, k: 2}}", LOGISTIC],
        ["{sklearn.preprocessing.FunctionTransformer: {func: numpy.log1p}}", LOGISTIC],
        ["{riskmart.levels.transformer.BestLevels: {n_levels: 1}}", LOGISTIC],
    ],
    ids=lambda steps: steps[0].strip("{").partition(":")[0].rpartition(".")[2],
)
def test_any_estimator_fits_and_is_stored_as_data(recipe_of, tmp_path, steps):
    fitted, matrix = fit(recipe_of(one_model(*steps)))
    write_model(tmp_path, fitted.ensemble)
    np.testing.assert_array_equal(read_model(tmp_path).probabilities(matrix), fitted.ensemble.probabilities(matrix))


@pytest.mark.parametrize("function", [print, np.load, riskmart.build, skops.io.load])
def test_a_model_file_that_names_other_code_is_not_opened(tmp_path, function):
    write_model(tmp_path, FunctionTransformer(function))
    with pytest.raises(RunError, match=f"it holds .*{function.__name__}"):
        read_model(tmp_path)


def test_an_estimator_of_another_package_needs_trust_to_run_and_to_reload(recipe_of, tmp_path, monkeypatch):
    (tmp_path / "own_models.py").write_text("from sklearn.naive_bayes import GaussianNB\nclass Own(GaussianNB): pass")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("RISKMART_TRUSTED_PACKAGES", "own_models")
    write_model(tmp_path, fit(recipe_of(one_model("own_models.Own")))[0].ensemble)
    assert type(read_model(tmp_path).members["m"][-1]).__name__ == "Own"
    monkeypatch.delenv("RISKMART_TRUSTED_PACKAGES")
    with pytest.raises(RunError, match=r"own_models\.Own"):
        read_model(tmp_path)


def test_a_fault_that_only_the_data_shows_names_its_model(recipe_of):
    with pytest.raises(RecipeError, match=r"model m cannot be fitted .*n_components=50"):
        fit(recipe_of(one_model("{sklearn.decomposition.PCA: {n_components: 50}}", LOGISTIC)))


def test_a_shared_step_is_fitted_once_a_fold_and_changes_no_result(recipe_of, monkeypatch):
    sizes, original = [], StandardScaler.fit
    monkeypatch.setattr(StandardScaler, "fit", lambda self, X, y: (sizes.append(len(X)), original(self, X, y))[1])
    scale, learners = (
        "sklearn.preprocessing.StandardScaler",
        f"{{each: {{a: [{LOGISTIC}], b: [{{{LOGISTIC}: {{C: 0.1}}}}]}}}}",
    )
    together = fit(recipe_of(one_model(scale, learners)))[0].out_of_fold
    assert sorted(sizes) == [60, 60, 120]
    alone = fit(recipe_of(one_model(scale, f"{{{LOGISTIC}: {{C: 0.1}}}}")))[0].out_of_fold
    np.testing.assert_array_equal(together["m.b"], alone["m"])


def test_a_single_split_can_ship_its_own_members(recipe_of):
    folds = np.where(np.arange(ROWS) < 40, 0, NO_FOLD)
    fitted, matrix = fit(recipe_of(one_model(LOGISTIC)), folds, refit=False)
    assert np.isnan(fitted.out_of_fold["final"]).tolist() == [False] * 40 + [True] * 80
    np.testing.assert_allclose(fitted.ensemble.by_model(matrix)["m"][:40], fitted.out_of_fold["m"][:40], rtol=1e-5)


def test_a_users_recipe_trains_and_scores(warehouse, tmp_path):
    (tmp_path / "mine.yml").write_text(
        "folds: 2\n" + one_model("{sklearn.ensemble.ExtraTreesClassifier: {n_estimators: 5}}")
    )
    run = riskmart.train("nhanes_cvd", recipe=str(tmp_path / "mine.yml"), holdout="cycle_start = 2017")
    riskmart.score("nhanes_cvd")
    [(rows, gap)] = warehouse.rows("""
        select count(*), max(abs(scores.probability - predictions.probability))
        from ml.scores join ml.predictions using (run_id, patient_id) where split = 'holdout' and model = 'final'
    """)
    assert (run["recipe"], rows > 100, gap) == ("mine", True, pytest.approx(0, abs=1e-9))
