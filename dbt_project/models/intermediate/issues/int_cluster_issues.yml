models:
  - name: int_cluster_issues
    description: One row per issue of a clustering study, from the four int_panel_*_issues models.
