models:
  - name: int_panel_run_issues
    description: >-
      One row per study that was not run, per study, method and issue with its cluster sizes, and
      per study and excluded feature.
