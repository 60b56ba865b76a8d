models:
  - name: int_feature_issues
    description: >
      A row per issue of a feature that a spreads study lacks or excludes, and the rows of
      int_spread_setting_issues. Rows can repeat; data_issues deduplicates them.
