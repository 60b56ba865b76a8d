{% for topic in ['name', 'series', 'calendar', 'run'] %}
    select
        severity,
        issue_code,
        study,
        subject,
        message
    from {{ ref('int_panel_' ~ topic ~ '_issues') }}
    {% if not loop.last %}
        union all
    {% endif %}
{% endfor %}
