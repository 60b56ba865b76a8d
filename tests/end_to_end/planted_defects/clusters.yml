clusters_values_are_in_range:
  - update clusters set cluster = cluster - 1
  - update clusters set silhouette = -1.01 where is_typical
  - update clusters set confidence = 100 * confidence
  - update clusters set nearest_series = series where is_typical

cluster_pairs_values_are_in_range:
  - update cluster_pairs set distance = -distance where neighbour_rank = 1
  - update cluster_pairs set together_share = 100 * together_share
  - update cluster_pairs set neighbour_rank = neighbour_rank + 1

pca_variance_ratios_sum_to_at_most_one:
  - update pca_variance set variance_ratio = -variance_ratio where component = 2
  - update pca_variance set variance_ratio = variance_ratio + 0.001 where component = 1

price_correlations_are_in_range:
  - update price_correlations set correlation = 1.001 * correlation
  - update price_correlations set correlation = null where series = other_series

clusters_reconcile_with_panels:
  - delete from clusters where method = 'kmeans' and not is_typical
  - delete from clusters where method = 'hrp'
  - delete from cluster_panels where kind = 'features'
  - update clusters set series = 'unknown' where is_typical and cluster = 1
  - update clusters set is_typical = false where cluster = 1
  - update clusters set cluster = 2 * cluster

dendrograms_merge_all_series:
  - delete from dendrograms where step = 1
  - delete from dendrograms where method = 'hrp'
  - update dendrograms set series_count = series_count - 1

cluster_elbow_has_one_chosen_k:
  - update cluster_elbow set is_chosen = false
  - update cluster_elbow set is_chosen = true
  - update cluster_elbow set is_chosen = (k = 1)
