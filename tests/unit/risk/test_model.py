"""The risk model on simulated moves whose distribution is known."""

import jinja2
import numpy as np
import pytest
from scipy.stats import norm

from carryout.risk.model import (
    MIN_MODEL_YEARS,
    PRIOR_OFFSETS,
    RISK_COLUMNS,
    RISK_LEVELS,
    RiskModel,
    RiskSamples,
    fit_yearly_models,
)
from tests.helpers.commands import ROOT

FIRST_YEAR = 2000
STEP_COUNT = 20


def simulate_samples(year_count, seed=0, rows_per_year=400):
    """Random walks whose log deviation is 0.3 x term 1, and whose mean is 0.3 x term 2 of it."""
    rng = np.random.default_rng(seed)
    row_count = year_count * rows_per_year
    terms = np.column_stack([np.ones(row_count), rng.normal(size=(row_count, 4))])
    steps = rng.normal(0.3 * terms[:, [2]] / STEP_COUNT, STEP_COUNT**-0.5, (row_count, STEP_COUNT))
    paths = 2 * np.exp(0.3 * terms[:, [1]]) * steps.cumsum(axis=1)
    moves = [paths[:, -1], paths.min(axis=1, initial=0), paths.max(axis=1, initial=0)]
    years = FIRST_YEAR + np.arange(row_count) // rows_per_year
    shock_scales, day_counts = np.zeros(row_count), np.full(row_count, 5)
    return RiskSamples(
        terms.astype(np.float32), np.column_stack(moves), shock_scales, day_counts, years, years + 1
    )


@pytest.fixture(scope="module")
def models():
    return fit_yearly_models(simulate_samples(25))


def test_model_recovers_scale_and_shift_coefficients(models):
    """Ridge shrinks the shift by 1 / (1 + 100 / 1260). It is in units of the deviation, 2."""
    scale, shift, skew = models[FIRST_YEAR + 25].coefficients[:, 1:]
    np.testing.assert_allclose(scale, [0.3, 0, 0, 0], atol=0.03)
    np.testing.assert_allclose(shift, [0, 0.6 / 1.08, 0, 0], atol=0.08)
    np.testing.assert_allclose(skew, 0, atol=0.02)


def test_model_offsets_are_normal_quantiles_for_normal_moves(models):
    offsets = models[FIRST_YEAR + 25].offsets[:7]
    np.testing.assert_allclose(offsets, 2 * norm.ppf(RISK_LEVELS), atol=0.15)


@pytest.mark.parametrize("year_count", [MIN_MODEL_YEARS - 1, 25])
def test_outputs_have_nominal_coverage_on_new_moves(models, year_count):
    new_samples, model = simulate_samples(25, seed=1), models[FIRST_YEAR + year_count]
    residuals = model.compute_residuals(
        new_samples.terms, new_samples.moves, new_samples.shock_scales
    )
    fractions_below = (residuals < model.offsets).mean(axis=0)
    np.testing.assert_allclose(fractions_below, [*RISK_LEVELS, 0.05, 0.95], atol=0.02)


@pytest.mark.parametrize("coefficients", [None, np.zeros((3, 1))], ids=["baseline", "model"])
def test_shock_scale_adds_in_quadrature(coefficients):
    """The regression's scale is 1, and hypot(1, 0.75) is 1.25."""
    model = RiskModel(coefficients, PRIOR_OFFSETS)
    residuals = model.compute_residuals(np.ones((1, 1)), np.full((1, 3), 5), np.array([0.75]))
    np.testing.assert_allclose(residuals, 4)


def test_short_history_gives_symmetric_baseline(models):
    is_baseline = [model.coefficients is None for model in models.values()]
    assert is_baseline == [True] * MIN_MODEL_YEARS + [False] * (26 - MIN_MODEL_YEARS)
    offsets = models[FIRST_YEAR + 2].offsets
    np.testing.assert_allclose(offsets[:7], -offsets[6::-1], atol=1e-5)


def test_model_is_independent_of_later_moves(models):
    samples = simulate_samples(25)
    earlier_samples = RiskSamples(*(array[samples.fit_years <= 2010] for array in samples))
    for year, model in fit_yearly_models(earlier_samples).items():
        np.testing.assert_equal(model, models[year])


@pytest.mark.parametrize("factor", [0, 1e9], ids=["flat", "huge"])
@pytest.mark.parametrize("rows_per_year", [1, 50])
def test_degenerate_moves_give_finite_parameters(factor, rows_per_year):
    samples = simulate_samples(8, rows_per_year=rows_per_year)
    samples = samples._replace(terms=np.ones_like(samples.terms), moves=samples.moves * factor)
    model = fit_yearly_models(samples)[FIRST_YEAR + 8]
    assert np.isfinite(model.coefficients).all()
    assert (np.diff(model.offsets[:7]) > 0).all()


def test_no_samples_give_only_the_prior():
    assert list(fit_yearly_models(simulate_samples(0))) == [0]


def test_risk_levels_macro_equals_python_constant():
    source = (ROOT / "dbt_project/macros/risk.sql").read_text("utf-8")
    results = []
    jinja2.Template(source).make_module({"return": results.append}).get_risk_levels()
    assert results == [dict(zip(RISK_COLUMNS, RISK_LEVELS, strict=True))]
