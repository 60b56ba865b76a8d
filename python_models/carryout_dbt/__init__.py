"""The dbt integration: the plugin, source loading, publishing and the task runner."""
