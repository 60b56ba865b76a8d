{{ config(materialized='ephemeral') }}

with clusters as (
    select * from {{ ref('clusters') }}
),

features as (
    select * from {{ ref('series_features') }}
),

definitions as (
    select * from {{ ref('stg_feature_definitions') }}
),

feature_means as (
    select
        clusters.study,
        clusters.method,
        clusters.cluster,
        features.feature,
        avg(features.z_score order by features.series) as z_score
    from clusters
    inner join features on clusters.study = features.study and clusters.series = features.series
    group by all
),

-- Related features have the same phrase, so grouping by phrase lists it once.
feature_phrases as (
    select
        feature_means.study,
        feature_means.method,
        feature_means.cluster,
        if(feature_means.z_score > 0, definitions.when_high, definitions.when_low) as phrase,
        max(abs(feature_means.z_score)) as abs_z_score
    from feature_means
    inner join definitions on feature_means.feature = definitions.feature
    where abs(feature_means.z_score) >= 0.5
    group by all
),

centroid_peaks as (
    select
        study,
        method,
        cluster,
        first(date order by value desc, date asc) as peak_date
    from {{ ref('cluster_centroids') }}
    where method != 'kmeans'
    group by all
),

cluster_growth as (
    select distinct
        study,
        method,
        cluster,
        median(growth) over (partition by study, method, cluster) as median_growth,
        (1 + median_growth)
        / (1 + greatest(median(growth) over (partition by study), 0)) as growth_ratio
    from clusters
)

select
    study,
    method,
    cluster,
    array_to_string(list(phrase order by abs_z_score desc, phrase asc)[:3], ', ') as description
from feature_phrases
group by study, method, cluster

union all

select
    centroid_peaks.study,
    centroid_peaks.method,
    centroid_peaks.cluster,
    format(
        '{} (median {:+.0f}%), highest on {}',
        case
            when cluster_growth.median_growth < -0.05 then 'decline'
            when cluster_growth.median_growth <= 0.05 then 'flat'
            when cluster_growth.growth_ratio > 1.2 then 'fast growth'
            when cluster_growth.growth_ratio < 1 / 1.2 then 'slow growth'
            else 'typical growth'
        end,
        100 * cluster_growth.median_growth,
        centroid_peaks.peak_date
    ) as description
from centroid_peaks
inner join cluster_growth
    on centroid_peaks.study = cluster_growth.study
        and centroid_peaks.method = cluster_growth.method
        and centroid_peaks.cluster = cluster_growth.cluster
