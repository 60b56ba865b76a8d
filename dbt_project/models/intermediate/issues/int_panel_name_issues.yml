models:
  - name: int_panel_name_issues
    description: >-
      One row per study and series or exclude entry that matches no series. A study with no match at
      all has a single error row instead.
