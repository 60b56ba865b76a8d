models:
  - name: stg_splits
    description: A row per entry of splits.
