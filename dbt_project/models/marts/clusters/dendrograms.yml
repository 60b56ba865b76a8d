models:
  - name: dendrograms
    description: >-
      In which order do series merge? One row per amplitude study, method and merge, as in scipy's
      linkage matrix. Nodes 0 to n - 1 are the series sorted by name, and step s creates node n + s
      - 1.
    data_tests:
      - unique_key: {arguments: {columns: [study, method, step]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name."}
      - {name: method, data_type: varchar, description: "The clustering method: amplitude or hrp."}
      - {name: step, data_type: integer, description: "The merge number, from 1."}
      - {name: left_id, data_type: integer, description: "The ID of the left child node."}
      - {name: right_id, data_type: integer, description: "The ID of the right child node."}
      - {name: height, data_type: double, description: "The linkage distance between the two child nodes."}
      - {name: series_count, data_type: integer, description: "The number of series under the new node."}
      - name: left_position
        data_type: double
        description: >-
          The plot coordinate of the left child, on the scale of clusters.leaf_position.
      - {name: right_position, data_type: double, description: "The plot coordinate of the right child."}
      - {name: left_height, data_type: double, description: "The height of the left child; 0 for a leaf."}
      - {name: right_height, data_type: double, description: "The height of the right child; 0 for a leaf."}
