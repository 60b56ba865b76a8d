models:
  - name: cluster_agreement
    description: >-
      How similar are two clusterings? One row per ordered pair of clusterings, from the same study
      or different studies, with at least two series in common.
    data_tests:
      - unique_key: {arguments: {columns: [study, method, other_study, other_method]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name."}
      - {name: method, data_type: varchar, description: "The clustering method: kmeans, amplitude or hrp."}
      - {name: other_study, data_type: varchar, description: "The study of the second clustering."}
      - {name: other_method, data_type: varchar, description: "The method of the second clustering."}
      - {name: series_count, data_type: integer, description: "The number of series in both clusterings."}
      - name: adjusted_rand_index
        data_type: double
        description: >-
          1 for identical partitions, and 0 in expectation for random ones.

unit_tests:
  - name: test_cluster_agreement_is_negative_for_orthogonal_clusterings
    description: >-
      No pair is co-assigned in both clusterings. The expected count is 2/3 and the maximum is 2,
      so the index is (0 - 2/3) / (2 - 2/3) = -1/2.
    model: cluster_agreement
    given:
      - input: ref('clusters')
        format: sql
        rows: |
          select 's' as study, method, unnest(['a', 'b', 'c', 'd']) as series, unnest(labels) as cluster
          from (values ('amplitude', [1, 1, 2, 2]), ('hrp', [1, 2, 1, 2])) as fits (method, labels)
    expect:
      rows:
        - {method: amplitude, series_count: 4, adjusted_rand_index: -0.5}
        - {method: hrp, series_count: 4, adjusted_rand_index: -0.5}
