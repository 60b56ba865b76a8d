"""Loading the settings, the reference data and the ingested rows into schema `raw`.

Settings are tables, because changing a dbt variable forces a full parse and plain `dbt build`
would not receive it.
"""

import glob
import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import duckdb

from carryout_dbt.user_package import get_installed_models_directory
from carryout_ingest.parsing.symbols import ContractSymbolParser
from carryout_ingest.pipeline import refresh_parse_cache
from carryout_ingest.schemas import RAW_TABLE_SCHEMAS
from carryout_ingest.storage.fingerprint import compute_input_fingerprint
from carryout_ingest.storage.parse_cache import delete_stale_entries, get_rows_path
from carryout_ingest.storage.registry import read_registry
from carryout_workspace.calendars import (
    CALENDAR_YEARS,
    compute_contract_dates,
    compute_observation_window,
    list_federal_closures,
    list_holidays,
)
from carryout_workspace.database import quote_literal
from carryout_workspace.errors import UserError
from carryout_workspace.settings.loader import load_settings
from carryout_workspace.settings.studies import Settings, load_feature_definitions
from carryout_workspace.user_models import compute_models_fingerprint
from carryout_workspace.workspace import Workspace

RECORD_TABLES = {
    "studies": {"study": "varchar", "kind": "varchar", "settings": "json"},
    "workspace": {
        "is_synthetic": "boolean",
        "settings": "json",
        "input_fingerprint": "varchar",
        "models_fingerprint": "varchar",
    },
    "commodities": {"commodity": "varchar", "settings": "json"},
    "structures": {
        **dict.fromkeys(["study", "commodity", "name", "expression", "price_unit"], "varchar"),
        "is_optional": "boolean",
        "monotonic_direction": "integer",
        "legs": "struct(commodity varchar, month_code varchar, year_offset int, weight double)[]",
    },
    "price_overrides": {
        "list_index": "integer",
        **dict.fromkeys(["series", "commodity", "month_code", "year_digits"], "varchar"),
        "date": "date",
        "value": "double",
    },
    "contract_series": dict.fromkeys(["study", "series", "commodity"], "varchar"),
    "splits": {"series": "varchar", "date": "date", "ratio": "double"},
    "storage_rates": {
        "commodity": "varchar",
        "announced_on": "date",
        "starts_on": "date",
        "ends_on": "date",
        "rate_per_day": "double",
    },
    "storage_rate_floors": {
        "commodity": "varchar",
        "announced_on": "date",
        "starts_on": "date",
        "rate_per_day": "double",
    },
    "observation_windows": {
        **dict.fromkeys(["commodity", "spread"], "varchar"),
        **dict.fromkeys(["contract_year", "window_day_count"], "integer"),
        **dict.fromkeys(
            ["window_start_date", "window_end_date", "notice_date", "effective_date"], "date"
        ),
        **dict.fromkeys(
            ["decrease_threshold_pct", "increase_threshold_pct", "step_per_day"], "double"
        ),
    },
    "contract_dates": {
        "commodity": "varchar",
        "month_code": "varchar",
        "contract_year": "integer",
        "first_notice_date": "date",
        "first_delivery_date": "date",
        "last_trade_date": "date",
    },
    "holidays": {"calendar": "varchar", "dates": "date[]"},
    "feature_definitions": dict.fromkeys(
        ["feature", "feature_set", "label", "when_high", "when_low"], "varchar"
    ),
    "files": {
        "file_id": "varchar",
        "position": "integer",
        "source_file": "varchar",
        "origin": "varchar",
        "checksum": "varchar",
        "options": "json",
        "layout": "varchar",
        "price_column": "varchar",
        "published": "date",
        "row_count": "bigint",
        "ingested_date": "date",
        "first_date": "date",
        "last_date": "date",
        "notes": "varchar[][]",
        "publisher": "varchar",
        "series_labels": "map(varchar, varchar)",
    },
}

type Record = Mapping[str, Any]


def load_settings_tables(
    connection: duckdb.DuckDBPyConnection, workspace: Workspace, code_fingerprint: str
) -> None:
    """Update the raw tables that come from studies.yml and from the built-in reference data."""
    settings = load_settings(workspace.settings_file)
    workspace_record = {
        "is_synthetic": workspace.is_synthetic,
        "settings": settings.model_dump(mode="json", exclude={"studies"}),
        "input_fingerprint": compute_input_fingerprint(workspace, read_registry(workspace)),
        # The user's files can change after dbt has parsed their copy.
        "models_fingerprint": compute_models_fingerprint(get_installed_models_directory(workspace)),
    }
    _replace_table(connection, "workspace", [workspace_record])
    version = hashlib.sha256((code_fingerprint + settings.model_dump_json()).encode()).hexdigest()
    if _read_comment(connection, "studies") != version:
        # The table is replaced first, which deletes its comment.
        for table, records in _list_settings_records(settings).items():
            _replace_table(connection, table, records)
        connection.execute(f"comment on table raw.studies is {quote_literal(version)}")


def _list_settings_records(settings: Settings) -> dict[str, Iterable[Record]]:
    commodities = settings.commodities.items()
    return {
        "studies": (
            {"study": name, "kind": study.kind, "settings": study.model_dump(mode="json")}
            for name, study in settings.studies.items()
        ),
        "commodities": (
            {"commodity": name, "settings": commodity.model_dump(mode="json")}
            for name, commodity in commodities
        ),
        "storage_rates": (
            {"commodity": name, **rate.model_dump()}
            for name, commodity in commodities
            for rate in commodity.storage_rates
        ),
        "structures": _list_structures(settings),
        "storage_rate_floors": (
            {"commodity": name, **rate.model_dump()}
            for name, commodity in commodities
            if commodity.variable_storage_rate
            for rate in commodity.variable_storage_rate.min_rates
        ),
        "observation_windows": _list_observation_windows(settings),
        "price_overrides": _list_price_overrides(settings),
        "contract_series": _list_contract_series(settings),
        "splits": (split.model_dump() for split in dict.fromkeys(settings.splits)),
        "contract_dates": _list_contract_dates(settings),
        "holidays": [
            {"calendar": "US government", "dates": list_federal_closures()},
            *(
                {"calendar": name, "dates": list_holidays(exchange)}
                for name, exchange in settings.exchanges.items()
            ),
        ],
        "feature_definitions": load_feature_definitions(),
    }


def load_ingested_tables(connection: duckdb.DuckDBPyConnection, workspace: Workspace) -> None:
    """Make raw.files and the row tables match the registry. The caller owns the workspace lock."""
    source_files = read_registry(workspace)
    paths_by_table: dict[str, list[Path]] = {table: [] for table in RAW_TABLE_SCHEMAS}
    records = []
    for position, source_file in enumerate(source_files):
        summary = refresh_parse_cache(workspace, source_file)
        paths_by_table[summary.table].append(get_rows_path(workspace, source_file))
        records.append(
            source_file.model_dump(mode="json", exclude_defaults=True)
            | summary.model_dump(mode="json")
            | {
                "file_id": source_file.file_id,
                "position": position,
                "ingested_date": source_file.get_ingest_time(workspace).date(),
                "source_file": source_file.name,
                "published": summary.published_date,
                "notes": summary.diagnostics,
            }
        )
    _replace_table(connection, "files", records)
    for table, paths in paths_by_table.items():
        _load_parquet_files(connection, table, paths)
    delete_stale_entries(workspace, source_files)


def _list_structures(settings: Settings) -> list[Record]:
    return [
        vars(structure)
        | {
            "study": name,
            "commodity": study.commodity,
            "price_unit": structure.infer_price_unit(settings.commodities),
            "monotonic_direction": structure.compute_monotonic_direction(study.commodity),
            "legs": [leg._asdict() for leg in structure.legs],
        }
        for name, study in settings.studies.items()
        if study.kind == "spreads"
        for structure in study.parse_structures(settings.commodities)
    ]


def _list_price_overrides(settings: Settings) -> list[Record]:
    parser = ContractSymbolParser(settings)
    records: list[Record] = []
    for index, override in enumerate(settings.price_overrides):
        symbol = parser.parse_symbol(override.series)
        if symbol and override.value <= (floor := parser.get_commodity(symbol).price_floor):
            raise UserError(
                f"studies.yml: price_overrides.{index}: the value of {override.series} is "
                f"{override.value:g}, but a settle must be above {floor:g}, the `price_floor` "
                f"of {symbol.commodity}."
            )
        symbol_fields = symbol._asdict() if symbol else {}
        records.append({"list_index": index, **override.model_dump(), **symbol_fields})
    return records


def _list_contract_series(settings: Settings) -> list[Record]:
    """List the entries of the studies' `series` that name a futures contract."""
    parser = ContractSymbolParser(settings)
    return [
        {"study": study_name, "series": series, "commodity": symbol.commodity}
        for study_name, study in settings.studies.items()
        for series in dict.fromkeys(study.series)
        if (name := series.rpartition("/")[2])
        if (symbol := parser.parse_symbol(parser.find_symbol(name) or name))
    ]


def _list_contract_dates(settings: Settings) -> list[Record]:
    return [
        {"commodity": name, "month_code": month_code, "contract_year": year}
        | compute_contract_dates(commodity, settings.get_exchange(name), month_code, year)._asdict()
        for name, commodity in settings.commodities.items()
        for year in CALENDAR_YEARS
        for month_code in commodity.month_codes
    ]


def _list_observation_windows(settings: Settings) -> list[Record]:
    """List the windows from the year of each commodity's first storage rate."""
    return [
        {"commodity": name, "contract_year": year}
        | rule.model_dump(exclude={"min_rates"})
        | compute_observation_window(
            commodity.month_codes,
            rule.change_day,
            settings.get_exchange(name),
            month_code,
            year,
        )._asdict()
        for name, commodity in settings.commodities.items()
        if (rule := commodity.variable_storage_rate) and commodity.storage_rates
        for year in CALENDAR_YEARS
        if year >= commodity.storage_rates[0].starts_on.year
        for month_code in commodity.month_codes
    ]


def _replace_table(
    connection: duckdb.DuckDBPyConnection, table: str, records: Iterable[Record]
) -> None:
    """Replace a table of RECORD_TABLES. Keys of `records` that are not columns are ignored."""
    structure = quote_literal(json.dumps([RECORD_TABLES[table]]))
    connection.execute("create schema if not exists raw")
    connection.execute(
        f"create or replace table raw.{table} as "
        f"select unnest(from_json(?, {structure}), max_depth := 2)",
        [json.dumps(list(records), default=str)],
    )


def _read_comment(connection: duckdb.DuckDBPyConnection, table: str) -> str | None:
    [(comment,)] = connection.sql(
        "select max(comment) from duckdb_tables() where schema_name = 'raw' and table_name = ?",
        params=[table],
    ).fetchall()
    return comment


def _load_parquet_files(
    connection: duckdb.DuckDBPyConnection, table: str, paths: list[Path]
) -> None:
    """Load `paths` into a row table, unless its comment lists the same columns and files."""
    manifest = " ".join([*RAW_TABLE_SCHEMAS[table], *(path.stem for path in paths)])
    if _read_comment(connection, table) == manifest:
        return
    columns = ", ".join(
        f"{name} {data_type}" for name, data_type in RAW_TABLE_SCHEMAS[table].items()
    )
    connection.execute(f"create or replace table raw.{table} ({columns}, file_id varchar)")
    if paths:
        connection.execute(
            f"insert into raw.{table} from read_parquet(?, hive_partitioning = false)",
            [[glob.escape(str(path)) for path in paths]],
        )
    connection.execute(f"comment on table raw.{table} is {quote_literal(manifest)}")
