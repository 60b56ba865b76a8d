"""Printing a workspace's state. It never opens the working database, which a build may lock."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import chain
from typing import Any

import duckdb

from carryout_app.cli.output import print_table
from carryout_app.cli.rejections import print_rejections
from carryout_app.formatting import escape_control_characters
from carryout_ingest.storage.fingerprint import compute_input_fingerprint
from carryout_ingest.storage.originals import verify_original
from carryout_ingest.storage.parse_cache import FileSummary, has_entry, read_summary
from carryout_ingest.storage.registry import SourceFile, read_registry
from carryout_workspace.database import connect_published
from carryout_workspace.errors import UserError
from carryout_workspace.lock import acquire_lock, get_lock_owner
from carryout_workspace.settings.loader import load_settings
from carryout_workspace.settings.studies import Settings, Study
from carryout_workspace.user_models import compute_models_fingerprint
from carryout_workspace.workspace import Workspace

MAX_LISTED_NAMES = 3
# No published value depends on these keys of studies.yml.
OPERATIONAL_SETTINGS = {"fetch", "dask_scheduler"}


@dataclass
class PublishedBuild:
    """The inputs and the data issues of the last published build.

    `settings` excludes the studies. It is None if the database has no table `build_inputs`.
    """

    file_ids: set[str] = field(default_factory=set)
    settings_json_by_study: dict[str, str] = field(default_factory=dict)
    errors: list[tuple[str, str]] = field(default_factory=list)  # (subject, message)
    issue_counts_by_severity: dict[str, int] = field(default_factory=dict)
    settings: dict[str, Any] | None = None
    input_fingerprint: str | None = None
    models_fingerprint: str | None = None


def print_status(workspace: Workspace) -> None:
    """Print the unpublished changes, the ingested data and the state of each study.

    If an original is missing, corrupt or unreadable, UserError is raised after the output.
    """
    registry = read_registry(workspace)
    settings = load_settings(workspace.settings_file)
    build = _read_published_build(workspace)
    print(f"Workspace: {workspace.home}{' (synthetic data)' if workspace.is_synthetic else ''}")
    if lock_owner := get_lock_owner(workspace):
        print(f"Running: {lock_owner}")
    if publish_time := get_publish_time(workspace):
        print(f"Published: {publish_time:%F %R}")
    if changes := "; ".join(_list_unpublished_changes(workspace, registry, settings, build)):
        print(f"Not yet published: {escape_control_characters(changes)}. Run `carryout build`.")
    print()
    summaries_by_source, errors = _load_summaries(workspace, registry)
    _print_ingested_data(summaries_by_source, len(registry))
    print()
    summaries = list(chain.from_iterable(summaries_by_source.values()))
    _print_study_states(settings, build, summaries)
    print_rejections(workspace)
    if errors:
        raise UserError("\n".join(map(escape_control_characters, errors)))


def print_published_studies(workspace: Workspace) -> None:
    """Print the state of each study and the rejected prices, directly after a build."""
    settings = load_settings(workspace.settings_file)
    _print_study_states(settings, _read_published_build(workspace), [])
    print_rejections(workspace)


def list_unpublished_changes(workspace: Workspace) -> list[str]:
    """Describe each input or setting that differs from those of the published build."""
    registry, settings = read_registry(workspace), load_settings(workspace.settings_file)
    return _list_unpublished_changes(
        workspace, registry, settings, _read_published_build(workspace)
    )


def get_publish_time(workspace: Workspace) -> datetime | None:
    """Return the local modification time of the published database, if it exists."""
    path = workspace.published_database
    return datetime.fromtimestamp(path.stat().st_mtime) if path.exists() else None


def _read_published_build(workspace: Workspace) -> PublishedBuild:
    """Return an empty build if the database is missing, corrupt or from another version."""
    with suppress(UserError, duckdb.Error), connect_published(workspace) as connection:

        def fetch_rows(query: str) -> list[Any]:
            return connection.sql(query).fetchall()

        build = PublishedBuild(
            {file_id for (file_id,) in fetch_rows("select file_id from source_files")},
            dict(fetch_rows("select study, settings from studies")),
            fetch_rows("select subject, message from data_issues where severity = 'error'"),
            dict(fetch_rows("select severity, count(*) from data_issues group by 1 order by 1")),
        )
        with suppress(duckdb.CatalogException, duckdb.BinderException):
            [(settings_json, build.input_fingerprint, build.models_fingerprint)] = fetch_rows(
                "select settings, input_fingerprint, models_fingerprint from build_inputs"
            )
            build.settings = json.loads(settings_json)
        return build
    return PublishedBuild()


def _list_unpublished_changes(
    workspace: Workspace, registry: list[SourceFile], settings: Settings, build: PublishedBuild
) -> list[str]:
    names_by_id = {source_file.file_id: source_file.name for source_file in registry}
    new_names = [name for file_id, name in names_by_id.items() if file_id not in build.file_ids]
    changes = []
    if new_names:
        changes.append(_format_names(new_names))
    if removed_ids := build.file_ids - names_by_id.keys():
        changes.append(f"files removed or replaced ({len(removed_ids)})")
    if build.settings is None:
        if workspace.published_database.exists():
            changes.append("a build by this version of carryout")
    elif not changes and build.input_fingerprint != compute_input_fingerprint(workspace, registry):
        changes.append("files that were ingested again, or another version of carryout")
    models_fingerprint = compute_models_fingerprint(workspace.models_directory)
    if build.models_fingerprint not in (None, models_fingerprint):
        changes.append("the files in models/")
    return changes + _list_changed_settings(settings, build)


def _list_changed_settings(settings: Settings, build: PublishedBuild) -> list[str]:
    json_by_study = {name: study.model_dump_json() for name, study in settings.studies.items()}
    changes = [] if build.settings_json_by_study == json_by_study else ["the studies' settings"]
    if build.settings is not None:
        values = settings.model_dump(mode="json", exclude={"studies", *OPERATIONAL_SETTINGS})
        changes += [
            f"the setting `{key}`"
            for key, value in values.items()
            if value != build.settings.get(key)
        ]
    return changes


def _format_names(names: Sequence[str]) -> str:
    """Quote the first MAX_LISTED_NAMES names, and count the rest."""
    omitted_count = len(names) - MAX_LISTED_NAMES
    suffix = f" and {omitted_count} more" if omitted_count > 0 else ""
    return ", ".join(f'"{name}"' for name in names[:MAX_LISTED_NAMES]) + suffix


def _load_summaries(
    workspace: Workspace, registry: list[SourceFile]
) -> tuple[dict[str, list[FileSummary]], list[str]]:
    """Return the summaries by layout and series group, and the errors of unreadable originals."""
    summaries_by_source: dict[str, list[FileSummary]] = {}
    errors = []
    for source_file in registry:
        try:
            summary = read_summary(workspace, source_file) or _recover_entry(workspace, source_file)
        except UserError as error:
            errors.append(str(error))
            continue
        if summary:
            group = source_file.options.group
            source = f"{summary.layout} ({group})" if group else summary.layout
            summaries_by_source.setdefault(source, []).append(summary)
    return summaries_by_source, errors


def _recover_entry(workspace: Workspace, source_file: SourceFile) -> FileSummary | None:
    """Verify the original of a file without an intact cache entry, and replace a corrupt entry.

    The next build parses an uncached file, or any file while the workspace is locked or read-only.
    """
    verify_original(workspace, source_file)
    if not has_entry(workspace, source_file) or get_lock_owner(workspace):
        return None
    from carryout_ingest.pipeline import refresh_parse_cache  # It imports polars, which is slow.

    with suppress(OSError), acquire_lock(workspace):
        return refresh_parse_cache(workspace, source_file)
    return None


def _print_ingested_data(
    summaries_by_source: dict[str, list[FileSummary]], file_count: int
) -> None:
    if not file_count:
        print("No files are ingested. Run `carryout fetch` or `carryout ingest PATH`.")
    if summaries_by_source:
        rows = [
            [source, *_compute_totals(summaries_by_source[source])]
            for source in sorted(summaries_by_source)
        ]
        print_table(["ingested", "files", "rows", "first", "last", "days old"], rows)
    if uncached_count := file_count - sum(map(len, summaries_by_source.values())):
        print(f"Files that the next build will parse again from their originals: {uncached_count}")


def _compute_totals(summaries: list[FileSummary]) -> list[object]:
    """Return the file count, the row count, the first and last date, and the age in days."""
    row_count = sum(summary.row_count for summary in summaries)
    dates = [
        bound for summary in summaries for bound in (summary.first_date, summary.last_date) if bound
    ]
    date_cells = [min(dates), max(dates), (date.today() - max(dates)).days] if dates else [None] * 3
    return [len(summaries), f"{row_count:,}", *date_cells]


def _print_study_states(
    settings: Settings, build: PublishedBuild, summaries: list[FileSummary]
) -> None:
    rows = []
    for name, study in settings.studies.items():
        if build.settings_json_by_study.get(name) == study.model_dump_json():
            states = [message for subject, message in build.errors if subject == name] or ["built"]
        else:
            states = [f"not built yet; {_describe_required_inputs(study, settings, summaries)}"]
        rows += [(name, study.kind, state) for state in states]
    print_table(["study", "kind", "state"], rows)
    if counts := [
        f"{count} {severity}" for severity, count in build.issue_counts_by_severity.items()
    ]:
        print(f'\nData issues: {", ".join(counts)}. `carryout sql "from data_issues"` lists them.')


def _describe_required_inputs(
    study: Study, settings: Settings, summaries: list[FileSummary]
) -> str:
    """Name the input types that no file provides. Only a build checks names and dates."""
    if study.kind == "spreads":
        contract_count = sum(summary.contract_count for summary in summaries)
        counts_by_input = {f"daily prices of {study.commodity} contracts": contract_count}
        if settings.commodities[study.commodity].wasde_commodity:
            counts_by_input["WASDE reports"] = sum(summary.report_count for summary in summaries)
    else:
        series_count = sum(summary.series_count for summary in summaries)
        counts_by_input = {f"the series {_format_names(study.series)}": series_count}
    if missing_inputs := [name for name, count in counts_by_input.items() if not count]:
        return f"needs {' and '.join(missing_inputs)}"
    return f"uses {' and '.join(counts_by_input)}"
