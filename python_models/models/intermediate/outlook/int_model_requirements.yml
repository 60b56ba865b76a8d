models:
  - name: int_model_requirements
    description: >-
      One row with the data requirements of the Python models, for the SQL that explains why a
      result is missing.
