models:
  - name: int_series_levels
    description: >
      A row per date of each series that has a jump. level is the running sum of its log jumps, and
      is_outlier marks a short run away from the surrounding level.
