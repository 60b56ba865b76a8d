models:
  - name: stg_spread_settings
    description: >
      One row, with the interest rate settings and the declared frequency, date convention and
      publication lag of each series. margin_pct and default_pct are null unless studies.yml sets them.
