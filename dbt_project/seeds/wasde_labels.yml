seeds:
  - name: wasde_labels
    description: >
      A row per variant of a USDA attribute, commodity or region label, in snake case, with its
      normalized name.
