models:
  - name: int_wasde_releases
    description: >
      A row per report and file, with the report's release date. The file with the lowest
      source_rank takes precedence. CSV ranks before XML, then a later version before an earlier
      one.
    data_tests:
      - unique_key: {arguments: {columns: [report_month, file_id]}}

unit_tests:
  - name: test_wasde_releases_ranks_repost_first_and_retains_release_date
    description: Both CSV files rank before the XML files, even the one with a later date.
    model: int_wasde_releases
    given:
      - input: ref('stg_wasde')
        format: csv
        rows: |
          report_month,date,file_id
          2030-03-01,2030-03-12,original
          2030-03-01,2030-03-14,repost
          2030-03-01,2030-03-09,early_xml
          2030-03-01,2030-03-20,late_xml
      - input: ref('stg_files')
        format: csv
        rows: |
          file_id,source_file,layout
          original,2030-03.csv,WASDE CSV
          repost,2030-03-V2.csv,WASDE CSV
          early_xml,2030-03-09.xml,WASDE XML
          late_xml,2030-03-20.xml,WASDE XML
      - input: ref('wasde_reposts')
        rows: []
    expect:
      format: csv
      rows: |
        file_id,report_date,source_rank
        repost,2030-03-12,1
        original,2030-03-12,2
        late_xml,2030-03-12,3
        early_xml,2030-03-12,4
