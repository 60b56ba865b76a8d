"""The time and memory of a build with 10 corn studies. Run with `--threads 2`."""

from collections.abc import Iterator
from functools import partial

import yaml

from benchmarks import corn
from benchmarks.harness import Case
from tests.helpers.commands import REFERENCE_DATA


def iter_cases() -> Iterator[Case]:
    if REFERENCE_DATA.is_dir():
        home = corn.copy_workspace(corn.get_ingested_home())
        (home / "studies.yml").write_text(_make_studies_yaml(10))
        run_build = partial(corn.run_build, home)
        yield Case("first build, 90 spreads", run_build)
        yield corn.make_new_day_case(home)


def _make_studies_yaml(study_count: int) -> str:
    """Return a studies.yml in which `max_days_to_expiry` differs, so that no fit is reused."""
    study = {"kind": "spreads", "commodity": "corn"}
    studies = {
        f"corn{index}": study | {"max_days_to_expiry": 365 - 3 * index}
        for index in range(study_count)
    }
    return yaml.safe_dump({"studies": studies})
