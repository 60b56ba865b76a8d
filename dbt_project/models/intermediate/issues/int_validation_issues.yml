models:
  - name: int_validation_issues
    description: >
      A row per series and rejection reason, per probable split, and per override or split that
      matches nothing.
