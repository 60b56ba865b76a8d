"""A location-scale-skew model of a spread's move, refitted each year and calibrated out of sample.

Every move is in units of its typical size, which int_risk_samples derives from recent volatility.
"""

from typing import NamedTuple

import numpy as np

from carryout.typing import FeatureMatrix, FloatArray, IntArray

RISK_LEVELS = np.array([0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95])
RISK_COLUMNS = ["p05", "p10", "p25", "p50", "p75", "p90", "p95"]
# A model's outputs are RISK_LEVELS of the move, then one level each of the path's low and high.
OUTPUT_LEVELS = np.array([*RISK_LEVELS, 0.05, 0.95])
OUTPUT_MOVE_COLUMNS = [0] * len(RISK_LEVELS) + [1, 2]
# By the reflection principle, a path crosses a level twice as often as it ends beyond it.
_END_LEVELS = np.array([*RISK_LEVELS, 0.025, 0.975])
OUTPUT_LOGITS = np.log(_END_LEVELS / (1 - _END_LEVELS))
# The output that is the mirror image of each output.
MIRRORED_OUTPUTS = [6, 5, 4, 3, 2, 1, 0, 8, 7]

# With no history, a move is logistic. The prior has the weight of this many independent moves.
PRIOR_OFFSETS = 0.75 * OUTPUT_LOGITS
PRIOR_MOVE_COUNT = 10
# An interval from n moves must cover (n + this) / n times its nominal fraction of them.
WIDENING_MOVE_COUNT = 2
MIN_MODEL_YEARS = 5
TRAINING_YEARS = 25
HALF_LIFE_YEARS = 12
TRADING_DAYS_PER_YEAR = 252
# The ridge penalties, in independent moves.
SCALE_PENALTY = 30
SHAPE_PENALTY = 100
# The log of a path's range is offset, since it can be 0. The gain undoes that compression.
RANGE_OFFSET = 0.3
LOG_SCALE_GAIN = 1.2
# The bounds of |log scale|, |shift| and |skew|, which limit extrapolation in an extreme market.
SCORE_BOUNDS = np.array([1.5, 0.6, 0.1])
# Keeps the coefficient of a term that is almost constant in the training rows small.
MIN_TERM_DEVIATION = 0.05
# Rounding removes the last bits, which depend on the thread count of BLAS.
PARAMETER_DECIMALS = 5


class RiskSamples(NamedTuple):
    """Completed moves over one horizon, in ascending order of `fit_years`.

    Attributes
    ----------
    terms : ndarray of shape (n_samples, n_terms)
        The regressors on the day of the forecast. The first is the constant 1.
    moves : ndarray of shape (n_samples, 3)
        The move to the last day, to the path's low and to its high.
    shock_scales : ndarray of shape (n_samples,)
        The scale that a recent large daily move adds in quadrature to the regression's.
    day_counts : ndarray of shape (n_samples,)
        The length of the move in trading days.
    origin_years : ndarray of shape (n_samples,)
        The calendar year in which the move started.
    fit_years : ndarray of shape (n_samples,)
        The first year whose model may use the move, which ended in an earlier one.
    """

    terms: FeatureMatrix
    moves: FloatArray
    shock_scales: FloatArray
    day_counts: IntArray
    origin_years: IntArray
    fit_years: IntArray


class RiskModel(NamedTuple):
    """Output j is scale * (offsets[j] + shift + skew * OUTPUT_LOGITS[j] ** 2).

    The scale is hypot(exp(log_scale), shock_scale), so no regression can cancel a shock.

    Attributes
    ----------
    coefficients : ndarray of shape (3, n_terms) or None
        The linear functions log_scale, shift and skew. None, for the volatility baseline, means 0.
    offsets : ndarray of shape (9,)
    """

    coefficients: FeatureMatrix | None
    offsets: FloatArray

    def compute_residuals(
        self, terms: FeatureMatrix, moves: FloatArray, shock_scales: FloatArray
    ) -> FloatArray:
        """Solve for the offsets at which each output equals its move, with shape (n_samples, 9)."""
        if self.coefficients is None:
            return moves[:, OUTPUT_MOVE_COLUMNS] / np.hypot(1, shock_scales[:, None])
        scores = np.einsum("kj,ij->ik", self.coefficients, terms).clip(-SCORE_BOUNDS, SCORE_BOUNDS)
        log_scale, shift, skew = scores.T[..., None]
        scale = np.hypot(np.exp(log_scale), shock_scales[:, None])
        return moves[:, OUTPUT_MOVE_COLUMNS] / scale - shift - skew * OUTPUT_LOGITS**2


def fit_yearly_models(samples: RiskSamples) -> dict[int, RiskModel]:
    """Fit a model for each year, on the moves that ended before it.

    A model's offsets are quantiles of the residuals that the earlier models had on moves which
    they had not seen. Until there are `MIN_MODEL_YEARS`, a model has only offsets.

    Parameters
    ----------
    samples : RiskSamples

    Returns
    -------
    dict of int to RiskModel
        Each model by the first year in which it applies. That of year 0 is the prior.
    """
    models = {0: RiskModel(None, PRIOR_OFFSETS)}
    residuals = np.empty((len(samples.moves), len(OUTPUT_LEVELS)))
    for year in np.unique(samples.fit_years).tolist():
        new_rows = _select_years(samples, year, 1)
        for origin_year in np.unique(samples.origin_years[new_rows]):
            rows = new_rows.start + np.flatnonzero(samples.origin_years[new_rows] == origin_year)
            model = models[max(known for known in models if known <= origin_year)]
            residuals[rows] = model.compute_residuals(
                samples.terms[rows], samples.moves[rows], samples.shock_scales[rows]
            )
        window = _select_years(samples, year, TRAINING_YEARS)
        year_count = len(np.unique(samples.fit_years[window]))
        move_count = _count_independent_moves(samples.day_counts[window], year_count)
        is_baseline = year_count < MIN_MODEL_YEARS
        models[year] = RiskModel(
            None if is_baseline else _fit_coefficients(samples, window, move_count),
            _calibrate_offsets(residuals[window], move_count, is_symmetric=is_baseline),
        )
    return models


def _select_years(samples: RiskSamples, last_year: int, year_count: int) -> slice:
    bounds = [last_year - year_count, last_year]
    return slice(*np.searchsorted(samples.fit_years, bounds, side="right"))


def _count_independent_moves(day_counts: IntArray, year_count: int) -> float:
    """Count the non-overlapping moves in `year_count` years, or in a week per row if fewer."""
    return min(year_count * TRADING_DAYS_PER_YEAR, 5 * len(day_counts)) / day_counts.mean()


def _fit_coefficients(samples: RiskSamples, rows: slice, move_count: float) -> FeatureMatrix:
    """Regress the log of the path's range, then take one Newton step of a quantile regression."""
    from sklearn.linear_model import ridge_regression

    moves, fit_years = samples.moves[rows], samples.fit_years[rows]
    weights = 0.5 ** ((fit_years[-1] - fit_years) / HALF_LIFE_YEARS)
    weights /= weights.sum()
    X = samples.terms[rows, 1:].astype(np.float64)
    means = weights @ X
    X -= means
    root_weights = np.sqrt(weights)[:, None]
    weighted_X = X * root_weights
    variances = np.einsum("ij,ij->j", weighted_X, weighted_X) + MIN_TERM_DEVIATION**2
    weighted_X /= np.sqrt(variances)

    def fit_slopes(targets: FloatArray, penalty: float) -> FloatArray:
        y, alpha = targets * root_weights, penalty / move_count
        slopes = ridge_regression(weighted_X, y, alpha, solver="cholesky", check_input=False)
        return slopes / np.sqrt(variances)

    log_ranges = np.log(moves[:, [2]] - moves[:, [1]] + RANGE_OFFSET)
    scale_slopes = LOG_SCALE_GAIN * fit_slopes(log_ranges, SCALE_PENALTY).ravel()
    log_scales = (X @ scale_slopes).clip(-SCORE_BOUNDS[0], SCORE_BOUNDS[0])
    influences = _compute_quantile_influences(moves[:, 0] / np.exp(log_scales))
    basis = np.column_stack([np.ones(len(RISK_LEVELS)), OUTPUT_LOGITS[: len(RISK_LEVELS)] ** 2])
    shape_slopes = fit_slopes(influences @ np.linalg.pinv(basis).T, SHAPE_PENALTY)
    slopes = np.vstack([scale_slopes, shape_slopes])
    return np.column_stack([-slopes @ means, slopes]).round(PARAMETER_DECIMALS).astype(np.float32)


def _compute_quantile_influences(moves: FloatArray) -> FloatArray:
    """Compute the influence of each move on each of `RISK_LEVELS`, with shape (n_samples, 7).

    It is (level - [move < quantile]) / density, which is bounded however extreme the move is.
    """
    bandwidths = np.minimum(RISK_LEVELS, 1 - RISK_LEVELS) / 2
    levels = [RISK_LEVELS - bandwidths, RISK_LEVELS, RISK_LEVELS + bandwidths]
    lower, quantiles, upper = np.quantile(np.sort(moves), levels)
    return (RISK_LEVELS - (moves[:, None] < quantiles)) * (upper - lower) / (2 * bandwidths)


def _calibrate_offsets(
    residuals: FloatArray, move_count: float, *, is_symmetric: bool
) -> FloatArray:
    """Shrink each output's quantile of `residuals` towards the prior."""
    if is_symmetric:
        residuals = np.vstack([residuals, -residuals[:, MIRRORED_OUTPUTS]])
    sorted_residuals = np.sort(residuals.T)
    total_count = move_count + PRIOR_MOVE_COUNT
    levels = 0.5 + (OUTPUT_LEVELS - 0.5) * (1 + WIDENING_MOVE_COUNT / total_count)
    ranks = levels.clip(0, 1) * (len(residuals) - 1)
    outputs = np.arange(len(OUTPUT_LEVELS))
    quantiles = np.mean(
        [
            sorted_residuals[outputs, rounding(ranks).astype(int)]
            for rounding in (np.floor, np.ceil)
        ],
        axis=0,
    )
    weight = move_count / total_count
    return (weight * quantiles + (1 - weight) * PRIOR_OFFSETS).round(PARAMETER_DECIMALS)
