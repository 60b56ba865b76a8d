-- The skill that the balance sheet features add to a model of the front price alone.
select
    study,
    spread,
    round(max(skill) filter (where model = 'price_only'), 2) as price_only_skill,
    round(max(skill) filter (where model = 'carryout'), 2) as carryout_skill,
    round(carryout_skill - price_only_skill, 2) as incremental_skill
from {{ ref('track_record') }}
where span = 'all_years'
group by study, spread
order by study asc, incremental_skill desc
