with us_features as (
    select
        coalesce(wasde_class, commodity) as commodity,
        region
    from study_features
    where study = $study and is_always_kept
)

select
    ratios.market_year,
    ratios.ratio,
    100 * ratios.ratio_revision as revision_points
from stock_to_usage as ratios
semi join us_features using (commodity, region)
where ratios.report_date = $report_date and ratios.ratio is not null
order by ratios.market_year desc
limit 2
