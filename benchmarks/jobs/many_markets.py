"""A day of corn prices in a workspace of six markets and five cluster studies."""

import itertools
from collections.abc import Iterator

import yaml

from benchmarks import corn
from benchmarks.harness import Case
from tests.helpers.commands import REFERENCE_DATA, ROOT, run_command

COMMODITIES = ["corn", "wheat", "cotton", "sugar", "lean_hogs", "soybean_meal"]
INPUT_PATHS = [
    *(f"other_futures/{name}.xlsx" for name in ["wheat", "hogs", "soymeal"]),
    *(f"other_futures/{name}_futures.parquet" for name in ["ct", "sb"]),
    "minerals",
]
SECTORS = ["auto", "computer", "electrical"]


def iter_cases() -> Iterator[Case]:
    if not REFERENCE_DATA.is_dir():
        return
    home = corn.copy_workspace(corn.get_ingested_home())
    run_command("carryout", "ingest", *(REFERENCE_DATA / path for path in INPUT_PATHS), home=home)
    for sector in SECTORS:
        directory = REFERENCE_DATA / "india" / sector
        run_command("carryout", "ingest", directory, "--group", sector, home=home)
    reference_studies = yaml.safe_load((ROOT / "tests/reference/studies.yml").read_bytes())
    studies = dict(itertools.islice(reference_studies["studies"].items(), 5))
    studies |= {name: {"kind": "spreads", "commodity": name} for name in COMMODITIES}
    (home / "studies.yml").write_text(yaml.safe_dump({"studies": studies}))
    yield Case("first build, six markets and five cluster studies", lambda: corn.run_build(home))
    yield corn.make_new_day_case(home)
