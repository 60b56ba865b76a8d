-- The median measure between bins of series. A bin is labelled with its first series and the count
-- of its other series.
with pairs as (
    select
        series,
        other_series,
        correlation as measure
    from price_correlations
    where $measure = 'correlation' and study = $study
    union all
    select
        series,
        other_series,
        coalesce(distance_of_distances, distance) as measure
    from cluster_pairs
    where $measure = 'distance' and study = $study and method = $method
),

sorted as (
    select
        series,
        case $sort_key when 'cluster' then cluster when 'leaf_position' then leaf_position end
            as sort_value,
        row_number() over (order by sort_value, series) - 1 as series_index,
        series_index * $max_bins // $series_count as bin
    from clusters
    where study = $study and method = $method
),

bins as (
    select
        series,
        sorted.bin,
        arg_min(coalesce(series_catalog.unique_label, series), sorted.series_index) over same_bin
        || if(count(*) over same_bin > 1, format(' +{}', count(*) over same_bin - 1), '') as label
    from sorted
    left join series_catalog using (series)
    window same_bin as (partition by sorted.bin)
)

select
    y_bins.label as series,
    x_bins.label as other_series,
    median(pairs.measure) as measure
from pairs
inner join bins as y_bins on pairs.series = y_bins.series
inner join bins as x_bins on pairs.other_series = x_bins.series
group by y_bins.bin, y_bins.label, x_bins.bin, x_bins.label
order by y_bins.bin, x_bins.bin
