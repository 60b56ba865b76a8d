"""The SQL models and the Python models use the same quantile levels."""

import json

import jinja2

from carryout.outlook.quantiles import QUANTILE_LEVELS
from tests.helpers.commands import ROOT


def test_quantile_levels_macro_equals_python_constant():
    source = (ROOT / "dbt_project/macros/get_quantile_levels.sql").read_text("utf-8")
    sql_list = jinja2.Template(source).module.get_quantile_levels()
    assert json.loads(sql_list) == QUANTILE_LEVELS.tolist()
