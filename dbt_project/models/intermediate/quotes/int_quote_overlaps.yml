models:
  - name: int_quote_overlaps
    description: >
      A row per source that overlaps a better-ranked source, with statistics of its relative
      difference from the best-ranked value on each overlapping date. best_overlap_rank is the best
      rank that it overlaps, and best_matching_rank the best that it matches within 1e-4 on some
      date. has_basis_change marks a systematic difference, as after a split or a dividend
      adjustment.
    data_tests:
      - unique_key: {arguments: {columns: [instrument_id, source_rank]}}

unit_tests:
  - name: test_quote_overlaps_distinguishes_basis_change_from_revision
    description: Each instrument has a new file, at 100 on days 1 to 10, and an old one on days 0 to 10.
    model: int_quote_overlaps
    given:
      - input: ref('stg_quotes')
        format: sql
        rows: |
          select instrument, file_id, date '2024-01-01' + day::integer as date,
              case
                  when file_id = 'new' then 100
                  when instrument = 'revised' then if(day = 4, 130, 100)
                  when instrument = 'rounded' then if(day % 2 = 0, 100.4, 99.6)
                  when instrument = 'dividend' then 100.4
                  when instrument = 'split' then if(day < 7, 200, 100)
              end::double as value
          from unnest(['revised', 'rounded', 'dividend', 'split']) as names (instrument),
              unnest(['new', 'old']) as files (file_id), range(11) as days (day)
          where day > 0 or file_id = 'old'
      - input: ref('int_quote_sources_ranked')
        format: sql
        rows: |
          select *, true as has_multiple_sources, null::varchar as commodity
          from (values ('revised', 1), ('rounded', 2), ('dividend', 3), ('split', 4))
                  as names (instrument, instrument_id),
              (values ('new', 1), ('old', 2)) as files (file_id, source_rank)
    expect:
      format: csv
      rows: |
        instrument_id,restated_count,has_basis_change
        1,1,false
        2,10,false
        3,10,true
        4,6,true
