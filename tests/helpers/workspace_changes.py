"""Random changes to a copy of the demo workspace, made through the command line."""

import itertools
import random
from datetime import timedelta

import polars as pl
import yaml

from tests.helpers.commands import invoke_command, query_published

SETTLES_QUERY = """
    select 'ZC' || month_code || contract_year as contract, date, settle, last_trade_date
    from futures_prices inner join contracts using (commodity, month_code, contract_year)
    where commodity = 'corn' order by all"""


class WorkspaceChanger:
    """Each `add_*`, `remove_*` and `change_*` method changes the inputs, and does not build."""

    def __init__(self, home, seed):
        self.home, self.rng = home, random.Random(seed)
        self.file_numbers = itertools.count()
        self.settles = query_published(home, SETTLES_QUERY)
        self.last_settles = self.settles.filter(date=self.settles["date"].max())
        self.wasde = pl.read_csv(home / "sample/wasde.csv", infer_schema=False)

    def add_oats_study(self):
        """Add a second commodity, whose structure has a corn leg."""
        rows = self.settles.filter(pl.col("contract").str.contains("[NZ]202[56]"))
        self._ingest_rows(rows.select(pl.col("contract").str.replace("ZC", "ZO"), "date", "settle"))
        study = {"kind": "spreads", "commodity": "oats", "structures": {"oc": "ZOZ - ZCZ"}}
        self._edit_settings(lambda settings: settings["studies"].update(oats=study))

    def add_days(self, day_count=None):
        days = []
        for _ in range(day_count or self.rng.randint(1, 3)):
            moves = [self.rng.randint(-8, 8) / 4 for _ in range(len(self.last_settles))]
            self.last_settles = self.last_settles.with_columns(
                pl.col("date").dt.add_business_days(1), pl.col("settle") + pl.Series(moves)
            ).filter(pl.col("date") <= pl.col("last_trade_date"))
            days.append(self.last_settles)
        self._ingest_rows(pl.concat(days).drop("last_trade_date"))

    def add_days_past_expiry(self):
        last_row = self.last_settles.sort("last_trade_date").row(0, named=True)
        self.add_days((last_row["last_trade_date"] - last_row["date"]).days * 5 // 7 + 2)

    def add_correction(self):
        contract, date, settle = self._choose_settle()
        self._ingest_rows(
            pl.DataFrame({"contract": [contract], "date": [date], "settle": [settle + 2]})
        )

    def add_override(self):
        contract, date, settle = self._choose_settle()
        override = {"series": contract, "date": date, "value": settle - 3}
        self._edit_settings(
            lambda settings: settings.setdefault("price_overrides", []).append(override)
        )

    def add_report(self):
        """Add a report of the next month, which can be newer than the last settle."""
        rows = self.wasde.filter(ReleaseDate=self.wasde["ReleaseDate"].max())
        release_date = pl.col("ReleaseDate").str.to_date().dt.offset_by("1mo")
        factor = self.rng.uniform(0.9, 1.1)
        self.wasde = rows.with_columns(
            WasdeNumber=pl.col("WasdeNumber").cast(int) + 1,
            ReportDate=release_date.dt.strftime("%B %Y"),
            ReleaseDate=release_date.cast(str),
            Value=pl.when(Attribute="Ending Stocks")
            .then((pl.col("Value").cast(float) * factor).round(2).cast(str))
            .otherwise("Value"),
        )
        self._ingest_rows(self.wasde)

    def remove_contract(self):
        """Remove a contract that no fit has as a leg."""
        path = self.rng.choice(sorted((self.home / "sample/corn").glob("ZC[HKU]2[0-5].csv")))
        invoke_command(self.home, "remove", path.name)
        path.unlink()

    def change_interest_margin(self):
        margin = {"margin_pct": self.rng.randint(2, 40) / 10}
        self._edit_settings(lambda settings: settings.update(interest=margin))

    def _choose_settle(self):
        """Choose a settle of December corn from the last year, which refits few models."""
        first_date = self.settles["date"].max() - timedelta(300)
        rows = self.settles.filter(pl.col("date") > first_date, contract="ZCZ2025")
        return rows.row(self.rng.randrange(len(rows)))[:3]

    def _ingest_rows(self, rows):
        rows.write_csv(path := self.home / "sample" / f"update {next(self.file_numbers)}.csv")
        invoke_command(self.home, "ingest", path)

    def _edit_settings(self, edit):
        path = self.home / "studies.yml"
        edit(settings := yaml.safe_load(path.read_bytes()))
        path.write_text(yaml.safe_dump(settings, sort_keys=False))
