seeds:
  - name: wasde_reposts
    description: >
      A row per report whose file has the date of a repost, with the date on USDA's release list.
