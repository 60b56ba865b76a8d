seeds:
  - name: publication_frequencies
    description: >
      A row per frequency of a feature or a short rate. A series has the first frequency whose
      max_gap_days is at least its median gap. A period lasts period_months plus period_days, and
      lag_days is the default publication lag after its end.
