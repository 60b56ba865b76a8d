models:
  - name: int_wasde_lines
    description: >
      A row per distinct combination of USDA's labels in the world and US crop tables, with the
      normalized commodity, region and attribute.
    data_tests:
      - unique_key: {arguments: {columns: [report_title, raw_commodity, raw_region, raw_attribute]}}
