models:
  - name: int_panel_series_issues
    description: >-
      One row per study, series and issue: the series is excluded, is interpolated, or duplicates
      another.
