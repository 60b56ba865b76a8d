models:
  - name: stg_wasde
    description: >
      A row per file and value in a WASDE report, with USDA's own labels. It has no unique key, as a
      file can repeat a cell.
