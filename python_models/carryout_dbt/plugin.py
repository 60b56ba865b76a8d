"""The dbt-duckdb plugin that makes a plain `dbt build` work on a workspace."""

import atexit
import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.events.logging import AdapterLogger
from dbt.flags import get_flags
from dbt_common.exceptions import DbtRuntimeError

from carryout_dbt.build_state import BuildState
from carryout_dbt.fingerprints import compute_code_fingerprint, compute_workspace_fingerprint
from carryout_dbt.node_reuse import NodeReuse
from carryout_dbt.publication import Publication, read_publication, write_publication
from carryout_dbt.publish import Mart, publish_marts
from carryout_dbt.sources import load_ingested_tables, load_settings_tables
from carryout_dbt.task_cache import TaskCache
from carryout_dbt.workers import get_parallel_config
from carryout_dbt.working_database import (
    drop_obsolete_relations,
    read_task_hashes,
    set_aside_corrupt_database,
)
from carryout_workspace.errors import UserError
from carryout_workspace.lock import acquire_lock
from carryout_workspace.workspace import Workspace

logger = AdapterLogger("carryout")


class Plugin(BasePlugin):
    """Locks the workspace, loads schema `raw` and registers the `carryout_*` SQL functions."""

    def initialize(self, plugin_config: dict[str, Any]) -> None:
        """Acquire the workspace lock, which is released when dbt exits."""
        self.exit_stack = ExitStack()
        self.code_fingerprint = compute_code_fingerprint(Path(vars(get_flags())["PROJECT_DIR"]))
        with _convert_to_dbt_error():
            self.workspace = Workspace.locate()
            self.exit_stack.enter_context(acquire_lock(self.workspace))
            set_aside_corrupt_database(self.workspace.working_database)

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        """Update the raw tables, and register the SQL functions that the macros call."""
        with _convert_to_dbt_error():
            self.workspace_fingerprint = compute_workspace_fingerprint(self.workspace)
            load_settings_tables(conn, self.workspace, self.code_fingerprint)
            load_ingested_tables(conn, self.workspace)
            get_parallel_config(conn)  # Inside a model, a connection error would print a traceback.
        cursor = conn.cursor()
        cache = TaskCache(self.workspace)
        self._enable_node_reuse(conn.cursor(), cache)

        def run_publish(marts_json: str, relations_json: str) -> str:
            """Return the error message, or "": DuckDB appends a traceback to a raised exception."""
            try:
                self._publish_marts(cursor, json.loads(marts_json))
            except UserError as error:
                return str(error)
            logger.info(f"Published {self.workspace.published_database}")
            # Only after a complete build do the tables list every task that is in use.
            try:
                drop_obsolete_relations(cursor, json.loads(relations_json))
                cache.delete_expired_entries(read_task_hashes(cursor))
            except (OSError, duckdb.Error) as error:
                logger.warning(f"Obsolete tables and fits could not be deleted: {error}")
            return ""

        conn.create_function("carryout_publish", run_publish, side_effects=True)
        conn.create_function(
            "carryout_task_files",
            cache.list_output_patterns,
            ["varchar", "varchar", "varchar[]"],
            "varchar[]",
        )

    def _enable_node_reuse(self, cursor: duckdb.DuckDBPyConnection, cache: TaskCache) -> None:
        flags = vars(get_flags())
        state = BuildState(self.workspace, self.code_fingerprint)
        self.reuse = NodeReuse(cursor, state, cache)
        if flags.get("FULL_REFRESH"):
            state.records.clear()
        # These options change the rows that a model reads.
        if flags["WHICH"] == "build" and not (flags.get("EMPTY") or flags.get("SAMPLE")):
            self.reuse.install_runners()
            atexit.register(state.write_file)

    def _publish_marts(self, cursor: duckdb.DuckDBPyConnection, marts: list[Mart]) -> None:
        """Publish, by updating a copy of the published file if its content is known."""
        previous = read_publication(self.workspace, self.code_fingerprint)
        is_incremental = previous and not vars(get_flags()).get("FULL_REFRESH")
        digests = previous.mart_digests if previous and is_incremental else {}
        publish_marts(cursor, self.workspace, marts, self.reuse.find_changed_rows(digests))
        with suppress(OSError, UserError):
            # studies.yml may have been saved between its hashing and its loading.
            is_repeatable = (
                self.reuse.is_deterministic
                and self.workspace_fingerprint == compute_workspace_fingerprint(self.workspace)
            )
            publication = Publication(
                code_fingerprint=self.code_fingerprint,
                workspace_fingerprint=self.workspace_fingerprint if is_repeatable else None,
                mart_digests=self.reuse.mart_digests,
            )
            write_publication(self.workspace, publication)


@contextmanager
def _convert_to_dbt_error() -> Iterator[None]:
    """dbt prints a traceback for every exception type except its own."""
    try:
        yield
    except (UserError, OSError, duckdb.OperationalError) as error:
        raise DbtRuntimeError(str(error)) from None
