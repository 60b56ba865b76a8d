models:
  - name: stg_structures
    description: >
      A row per study and structure. commodity_spread identifies the structure in the models that
      have a row per commodity: it is the name, or study/name if the commodity's studies define
      that name differently.
