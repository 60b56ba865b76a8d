models:
  - name: int_panel_prices
    description: >-
      One row per study, series and period that has a price. Prices after the study's end are not
      read. A weekday panel drops weekends; any other averages the prices in each period.
