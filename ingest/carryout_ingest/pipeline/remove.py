"""Removing files, series and contracts from the registry, and pruning unreferenced originals."""

from collections import defaultdict
from fnmatch import fnmatchcase
from pathlib import Path

from carryout_ingest.parsing.symbols import ContractSymbolParser
from carryout_ingest.pipeline.parse import load_rows, refresh_parse_cache
from carryout_ingest.storage.originals import delete_unreferenced_originals
from carryout_ingest.storage.registry import (
    SourceFile,
    get_registry_path,
    read_registry,
    write_registry,
)
from carryout_ingest.storage.tombstones import Tombstone, read_tombstones, write_tombstones
from carryout_workspace.errors import UserError
from carryout_workspace.lock import acquire_lock
from carryout_workspace.settings.loader import load_markets
from carryout_workspace.workspace import Workspace


def remove_sources(
    workspace: Workspace, targets: list[str], *, all_versions: bool = False
) -> list[str]:
    """Remove all of `targets` or none, and return the removed paths and instrument names.

    The name or path of a file that has several versions is an error unless `all_versions` is set.
    """
    if not read_registry(workspace):
        raise UserError(f"The workspace {workspace.home} has no ingested files.")
    with acquire_lock(workspace):
        registry, tombstones = read_registry(workspace), read_tombstones(workspace)
        removed_names: list[str] = []
        for target in targets:
            if matches := _match_files(target, registry):
                files = [tombstone.source_file for tombstone in matches]
                if not all_versions:
                    _validate_single_version(workspace, target, files)
                registry = [source_file for source_file in registry if source_file not in files]
                removed_names += dict.fromkeys(source_file.source_path for source_file in files)
            else:
                registry, matches, instruments = _exclude_instruments(workspace, target, registry)
                removed_names += instruments
            tombstones += matches
        write_tombstones(workspace, tombstones)
        write_registry(workspace, registry)
    return removed_names


def prune_originals(workspace: Workspace) -> list[int]:
    """Delete the originals of removed and superseded files, and return their sizes in bytes."""
    registry_path = get_registry_path(workspace)
    if not registry_path.exists():  # Every original would count as unreferenced.
        raise UserError(f"{registry_path} does not exist, so nothing was pruned. Check --home.")
    with acquire_lock(workspace):
        return delete_unreferenced_originals(workspace, read_registry(workspace))


def _match_files(target: str, registry: list[SourceFile]) -> list[Tombstone]:
    """Return a tombstone for each file that `target` matches by ID, location or name."""
    if matches := [source_file for source_file in registry if source_file.file_id == target]:
        return [Tombstone(source_file=source_file) for source_file in matches]
    return _match_locations(target, registry) or [
        Tombstone(source_file=source_file, scope="path")
        for source_file in _match_names(target, registry)
    ]


def _match_locations(target: str, registry: list[SourceFile]) -> list[Tombstone]:
    """Return a tombstone for each file whose path, ancestor directory or URL is `target`."""
    path = Path(target)
    # `gold` means a series even if a directory has that name; the directory is `./gold`.
    if path.name == target and not path.suffix:
        return []
    absolute_path = path.resolve()
    return [
        Tombstone(
            source_file=source_file,
            scope="path",
            directory=str(absolute_path) if _is_in_directory(source_file, absolute_path) else None,
        )
        for source_file in registry
        if source_file.origin == target
        or Path(source_file.source_path).is_relative_to(absolute_path)
    ]


def _match_names(target: str, registry: list[SourceFile]) -> list[SourceFile]:
    """Return the files named `target`, else those that match it as a glob with a file suffix."""
    matches = [source_file for source_file in registry if _has_name(source_file, target)]
    if len(origins := sorted({source_file.origin for source_file in matches})) > 1:
        raise UserError(f"{target!r} matches several files. Pass one of: {', '.join(origins)}")
    suffix = Path(target).suffix
    if matches or not suffix or suffix.endswith("*"):
        return matches
    return [source_file for source_file in registry if fnmatchcase(source_file.name, target)]


def _has_name(source_file: SourceFile, name: str) -> bool:
    return name in (source_file.name, source_file.original_name)


def _is_in_directory(source_file: SourceFile, directory: Path) -> bool:
    return directory in Path(source_file.origin).parents


def _validate_single_version(workspace: Workspace, target: str, files: list[SourceFile]) -> None:
    """Raise UserError if `target` names one file, not a directory or a glob, with several versions.

    A publisher's revisions count as one version, because the latest one has the whole history.
    """
    absolute_path = str(Path(target).resolve())
    versions_by_path = defaultdict(list)
    for source_file in files:
        locations = source_file.origin, source_file.source_path
        if _has_name(source_file, target) or target in locations or absolute_path in locations:
            versions_by_path[source_file.source_path].append(source_file)
    lines = [
        f"  {version.file_id}  {_describe_version(workspace, version)}"
        for versions in versions_by_path.values()
        if len({version.checksum for version in versions}) > 1
        and not _has_revisions(workspace, versions[-1])
        for version in versions
    ]
    if lines:
        heading = (
            f"{target!r} matches {len(lines)} versions, and none was removed. "
            "Pass the file_id of one, or add --all-versions:"
        )
        raise UserError("\n".join([heading, *lines]))


def _has_revisions(workspace: Workspace, source_file: SourceFile) -> bool:
    try:
        return refresh_parse_cache(workspace, source_file).has_revisions
    except UserError:
        return False


def _describe_version(workspace: Workspace, source_file: SourceFile) -> str:
    try:
        summary = refresh_parse_cache(workspace, source_file)
        content = f"{summary.first_date} to {summary.last_date}, rows: {summary.row_count:,}"
    except UserError:
        content = "unreadable"
    ingest_time = source_file.get_ingest_time(workspace).astimezone()
    return f"{source_file.name!r}, ingested {ingest_time:%F %R}, {content}"


def _exclude_instruments(
    workspace: Workspace, target: str, registry: list[SourceFile]
) -> tuple[list[SourceFile], list[Tombstone], list[str]]:
    """Exclude the instruments that match `target`.

    Return the new registry, the tombstones of the files that have no other instrument, and the
    names of the instruments.
    """
    pattern = _make_instrument_pattern(workspace, target)
    new_registry, tombstones, all_matches = [], [], set()
    for source_file in registry:
        instruments = _load_instruments(workspace, source_file)
        matches = {name for name in instruments if name == target or fnmatchcase(name, pattern)}
        all_matches |= matches
        removed = tuple(sorted({*source_file.removed, *matches}))
        new_file = source_file.model_copy(update={"removed": removed})
        if matches and matches == instruments:
            tombstones.append(Tombstone(source_file=new_file))
        else:
            new_registry.append(new_file)
    if not all_matches:
        raise UserError(
            f"No ingested file, series or contract matches {target!r}. The tables source_files "
            "and prices list the names; a contract has the format ZCZ24."
        )
    return new_registry, tombstones, sorted(all_matches)


def _make_instrument_pattern(workspace: Workspace, target: str) -> str:
    """Convert ZCZ24 to the glob `corn Z??24`. A one-digit year is ambiguous, and not converted."""
    contract = ContractSymbolParser(load_markets(workspace.settings_file)).parse_symbol(target)
    if contract and len(contract.year_digits) > 1:
        return f"{contract.commodity} {contract.month_code}{contract.year_digits:?>4}"
    return target


def _load_instruments(workspace: Workspace, source_file: SourceFile) -> set[str]:
    if refresh_parse_cache(workspace, source_file).table != "quotes":
        return set()
    return set(load_rows(workspace, source_file, ["instrument"])["instrument"].unique())
