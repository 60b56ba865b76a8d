models:
  - name: stg_contract_series
    description: A row per study and entry of its `series` that is the symbol of a futures contract.
