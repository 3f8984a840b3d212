"""Bayesian logistic regression, sampled with numpyro."""

from typing import Any, ClassVar, Self

import numpy as np
from scipy import sparse
from scipy.special import expit

from riskmart.estimators.classifier import BinaryClassifier
from riskmart.estimators.parameters import Count, Positive, Seed
from riskmart.estimators.path_solver import Design, walk_path

INTERCEPT_SCALE = 10.0
# Beyond this, the sampler is told each coefficient's spread but not their correlations.
MOST_CORRELATED_COLUMNS = 3000
DENSE_FROM = 0.1


class StudentLogistic(BinaryClassifier):
    """Each standardised column's coefficient has a Student-t prior, with `df` and `scale`.

    NUTS takes `draws` models from the posterior after `warmup` steps, and their probabilities are averaged.
    """

    # The module that it needs, and the extra of riskmart that installs it.
    needs: ClassVar[dict[str, str]] = {"numpyro": "bayes"}

    def __init__(
        self,
        df: Positive = 3.0,
        scale: Positive = 0.02,
        warmup: Count = 100,
        draws: Count = 100,
        max_tree_depth: Count = 5,
        random_state: Seed = None,
    ) -> None:
        self.df = df
        self.scale = scale
        self.warmup = warmup
        self.draws = draws
        self.max_tree_depth = max_tree_depth
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        X, labels = self._training_data(X, y)
        weights = np.ones(len(labels))
        design = Design(X, weights, standardize=True)
        # A ridge fit says where the posterior is and what shape it has, which a short warm-up cannot find out.
        precision = 1 / (2 * self.scale) ** 2
        [(bias, start)] = walk_path(design, labels, weights, np.array([precision / len(labels)]), 0, 1e-4)
        covariance = _covariance(design, expit(bias + design.times(start)), precision)
        samples = self._sample(design, labels, np.concatenate([[bias], start]), covariance)
        self.coefficients_ = samples[:, 1:] / design.scales
        self.intercepts_ = samples[:, 0] - self.coefficients_ @ design.means
        return self

    def _sample(self, design: Design, labels: np.ndarray, start: np.ndarray, covariance: np.ndarray) -> np.ndarray:
        import jax
        from numpyro.infer import MCMC, NUTS

        table = sparse.csc_array(design.table)
        is_dense = np.diff(table.indptr) >= DENSE_FROM * len(labels)
        dense, rare = table[:, is_dense].toarray(), table[:, ~is_dense].tocsr().tocoo()
        common_columns, rare_columns = np.flatnonzero(is_dense), np.flatnonzero(~is_dense)[rare.col]

        def potential(point: Any) -> Any:
            w = point[1:] / design.scales
            products = jax.ops.segment_sum(rare.data * w[rare_columns], rare.row, len(labels), indices_are_sorted=True)
            margins = point[0] + w[common_columns] @ dense.T + products - w @ design.offsets
            prior = jax.scipy.stats.t.logpdf(point[1:], self.df, scale=self.scale).sum()
            return jax.nn.softplus((1 - 2 * labels) * margins).sum() - prior + (point[0] / INTERCEPT_SCALE) ** 2 / 2

        kernel = NUTS(
            potential_fn=potential,
            inverse_mass_matrix=jax.numpy.asarray(covariance),
            dense_mass=covariance.ndim == 2,
            adapt_mass_matrix=False,
            step_size=0.1,
            max_tree_depth=self.max_tree_depth,
        )
        chain = MCMC(kernel, num_warmup=self.warmup, num_samples=self.draws, progress_bar=False)
        key = jax.random.PRNGKey(np.random.default_rng(self.random_state).integers(2**31))
        chain.run(key, init_params=jax.numpy.asarray(start))
        self.divergences_ = int(chain.get_extra_fields()["diverging"].sum())
        return np.asarray(chain.get_samples(), np.float64)

    def _positive(self, X: Any) -> np.ndarray:
        return expit(self.intercepts_ + X @ self.coefficients_.T).mean(axis=1)


def _covariance(design: Design, fitted: np.ndarray, precision: float) -> np.ndarray:
    """The inverse of the ridge fit's curvature, intercept first."""
    curvature, columns = fitted * (1 - fitted), len(design.scales)
    prior = np.concatenate([[INTERCEPT_SCALE**-2], np.full(columns, precision)])
    if columns > MOST_CORRELATED_COLUMNS:
        return 1 / (curvature.sum() + prior)
    table = sparse.hstack([np.ones((len(fitted), 1)), sparse.csr_array(design.table)], "csr")
    to_standard = np.diag(np.concatenate([[1], 1 / design.scales]))
    to_standard[0, 1:] = -design.offsets / design.scales
    products = (table.T @ sparse.diags_array(curvature) @ table).toarray()
    return np.linalg.inv(to_standard.T @ products @ to_standard + np.diag(prior))
