models:
  - name: data_issues
    description: What was excluded, filled, restated or not run, and why? A row per issue.
    data_tests:
      - unique_key: {arguments: {columns: [severity, subject, message]}}
      - expression_is_true:
          name: data_issues_rows_are_valid
          arguments:
            expression: >
              severity in ('error', 'warning', 'info')
              and regexp_full_match(issue_code, '[a-z][a-z0-9_]*')
              and subject is not null
      - references:
          name: data_issues_references_studies
          arguments: {columns: [study], to: "ref('studies')"}
    columns:
      - name: severity
        data_type: varchar
        description: "error: a study was not run. warning: a result is affected. info: handled as documented."
      - {name: subject, data_type: varchar, description: "The study, series, contract or file concerned."}
      - {name: message, data_type: varchar, description: "What happened, and what to do about it."}
      - {name: issue_code, data_type: varchar, description: "The kind of issue, such as weak_drivers. Filter on this column: the wording of message may change."}
      - {name: study, data_type: varchar, description: "The study that the issue belongs to. NULL if it belongs to none."}
