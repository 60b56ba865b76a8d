"""The skill of the risk model on four markets that had no part in its design."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import yaml

from benchmarks.harness import Case
from benchmarks.risk_skill import OUTCOMES_QUERY, print_skill, query_working_database, run_models
from tests.helpers.commands import REFERENCE_DATA, run_command

COMMODITIES = ["wheat", "cotton", "sugar", "crude_oil"]


def iter_cases() -> Iterator[Case]:
    if REFERENCE_DATA.is_dir():
        with tempfile.TemporaryDirectory() as directory:
            home = Path(directory) / "workspace"
            home.mkdir()
            studies = {name: {"kind": "spreads", "commodity": name} for name in COMMODITIES}
            (home / "studies.yml").write_text(yaml.safe_dump({"studies": studies}))
            run_command("carryout", "ingest", REFERENCE_DATA / "other_futures", home=home)
            yield Case(", ".join(COMMODITIES), partial(run_models, home, "+int_risk_outcomes"))
            print_skill("carryout", query_working_database(home, OUTCOMES_QUERY))
