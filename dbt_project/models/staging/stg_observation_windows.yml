models:
  - name: stg_observation_windows
    description: >
      A row per observation window of a variable storage rate, with the rule's thresholds and step.
      notice_date is the earliest day on which the exchange announces the result, and the resulting
      rate starts on effective_date.
    data_tests:
      - unique_key: {arguments: {columns: [commodity, spread, contract_year]}}
