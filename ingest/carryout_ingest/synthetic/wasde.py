"""Synthetic WASDE reports, in the layout of USDA's consolidated CSV."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from carryout_ingest.synthetic.time_series import END_DATE, get_previous_trading_day
from carryout_workspace.settings.markets import load_built_in_markets

US = "United States"
REST_OF_WORLD = "Rest of the world"
# USDA added these rows in 2019-05, so the sample has missing values where real files do.
LATE_REGIONS, LATE_REGIONS_START = ["Russia", "World Less China"], date(2019, 5, 1)
# The standard deviation of the log revision in each of the 36 reports that list a market year.
REVISION_STDS = np.r_[0.25, [0.13] * 5, [0.08] * 10, [0.02] * 8, [0.002] * 12]
# The US corn table: bushels per acre in END_DATE's year, and their yearly increase.
US_LATEST_YIELD, US_YIELD_TREND = 180.0, 2.0
US_HARVESTED_FRACTION = 0.91
# Fractions of domestic use.
US_FEED_FRACTION, US_ETHANOL_FRACTION = 0.45, 0.43


class Region(NamedTuple):
    """Typical use and trade in million metric tons, and typical stocks/use."""

    domestic: float
    exports: float
    imports: float
    ratio: float


WASDE_TABLES = {
    "corn": ("World Corn Supply and Use", "Corn"),
    "soybeans": ("World Soybean Supply and Use", "Oilseed, Soybean"),
    "wheat": ("World Wheat Supply and Use", "Wheat"),
}
REGIONS = {
    "corn": {
        US: Region(310, 55, 1, 0.12),
        "Argentina": Region(14, 33, 0, 0.06),
        "Brazil": Region(70, 38, 1, 0.07),
        "China": Region(280, 0, 12, 0.65),
        "Russia": Region(10, 5, 0, 0.05),
        "Ukraine": Region(6, 24, 0, 0.06),
        REST_OF_WORLD: Region(440, 20, 161, 0.11),
    },
    "soybeans": {
        US: Region(62, 52, 1, 0.09),
        "Argentina": Region(46, 6, 4, 0.45),
        "Brazil": Region(50, 82, 0, 0.22),
        "China": Region(110, 0, 95, 0.25),
        REST_OF_WORLD: Region(85, 16, 56, 0.1),
    },
    "wheat": {
        US: Region(31, 24, 3, 0.42),
        "Argentina": Region(6, 12, 0, 0.14),
        "China": Region(140, 1, 8, 0.9),
        "Russia": Region(41, 40, 0, 0.13),
        "Ukraine": Region(8, 18, 0, 0.08),
        REST_OF_WORLD: Region(540, 105, 189, 0.16),
    },
}
KEY = ["report_date", "commodity", "market_year"]


def simulate_reports(rng: np.random.Generator, crops: list[str], first_year: int) -> pl.DataFrame:
    """Return a balance sheet per report, commodity, market year and region, from `first_year`."""
    countries = pl.concat(
        _simulate_country(rng, typical, first_year).with_columns(
            commodity=pl.lit(crop), region=pl.lit(name)
        )
        for crop in crops
        for name, typical in REGIONS[crop].items()
    )
    world = _sum_countries(countries, "World")
    less_china = _sum_countries(countries.filter(pl.col("region") != "China"), "World Less China")
    return pl.concat([countries, world, less_china], how="diagonal").filter(
        pl.col("report_date").is_between(date(first_year, 1, 1), END_DATE),
        pl.col("region") != REST_OF_WORLD,
        ~pl.col("region").is_in(LATE_REGIONS) | (pl.col("report_date") >= LATE_REGIONS_START),
    )


def _simulate_country(rng: np.random.Generator, typical: Region, first_year: int) -> pl.DataFrame:
    years = range(first_year - 4, END_DATE.year + 1)
    # A report's oldest year begins with the final ending stocks of the previous year.
    beginning = pl.col("Ending Stocks").shift(1).over("report_date")
    use = pl.col("Domestic Total") + pl.col("Exports")
    balance_sheets = pl.concat(_simulate_market_year(rng, typical, year) for year in years)
    final_stocks = dict(balance_sheets.select("market_year", "Ending Stocks").iter_rows())
    previous_final_stocks = (pl.col("market_year") - 1).replace_strict(final_stocks, default=None)
    supply = pl.col("Beginning Stocks") + pl.col("Imports")
    return balance_sheets.with_columns(
        pl.coalesce(beginning, previous_final_stocks).alias("Beginning Stocks")
    ).with_columns(Production=pl.col("Ending Stocks") + use - supply)


def _simulate_market_year(rng: np.random.Generator, typical: Region, year: int) -> pl.DataFrame:
    def simulate_revisions(level: float, scale: float) -> np.ndarray:
        return level * np.exp(scale * np.cumsum(rng.normal(0, REVISION_STDS)))

    months = [divmod(12 * year + 4 + step, 12) for step in range(len(REVISION_STDS))]
    domestic, exports = (
        simulate_revisions(typical.domestic, 0.05),
        simulate_revisions(typical.exports, 0.25),
    )
    # A high ratio has smaller relative revisions than a low one.
    ratio = simulate_revisions(typical.ratio, min(0.8, 0.1 / typical.ratio))
    return pl.DataFrame(
        {
            "report_date": [
                get_previous_trading_day(date(y, month + 1, 13)) for y, month in months
            ],
            "market_year": year,
            "Domestic Total": domestic.round(2),
            "Exports": exports.round(2),
            "Imports": simulate_revisions(typical.imports, 0.1).round(2),
            "Ending Stocks": (ratio * (domestic + exports)).round(2),
        }
    )


def _sum_countries(countries: pl.DataFrame, name: str) -> pl.DataFrame:
    totals = countries.drop("region").group_by(KEY, maintain_order=True).sum()
    return totals.with_columns(region=pl.lit(name))


def compute_us_ratios(reports: pl.DataFrame, crop: str) -> pl.DataFrame:
    """Return report_date, market_year and the US stocks/use ratio of `crop`."""
    ratio = pl.col("Ending Stocks") / (pl.col("Domestic Total") + pl.col("Exports"))
    return reports.filter(region=US, commodity=crop).select(
        "report_date", "market_year", ratio=ratio
    )


def write_reports(path: Path, reports: pl.DataFrame) -> None:
    cells = reports.unpivot(index=[*KEY, "region"], variable_name="attribute")
    world = cells.with_columns(
        title=pl.col("commodity").replace(
            {crop: title for crop, (title, _) in WASDE_TABLES.items()}
        ),
        unit=pl.lit("Million Metric Tons"),
    )
    table = pl.concat([world, _make_us_corn_table(reports)]).sort(KEY, maintain_order=True)
    _select_usda_columns(table).write_csv(path, quote_style="always", float_precision=2)


def _make_us_corn_table(reports: pl.DataFrame) -> pl.DataFrame:
    """Return the cells of the US table. Yield follows a trend, and area implies production."""
    bushels_per_tonne = load_built_in_markets().commodities["corn"].bushels_per_tonne
    us_corn = reports.filter(region=US, commodity="corn").with_columns(
        (pl.exclude(*KEY, "region") * bushels_per_tonne).round()
    )
    domestic = pl.col("Domestic Total")
    use = domestic + pl.col("Exports")
    supply = use + pl.col("Ending Stocks")
    # Production is the residual again, so that the rounded lines balance.
    production = supply - pl.col("Beginning Stocks") - pl.col("Imports")
    feed = (US_FEED_FRACTION * domestic).round()
    crop_yield = US_LATEST_YIELD + US_YIELD_TREND * (pl.col("market_year") - END_DATE.year)
    lines = {
        "Area Planted": (production / crop_yield / US_HARVESTED_FRACTION).round(1),
        "Area Harvested": (production / crop_yield).round(1),
        "Yield per Harvested Acre": crop_yield,
        "Production": production,
        "Supply, Total": supply,
        "Feed and Residual": feed,
        "Food, Seed & Industrial": domestic - feed,
        "Ethanol & by-products": (US_ETHANOL_FRACTION * domestic).round(),
        "Domestic, Total": domestic,
        "Use, Total": use,
    }
    units = {
        **dict.fromkeys(["Area Planted", "Area Harvested"], "Million Acres"),
        "Yield per Harvested Acre": "Bushels",
    }
    return (
        us_corn.with_columns(**lines)
        .drop("Domestic Total")
        .unpivot(index=[*KEY, "region"], variable_name="attribute")
        .with_columns(
            title=pl.lit("U.S. Feed Grain and Corn Supply and Use"),
            unit=pl.col("attribute").replace_strict(units, default="Million Bushels"),
        )
    )


def _select_usda_columns(table: pl.DataFrame) -> pl.DataFrame:
    day, year = pl.col("report_date"), pl.col("market_year")
    age = year.max().over("report_date") - year
    return table.select(
        WasdeNumber=day.rank("dense"),
        ReportDate=day.dt.strftime("%B %Y"),
        ReportTitle="title",
        Attribute="attribute",
        ReliabilityProjection=pl.lit(""),
        Commodity=pl.col("commodity").replace(
            {crop: name for crop, (_, name) in WASDE_TABLES.items()}
        ),
        Region="region",
        MarketYear=pl.format("{}/{}", year, (year + 1).cast(pl.String).str.slice(2)),
        ProjEstFlag=age.replace_strict({0: "Proj.", 1: "Est.", 2: ""}),
        AnnualQuarterFlag=pl.lit("Annual"),
        Value="value",
        Unit="unit",
        ReleaseDate=day,
        ReleaseTime=pl.lit("12:00:00.0000000"),
        ForecastYear=day.dt.year(),
        ForecastMonth=day.dt.month(),
    )
