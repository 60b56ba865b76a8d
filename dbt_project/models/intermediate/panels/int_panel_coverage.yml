models:
  - name: int_panel_coverage
    description: >-
      One row per study and series that spans the study's window, with the fraction of the trading
      periods in which it has no price.
