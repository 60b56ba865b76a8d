name: carryout
profile: carryout
require-dbt-version: ">=1.12.0"

model-paths: [dbt_project/models, python_models/models]
seed-paths: [dbt_project/seeds]
macro-paths: [dbt_project/macros]
test-paths: [dbt_project/tests]
analysis-paths: [dbt_project/analyses]

flags:
  send_anonymous_usage_stats: false
  # The default, debug, writes every statement to the log: a tenth of a rebuild's fixed cost.
  log_level_file: info
  # The default, eager, would run a test of several models when --select builds only one of them.
  indirect_selection: buildable
  # The hint recommends --state, which the reuse of unchanged nodes makes unnecessary.
  hints_enabled: false
  # Otherwise dbt warns about each ref() from the workspace's models, which are a package.
  require_ref_searches_node_package_before_root: true

on-run-end:
  - "{{ publish_marts(results) }}"

seeds:
  carryout:
    +schema: seeds
    +meta: {is_deterministic: true}
    # Otherwise a workspace retains the columns that a seed had when it was first built.
    +full_refresh: true
    # The fast loader uses the project path of the first parse, even after the project is moved.
    +fast: false

models:
  carryout:
    +materialized: table
    # is_deterministic lets a build reuse a model whose code and refs are unchanged.
    staging:
      +meta: {is_deterministic: true}
      +materialized: view
      +schema: staging
      stg_panel_studies: {+tags: [features, amplitude]}
      stg_spread_settings: {+tags: spreads}
    intermediate:
      +meta: {is_deterministic: true}
      +schema: intermediate
      panels: {+tags: [features, amplitude]}
      spreads: {+tags: spreads}
      features: {+tags: spreads}
      outlook: {+tags: spreads}
      risk: {+tags: spreads}
      scenarios: {+tags: spreads}
      drivers: {+tags: spreads}
      clusters: {+tags: [features, amplitude]}
      issues:
        int_cluster_issues: {+tags: [features, amplitude]}
        int_driver_issues: {+tags: spreads}
        int_feature_issues: {+tags: spreads}
        int_panel_calendar_issues: {+tags: [features, amplitude]}
        int_panel_name_issues: {+tags: [features, amplitude]}
        int_panel_run_issues: {+tags: [features, amplitude]}
        int_panel_series_issues: {+tags: [features, amplitude]}
        int_scenario_issues: {+tags: spreads}
        int_spread_issues: {+tags: spreads}
        int_spread_setting_issues: {+tags: spreads}
        int_storage_rate_issues: {+tags: spreads}
    marts:
      +meta: {is_deterministic: true}
      +contract: {enforced: true}
      alerts: {+tags: spreads}
      clusters: {+tags: [features, amplitude]}
      scenarios: {+tags: spreads}
      spreads: {+tags: spreads}
      outlook: {+tags: spreads}
      risk: {+tags: spreads}
      drivers: {+tags: spreads}
