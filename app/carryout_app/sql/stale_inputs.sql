-- The inputs of each spreads study that are too old on a day.
-- Parameters: $1 studies, $2 today, $3 max_price_age in weekdays, $4 max_report_age in days.
with latest_dates as (
    select
        studies.study,
        max(board.settle_date) as last_settle_date,
        max(board.report_date) as last_report_date,
        len(list_filter(
            generate_series(last_settle_date + 1, $2, interval 1 day),
            lambda midnight: isodow(midnight) <= 5  -- noqa: RF02
        )) as weekday_count
    from (select unnest($1::varchar[]) as study) as studies
    left join spread_board as board using (study)
    group by studies.study
),

feature_dates as (
    select
        study,
        feature,
        max(date) as last_date,
        max(max(date)) over (partition by study) as study_date
    from spread_features
    group by study, feature
)

select
    study,
    'prices' as input,
    last_settle_date as last_date,
    coalesce(
        format('The last settle is of {}, {} weekdays ago.', last_settle_date, weekday_count),
        'The study has no prices. See `carryout status`.'
    ) as message
from latest_dates
where last_settle_date is null or weekday_count > $3
union all
select
    study,
    'wasde' as input,
    last_report_date as last_date,
    format('The last WASDE is of {}, {} days ago.', last_date, $2 - last_date) as message
from latest_dates
where $2 - last_report_date > $4
union all
select
    study,
    features.label as input,
    feature_dates.last_date,
    format('The series {} has no current value.', features.label) as message
from study_features as features
semi join latest_dates using (study)
left join feature_dates using (study, feature)
where
    features.kind = 'series'
    and coalesce(feature_dates.last_date < feature_dates.study_date, true)
order by study, input
