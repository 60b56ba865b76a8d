carryout:
  target: workspace
  outputs:
    workspace:
      type: duckdb
      # dbt writes the working database. The on-run-end hook publishes its marts.
      path: "{{ env_var('CARRYOUT_HOME', '') or 'data' }}/work/carryout.duckdb"
      threads: 2
      config_options:
        autoinstall_known_extensions: false
      plugins:
        - module: carryout_dbt.plugin
