from typing import Any

import polars as pl

from carryout.drivers.cross_validation import MIN_DRIVER_YEARS
from carryout.outlook.model import MIN_FEATURE_COVERAGE
from carryout.outlook.walk_forward import MIN_OUTLOOK_YEARS, MIN_TRAINING_YEARS


def model(dbt: Any, session: Any) -> Any:
    requirements = {
        "min_training_years": MIN_TRAINING_YEARS,
        "min_outlook_years": MIN_OUTLOOK_YEARS,
        "min_driver_years": MIN_DRIVER_YEARS,
        "min_feature_coverage": MIN_FEATURE_COVERAGE,
    }
    return session.from_arrow(pl.DataFrame([requirements]).to_arrow())
