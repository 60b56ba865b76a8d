with scores as (
    select * from {{ ref('int_cumulative_scores') }}
    where span = 'all_years'
),

latest_records as (
    select
        *,
        last_year as contract_year
    from {{ ref('track_record') }}
    where span = 'all_years'
)

select
    study,
    spread,
    model,
    contract_year,
    scores.last_date + 1 as valid_from,
    lead(scores.last_date, 1, date '9999-12-31') over by_year as valid_to,
    scores.is_latest,
    scores.year_count::integer as years,
    scores.win_count::integer as years_won,
    scores.skill,
    latest_records.skill_low,
    latest_records.skill_high,
    scores.inside_50_count / scores.day_count as coverage_50,
    scores.inside_80_count / scores.day_count as coverage_80,
    case
        when scores.is_latest then latest_records.verdict
        when scores.skill > 0 then 'ahead of seasonal'
        when scores.skill <= 0 then 'no better than seasonal'
    end as verdict,
    case
        when scores.is_latest then nullif(latest_records.verdict, 'better than seasonal')
        when scores.win_count <= scores.year_count / 2
            then
                format(
                    'better than seasonal in only {} of {} years by this day',
                    scores.win_count, scores.year_count
                )
    end as caveat
from scores
left join latest_records using (study, spread, model, contract_year)
window by_year as (partition by study, spread, model order by contract_year)
order by study, spread, model, contract_year
