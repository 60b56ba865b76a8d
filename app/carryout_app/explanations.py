"""A study's published SHAP values as a `shap.Explanation`, which shap's plots accept."""

from pathlib import Path

import duckdb
import numpy as np
import shap

from carryout_app.sql_files import run_sql_file
from carryout_workspace.database import open_marts
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace

__all__ = ["load_explanation"]


def load_explanation(
    spread: str, study: str | None = None, home: Path | str | None = None
) -> shap.Explanation:
    """Load one spread's rows of the `shap_values` mart.

    Parameters
    ----------
    spread : str
        The spread's month codes, such as "NZ", or a structure's name, in any letter case.
    study : str, optional
        The study's name in studies.yml. Required if several studies have the spread.
    home : Path or str, optional
        The workspace directory. The default is $CARRYOUT_HOME, else ./data.

    Returns
    -------
    shap.Explanation
        `values` and `data` have shape (n_samples, n_main_features), ordered by contract year and
        date, with NaN in `data` for a missing value. `base_values` has shape (n_samples,).
        `feature_names` has the labels of `study_features`, and `instance_names` has each sample's
        spread, contract year and date, such as "NZ 2012, 2012-06-29".

    Raises
    ------
    UserError
        If nothing is published, or if not exactly one study matches `spread` and `study`.
    """
    with open_marts(Workspace.locate(Path(home) if home else None)) as connection:
        study, spread = _resolve_spread(connection, spread, study)
        samples = run_sql_file(connection, "explanation_samples", study, spread)
    return shap.Explanation(
        np.array(samples["shap_values"].to_list()),
        base_values=samples["base_value"].to_numpy(),
        data=np.array(samples["feature_values"].to_list()),
        feature_names=samples["labels"][0].to_list(),
        instance_names=[
            f"{spread} {contract_year}, {date}"
            for contract_year, date in samples.select("contract_year", "date").iter_rows()
        ],
    )


def _resolve_spread(
    connection: duckdb.DuckDBPyConnection, spread: str, study: str | None
) -> tuple[str, str]:
    """Return the only matching study that has SHAP values for `spread`, and its name for it."""
    available = run_sql_file(connection, "explanation_spreads").rows()
    matches = {
        name: code
        for name, code in available
        if code.upper() == spread.upper() and study in (None, name)
    }
    if len(matches) > 1:
        raise UserError(
            f"spread={spread!r} is ambiguous: the studies {list(matches)} have SHAP values for it. "
            "Pass one of them as study."
        )
    if not matches:
        choices = ", ".join(f"{code} ({name})" for name, code in available) or "none"
        requested = f"spread={spread!r}" + ("" if study is None else f", study={study!r}")
        raise UserError(
            f"No SHAP values are published for {requested}. Spreads that have them: {choices}. "
            "If a study lists the spread, see data_issues for the cause."
        )
    return matches.popitem()
