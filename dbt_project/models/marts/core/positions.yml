models:
  - name: positions
    description: Who held each market, and when was that known? A row per commodity and date of CFTC's disaggregated Commitments of Traders. It has the futures-only report, or the futures-and-options report for a commodity that has no other.
    data_tests:
      - unique_key: {arguments: {columns: [commodity, date]}}
    columns:
      - {name: commodity, data_type: varchar, description: "The commodity whose cftc_code is the report's contract market code."}
      - {name: date, data_type: date, description: "The day at whose close the positions were held, usually a Tuesday."}
      - {name: available_date, data_type: date, description: "The first business day of the exchange after release_date. Its settle is the first to follow the release."}
      - {name: open_interest, data_type: bigint, description: "Open contracts in all delivery months."}
      - {name: managed_money_long, data_type: bigint, description: "Long contracts of managed money (funds), without spreading."}
      - {name: managed_money_short, data_type: bigint, description: "Short contracts of managed money (funds), without spreading."}
      - {name: producer_long, data_type: bigint, description: "Long contracts of producers, merchants, processors and users."}
      - {name: producer_short, data_type: bigint, description: "Short contracts of producers, merchants, processors and users."}
      - {name: swap_dealer_long, data_type: bigint, description: "Long contracts of swap dealers, without spreading."}
      - {name: swap_dealer_short, data_type: bigint, description: "Short contracts of swap dealers, without spreading."}
      - {name: other_reportable_long, data_type: bigint, description: "Long contracts of other reportable traders, without spreading."}
      - {name: other_reportable_short, data_type: bigint, description: "Short contracts of other reportable traders, without spreading."}
      - {name: nonreportable_long, data_type: bigint, description: "Long contracts of traders below the reporting level."}
      - {name: nonreportable_short, data_type: bigint, description: "Short contracts of traders below the reporting level."}
      - {name: release_date, data_type: date, description: "The day on which CFTC released the report, after the settlement."}
      - {name: includes_options, data_type: boolean, description: "Whether the counts include options, as futures equivalents. It is the same in all rows of a commodity."}

unit_tests:
  - name: test_positions_have_one_report_per_commodity
    model: positions
    given:
      - input: ref('int_position_values')
        format: csv
        rows: |
          commodity,includes_options,measure,date,value
          corn,false,managed_money_long,2024-03-05,10
          corn,false,managed_money_short,2024-03-05,4
          corn,true,managed_money_long,2024-03-05,11
          corn,true,managed_money_long,2024-03-12,12
          oats,true,managed_money_long,2024-03-05,3
    expect:
      format: csv
      rows: |
        commodity,date,managed_money_long,managed_money_short,includes_options
        corn,2024-03-05,10,4,false
        oats,2024-03-05,3,,true
