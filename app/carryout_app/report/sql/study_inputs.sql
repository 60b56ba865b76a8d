-- The series and commodities of each study, including the series that it excluded as invalid.
with inputs as (
    select
        study,
        series as name
    from clusters
    union
    select
        study,
        subject as name
    from data_issues
    union
    select
        study,
        coalesce(commodity, label) as name
    from study_features
    union
    select
        study,
        commodity as name
    from study_spreads
)

select
    study,
    inputs.name
from studies
left join inputs using (study)
order by study
