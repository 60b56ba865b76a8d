models:
  - name: int_panel_calendar_issues
    description: >-
      One row per study and calendar issue: a shortened window, periods in which most series have no
      price, or mixed frequencies.
