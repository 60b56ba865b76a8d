-- The 20 pairs of correlated series (same HRP cluster) with the largest difference in growth.
with hrp as (
    select * from {{ ref('clusters') }}
    where method = 'hrp'
)

select
    faster.study,
    faster.series as faster_series,
    slower.series as slower_series,
    round(100 * faster.growth) as pct_faster_growth,
    round(100 * slower.growth) as pct_slower_growth
from hrp as faster
inner join hrp as slower on faster.study = slower.study and faster.cluster = slower.cluster
where faster.growth > slower.growth
order by faster.growth - slower.growth desc
limit 20
