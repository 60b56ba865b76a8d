{% set areas = [
    'ingest', 'validation', 'market', 'cluster', 'spread', 'storage_rate', 'feature', 'driver',
    'scenario'
] %}

with issues as (
    {% for area in areas %}
        select
            severity,
            subject,
            message,
            issue_code,
            study
        from {{ ref('int_' ~ area ~ '_issues') }}
        {% if not loop.last %}
            union
        {% endif %}
    {% endfor %}
)

select
    severity,
    subject,
    message,
    issue_code,
    study
from issues
order by list_position(['error', 'warning', 'info'], severity), subject, message
