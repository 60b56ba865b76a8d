models:
  - name: int_probable_splits
    description: >
      A row per series and date on which its level steps permanently. ratio is the earlier level
      over the later one.
