"""Making `dbt build` reuse a node whose code and inputs are unchanged since it last passed.

Only a model or seed with `meta: {is_deterministic: true}` is reused, and only such a model's tests.
A table with `meta: {partition_key: [...]}` recomputes only the rows from its watermarks on.
A view with `meta: {is_expensive: true}` has no row checksums: it changes when an input does.
"""

import hashlib
from collections import Counter
from typing import Any

import duckdb
from dbt.artifacts.resources.types import NodeType
from dbt.artifacts.schemas.results import RunStatus, TestStatus
from dbt.artifacts.schemas.run import RunResult
from dbt.task.build import BuildTask

from carryout_dbt.build_state import BuildState, NodeRecord
from carryout_dbt.partitions import ALL_ROWS, compute_checksums, derive_checksums
from carryout_dbt.publish import NO_ROWS
from carryout_dbt.task_cache import TaskCache
from carryout_workspace.database import quote_literal

REUSABLE_NODE_TYPES = [NodeType.Model, NodeType.Seed, NodeType.Test, NodeType.Unit]
DBT_RUNNERS = dict(BuildTask.RUNNER_MAP)
COMMENTS_QUERY = """
    select format('"{}"."{}"."{}"', database_name, schema_name, table_name), comment
    from (
        select database_name, schema_name, table_name, comment from duckdb_tables
        union all
        select database_name, schema_name, view_name, comment from duckdb_views
    )"""
LEG_COMMODITIES_QUERY = "select distinct commodity, unnest(legs).commodity from raw.structures"


class NodeReuse:
    """Decides what each node of one `dbt build` has to compute, and records its result."""

    def __init__(
        self, connection: duckdb.DuckDBPyConnection, state: BuildState, cache: TaskCache
    ) -> None:
        self._connection, self._state, self._cache = connection, state, cache
        self._comments = dict(connection.sql(COMMENTS_QUERY).fetchall())
        self._leg_commodities = connection.sql(LEG_COMMODITIES_QUERY).fetchall()
        self._source_digests: dict[str, str] = {}
        self._mart_columns: dict[str, list[str]] = {}
        # The digests of the published models that have passed in this build, by table name.
        self.mart_digests: dict[str, str] = {}
        self.is_deterministic = True

    def install_runners(self) -> None:
        """Replace dbt's runners with subclasses that consult this object."""
        for node_type in REUSABLE_NODE_TYPES:
            BuildTask.RUNNER_MAP[node_type] = self._make_runner_class(DBT_RUNNERS[node_type])

    def find_changed_rows(self, published_digests: dict[str, str]) -> dict[str, str]:
        """Return the condition on the changed rows of each mart that need not be copied whole."""
        conditions = {}
        for name, digest in self.mart_digests.items():
            columns = self._mart_columns[name]
            if digest == published_digests.get(name):
                conditions[name] = NO_ROWS
            elif watermarks := self._state.find_watermarks(
                published_digests, {name: digest}, columns
            ):
                conditions[name] = watermarks.to_sql()
        return conditions

    def _make_runner_class(self, base: Any) -> Any:
        reuse = self

        class ReusingRunner(base):
            def compile_and_execute(self, manifest: Any, ctx: Any) -> Any:
                node = self.node
                if not _is_deterministic(node, manifest):
                    reuse.is_deterministic = False
                    return super().compile_and_execute(manifest, ctx)
                if node.is_ephemeral_model:
                    return super().compile_and_execute(manifest, ctx)
                with reuse._connection.cursor() as cursor:
                    inputs = reuse._get_input_digests(cursor, node, manifest)
                    if reuse._is_current(cursor, node, inputs):
                        reuse._register_output(node)
                        return _make_reused_result(node)
                    condition = reuse._apply_watermarks(cursor, node, inputs)
                    retained = reuse._get_retained_checksums(cursor, node, condition)
                    try:
                        result = super().compile_and_execute(manifest, ctx)
                    finally:
                        reuse._state.records.pop(node.unique_id, None)
                    if result.status in (RunStatus.Success, TestStatus.Pass):
                        reuse._record_result(cursor, node, inputs, condition, retained)
                    return result

        return ReusingRunner

    def _get_input_digests(
        self, cursor: duckdb.DuckDBPyConnection, node: Any, manifest: Any
    ) -> dict[str, str] | None:
        """Return the digest of each input by unique ID, or None if one is unknown."""
        if node.resource_type == NodeType.Unit:
            return {}
        digests: dict[str, str] = {}
        for input_id in getattr(node.depends_on, "nodes", []):
            if source := manifest.sources.get(input_id):
                digest = self._get_source_digest(cursor, source.relation_name)
            elif (model := manifest.nodes[input_id]).is_ephemeral_model:
                inlined_inputs = self._get_input_digests(cursor, model, manifest)
                if inlined_inputs is None or not _is_deterministic(model, manifest):
                    return None
                digests |= inlined_inputs
                continue
            else:
                digest = self._get_model_digest(cursor, model, manifest)
            if digest is None:
                return None
            digests[input_id] = digest
        return digests

    def _get_source_digest(self, cursor: duckdb.DuckDBPyConnection, relation: str) -> str | None:
        if relation not in self._source_digests:
            # The comment of a raw table identifies its content: see sources.py.
            comment = self._comments.get(relation)
            self._source_digests[relation] = (
                hashlib.sha256(comment.encode()).hexdigest()
                if comment
                else self._state.store_checksums(compute_checksums(cursor, relation))
            )
        return self._source_digests[relation]

    def _get_model_digest(
        self, cursor: duckdb.DuckDBPyConnection, node: Any, manifest: Any
    ) -> str | None:
        record = self._get_valid_record(node)
        # The content of a view that this build has not selected changes with its inputs.
        if record and node.config.materialized == "view":
            inputs = self._get_input_digests(cursor, node, manifest)
            return record.digest if inputs is not None and inputs == record.inputs else None
        return record.digest if record else None

    def _get_valid_record(self, node: Any) -> NodeRecord | None:
        record = self._state.records.get(node.unique_id)
        if (
            record
            and _is_relation(node)
            and self._comments.get(node.relation_name) != record.digest
        ):
            return None
        return record

    def _is_current(
        self, cursor: duckdb.DuckDBPyConnection, node: Any, inputs: dict[str, str] | None
    ) -> bool:
        record = self._get_valid_record(node)
        if record is None or inputs is None or record.inputs != inputs:
            return False
        return self._has_task_outputs(cursor, node)

    def _has_task_outputs(self, cursor: duckdb.DuckDBPyConnection, node: Any) -> bool:
        """Return False if `node` is a Python model, and the cache lacks one of its tasks."""
        if getattr(node, "language", "sql") == "sql":
            return True
        rows = cursor.sql(f"from {node.relation_name}")
        task_hashes = rows["task_hash"].fetchall() if "task_hash" in rows.columns else []
        return all(self._cache.has_valid_entry(task_hash) for (task_hash,) in task_hashes)

    def _apply_watermarks(
        self, cursor: duckdb.DuckDBPyConnection, node: Any, inputs: dict[str, str] | None
    ) -> str:
        """Restrict a partitioned table, or a test of a key, and return the rows' condition."""
        record, columns = self._get_valid_record(node), _get_partition_columns(node)
        if not (record and record.inputs and inputs and columns):
            return ALL_ROWS
        watermarks = self._state.find_watermarks(record.inputs, inputs, columns)
        if watermarks is None or not self._has_task_outputs(cursor, node):
            return ALL_ROWS
        if node.config.meta.get("has_cross_commodity_legs"):
            watermarks = watermarks.extend_to_dependents(self._leg_commodities)
        condition = watermarks.to_sql()
        if _is_relation(node):
            node.config.meta["watermark_condition"] = condition
        else:
            node.config.where = condition
        return condition

    def _get_retained_checksums(
        self, cursor: duckdb.DuckDBPyConnection, node: Any, condition: str
    ) -> Counter[str]:
        """Return the checksums of the node's rows that do not meet `condition`."""
        if condition == ALL_ROWS or not _is_relation(node):
            return Counter()
        checksums = self._state.get_checksums(self._comments[node.relation_name])
        return checksums - Counter(compute_checksums(cursor, node.relation_name, condition))

    def _record_result(
        self,
        cursor: duckdb.DuckDBPyConnection,
        node: Any,
        inputs: dict[str, str] | None,
        condition: str,
        checksums: Counter[str],
    ) -> None:
        digest = None
        if _is_relation(node):
            relation = node.relation_name
            if inputs is not None and node.config.meta.get("is_expensive"):
                checksums.update(derive_checksums(inputs))
            else:
                checksums.update(compute_checksums(cursor, relation, condition))
            digest = self._state.store_checksums(checksums)
            kind = "view" if node.config.materialized == "view" else "table"
            cursor.execute(f"comment on {kind} {relation} is {quote_literal(digest)}")
            self._comments[relation] = digest
        self._state.records[node.unique_id] = NodeRecord(inputs=inputs, digest=digest)
        self._register_output(node)

    def _register_output(self, node: Any) -> None:
        if _is_relation(node) and node.schema == "main":
            self.mart_digests[node.alias] = self._comments[node.relation_name]
            self._mart_columns[node.alias] = list(node.columns)


def _is_relation(node: Any) -> bool:
    return node.resource_type in (NodeType.Model, NodeType.Seed)


def _is_deterministic(node: Any, manifest: Any) -> bool:
    """Return True if the node's result depends only on the project's code and on its refs."""
    if _is_relation(node):
        return bool(node.config.meta.get("is_deterministic"))
    tested_nodes = [manifest.nodes.get(node_id) for node_id in node.depends_on.nodes]
    return (
        node.package_name == "carryout"
        and bool(tested_nodes)
        and all(tested is None or _is_deterministic(tested, manifest) for tested in tested_nodes)
    )


def _get_partition_columns(node: Any) -> list[str]:
    """Return the columns within whose values the node can be computed separately."""
    if _is_relation(node):
        return node.config.meta.get("partition_key", [])
    metadata = getattr(node, "test_metadata", None)
    if metadata and metadata.name == "unique_key" and not node.config.where:
        return metadata.kwargs["columns"]
    return []


def _make_reused_result(node: Any) -> RunResult:
    # dbt's own test runner also passes a TestStatus.
    status: Any = RunStatus.Reused if _is_relation(node) else TestStatus.Pass
    return RunResult.from_node(node, status, "REUSED")
