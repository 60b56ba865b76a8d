cluster_profiles:
  name: $method_label clusters
  title: "$method_label: clusters"
  caption: Confidence is how often members stay together when the data is perturbed.
  columns: {series_count: [Series, d], description: [What sets it apart], names: ["Members, most typical first"]}

cluster_members:
  name: $method_label members
  title: "$method_label: members"
  caption: A confidence under 80% is not firm. A silhouette near 1 is well inside its cluster.
  columns: {growth: [Growth, "+,.0%"], nearest_series: [Nearest]}
  download_only: [name]

nearest_series:
  name: $method_label nearest series
  title: "$method_label: nearest series"
  caption: $label itself, then its ten nearest.
  columns: {together_share: [Trials together, .0%]}

cluster_moves:
  name: $method_label moves
  title: "$method_label: moves"
  caption: Changes of cluster from one window to the next, newest first.
  columns: {from_cluster: [From cluster, d], to_cluster: [To cluster, d]}

cluster_history:
  name: $method_label clusters through time
  title: "$method_label: clusters through time"
  caption: The cluster of each series, had the study ended earlier, for up to $max_series that moved most.
  chart:
    height: {step: 20}
    encoding: {x: {field: _end, title: Window ending, sort: ascending, axis: {labelAngle: -45}}, y: series}
    layer:
      - mark: {type: rect, opacity: 0.55}
        encoding: {color: {field: cluster, type: nominal, scale: &cluster_scale {domain: $cluster_ids, range: $cluster_colors}, legend: null}}
      - {mark: text, encoding: {text: cluster}}

correlations:
  name: Correlations
  title: Correlations of the scaled prices
  caption: In the order of the clusters.$binning
  columns: {other_series: [Other series], measure: [Pearson correlation, .2f]}
  chart:
    height: {step: 24}
    encoding: &pairs
      x: {field: other_series, axis: &small_labels {labelFontSize: 10, labelLimit: 110, labelOverlap: true}}
      y: {field: series, axis: *small_labels}
    layer:
      - &correlation_cells {mark: rect, encoding: {color: {field: measure, scale: {domain: [-1, 0, 1], range: $diverging_colors, interpolate: rgb}}}}
      - {when: $has_values, mark: {type: text, fontSize: {expr: "min(11, bandwidth('x') / 2.6)"}}, encoding: {text: measure}}

distances_by_name: &distances
  name: $method_label distances by name
  title: "$method_label: distances by name"
  caption: Before serialisation.$binning
  columns: {other_series: [Other series], measure: ["Distance, as clustered", ",.2f"]}
  chart:
    height: {step: 16}
    encoding: *pairs
    layer: [{mark: rect, encoding: {color: {field: measure, scale: {scheme: viridis}}}}]

distances_serialised:
  <<: *distances
  name: $method_label distances serialised
  title: "$method_label: distances serialised"
  caption: In the dendrogram's order, so clusters form blocks.$binning

# Behaviour clusters
pca_scores:
  name: Component scores
  title: The series on the first two components
  caption: Series that lie close behave alike.
  columns: {first_score: [First component, .2f, score], second_score: [Second component, .2f, score]}
  chart:
    height: 380
    encoding: {x: {field: first_score, scale: {padding: 60}}, y: {field: second_score, title: Second component (score)}}
    layer:
      - mark: {type: point, size: 90}
        encoding:
          color: &cluster_color {field: cluster, type: nominal, scale: *cluster_scale, legend: {columns: 7}}
          shape: &cluster_shape {field: cluster, type: nominal, scale: {domain: $cluster_ids}}
      - {when: $has_labels, mark: {type: text, align: left, dx: 8, limit: 110}, encoding: {y: _label_y, text: series}}

cluster_paths:
  name: Cluster paths
  title: Scaled prices of cluster $cluster
  caption: Up to $max_members typical members, and the centroid in grey.$downsampling
  columns: &scaled_price {level: [Scaled price, .2f, "0 is its low, 1 its high"]}
  chart:
    height: 200
    encoding: {x: date, y: {field: level, title: Scaled price}}
    layer:
      - mark: {type: line, strokeWidth: 1.3}
        transform: &members [filter: "!datum._is_centroid"]
        encoding: {color: {field: series, legend: {columns: 2, labelLimit: 130}}}
      - {mark: {type: line, color: $grey, strokeWidth: 4, opacity: 0.6}, transform: &centroids [filter: datum._is_centroid]}

scaled_prices:
  name: Scaled prices
  caption: Up to $max_members series of each cluster.$downsampling
  columns: *scaled_price
  chart:
    layer: [{mark: {type: line, strokeWidth: 1.2}, encoding: {x: date, y: level, detail: series, color: *cluster_color}}]

pca_variance:
  name: Variance
  title: Variance explained
  caption: K-means uses the fewest components that reach 80%.
  columns: {variance_ratio: [Fraction of variance, .1%], cumulative_ratio: [Running total, .1%]}
  chart:
    encoding: {x: &component {field: component, axis: {labelAngle: 0, labelOverlap: true}}, y: {field: variance_ratio, scale: {zero: true}}}
    layer:
      - {mark: bar, encoding: {color: {field: category, scale: {domain: [Retained, Dropped], range: [$blue, $grey]}}}}
      - {mark: {type: text, dy: -7}, encoding: {text: variance_ratio}}

cluster_elbow:
  name: Elbow
  title: "How many clusters: the elbow"
  caption: The large dot is the number used.
  columns: {k: [Clusters, d], distortion: [Distortion, ",.2f", sum of squares], is_chosen: [Used]}
  chart:
    encoding: {x: {field: k, type: ordinal, axis: {labelAngle: 0}}, y: distortion}
    layer:
      - {mark: {type: line, color: $blue, point: {color: $blue}}}
      - {mark: {type: point, color: $orange, size: 220}, transform: &chosen [filter: datum.is_chosen]}
      - {mark: {type: text, dx: 24, dy: -12}, transform: *chosen, encoding: {text: distortion}}

pca_loadings:
  name: Loadings
  title: What each component stands for
  caption: "Loadings: the correlation of a feature with a component."
  columns: {measure: [Loading, .2f]}
  chart:
    height: {step: 22}
    encoding: {x: *component, y: feature}
    layer: [*correlation_cells, {mark: text, encoding: {text: measure}}]

series_features:
  name: Features
  title: How each series behaves
  caption: Each feature against the panel's mean, for up to $max_series typical series.
  columns: {level: [Value, ",.3f"], measure: [Gap, +.1f, standard deviations]}
  chart:
    height: {step: 22}
    encoding: {x: {field: series, axis: *small_labels}, y: feature}
    layer: [{mark: rect, encoding: {color: {field: measure, scale: {domain: [-3, 0, 3], range: $diverging_colors, interpolate: rgb, clamp: true}}}}]

# Growth clusters
indexed_paths:
  name: $method_label indexed paths
  title: "$method_label: indexed paths"
  caption: $similarity Each numbered centroid, with up to $max_members members.$downsampling
  columns: {level: [Index, .2f, 1 on $start_date]}
  chart:
    height: 320
    encoding: {x: date, y: {field: level, scale: {type: $scale_type, nice: false}}, detail: series, color: *cluster_color}
    layer:
      - {mark: {type: line, strokeWidth: 0.8, opacity: 0.4}, transform: *members}
      - {mark: {type: line, strokeWidth: 3}, transform: *centroids}
      - mark: {type: text, align: left, dx: 5, fontWeight: 700, fontSize: 13}
        transform:
          - joinaggregate: [{op: max, field: date, as: _end}]
          - filter: datum._is_centroid && +datum.date == +datum._end
        encoding: {text: cluster}

dendrogram:
  name: $method_label dendrogram
  title: "$method_label: dendrogram"
  caption: Series that merge further left are more alike.$scale_notice
  columns: {step: [Merge, d], height: [Distance at the merge, ",.2f"], series_count: [Series merged, d]}
  chart:
    height: $height
    encoding: {y: {field: _position, axis: null, scale: {reverse: true, nice: false, padding: 8}}}
    layer:
      - {mark: &branch {type: rule, color: $grey}, encoding: {x: &height {field: height, scale: {zero: true, type: $scale_type}}, x2: _start}}
      - {mark: *branch, encoding: {x: *height, y2: _right_position}}
      - mark: {type: point, size: $leaf_size}
        transform: &leaves [filter: isValid(datum.series)]
        encoding: {x: {datum: 0}, color: *cluster_color, shape: *cluster_shape}
      - {when: $has_labels, mark: {type: text, align: right, dx: -9, limit: 130}, transform: *leaves, encoding: {x: {datum: 0}, text: series}}
