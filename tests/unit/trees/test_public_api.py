import subprocess
import sys

import numpy as np
import pytest

import carryout
from tests.helpers.commands import ROOT
from tests.helpers.documents import find_code_blocks

SLOW_IMPORTS = {"numba", "numpy", "polars", "shap", "sklearn"}


@pytest.fixture(scope="module")
def example_variables():
    """The variables that the examples of docs/python.md define, except those using a workspace."""
    examples = find_code_blocks(ROOT / "docs/python.md", "python")
    variables = {}
    exec("\n".join(code for code in examples if "carryout_app" not in code), variables)
    return variables


def find_slow_imports(statement):
    code = f"import sys; {statement}; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    return SLOW_IMPORTS & set(modules)


def test_documented_fingerprint_finds_planted_effects(example_variables):
    effects = example_variables["effects"].sort("value", descending=True)
    assert effects.drop("value").head(2).rows() == [
        ("linear", "stocks", None),
        ("pairwise", "stocks", "days"),
    ]


@pytest.mark.parametrize("model_name", ["forest", "booster"])
def test_documented_explanation_sums_to_prediction(example_variables, model_name):
    explanation = example_variables[f"{model_name}_explanation"]
    totals = explanation.values.sum(axis=1) + explanation.base_values
    expected = example_variables[model_name].predict(example_variables["X"])
    np.testing.assert_allclose(totals, expected)


def test_package_import_loads_no_numerical_library():
    assert find_slow_imports("import carryout") == set()


def test_shap_values_import_loads_neither_shap_nor_sklearn():
    assert find_slow_imports("from carryout import shap_values") == {"numba", "numpy", "polars"}


def test_package_exports_released_names():
    assert [getattr(carryout, name).__name__ for name in carryout.__all__] == [
        "Forest",
        "expected_value",
        "explain",
        "fingerprint",
        "partial_dependence",
        "permutation_importance",
        "shap_values",
    ]
