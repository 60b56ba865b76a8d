models:
  - name: int_stale_settles
    description: >
      A row per settle that repeats the previous one although the rest of the curve has moved.
