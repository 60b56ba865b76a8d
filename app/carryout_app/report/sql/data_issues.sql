-- A subject such as "corn Z2024" concerns the input named by its first word.
select
    issues.severity,
    study,
    issues.subject as issue_subject,
    issues.message,
    issues.issue_code,
    studies.kind as _study_kind,
    series_catalog.label as _label,
    coalesce(series_catalog.series, split_part(issues.subject, ' ', 1)) as _input
from data_issues as issues
left join studies using (study)
left join series_catalog on issues.subject = series_catalog.series
order by list_position(['error', 'warning', 'info'], issues.severity), issue_subject, issues.message
