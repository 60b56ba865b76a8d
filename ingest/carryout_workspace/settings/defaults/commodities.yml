# The built-in futures markets. The key is the commodity's name in studies.yml and in every table.
# docs/markets.md describes the keys.
corn:
  label: corn                       # its name in the report
  symbols: [ZC, C, ZCE]             # the roots of its contract symbols
  cftc_code: "002602"               # its contract market code in CFTC's reports
  month_codes: HKNUZ                # the listed delivery months
  price_unit: cents/bushel
  point_value: 50                   # dollars per contract for a price change of 1
  crop_year_first_month_code: Z     # the first contract of a marketing year
  wasde_commodity: corn             # the balance sheet that it follows
  default_spreads: [HK, KN, NU, UZ, ZH, HN, NZ, ZN, UH]
  default_fundamentals: [corn, soybeans]
  dollars_below: 30                 # prices below this are in dollars, not cents
  min_price: 60                     # the plausible range of a contract's first settle
  max_price: 2000
  bushels_per_tonne: 39.368
  storage_rates:
    - {announced_on: 2008-12-19, starts_on: 2008-12-19, rate_per_day: 0.165}
    - {announced_on: 2018-07-10, starts_on: 2019-12-19, rate_per_day: 0.265}
  <<: &cbot_grain
    exchange: cbot
    first_notice: {month_offset: -1, day: last}
    listing_years: 6
    daily_tolerance: 0.11
    last_trade: {day: 14}
    last_trade_before: {2000: {day: last, business_days: -7}}   # by contract year

soybeans:
  <<: *cbot_grain
  label: soybeans
  symbols: [ZS, S, ZSE]
  cftc_code: "005602"
  month_codes: FHKNQUX
  price_unit: cents/bushel
  point_value: 50
  crop_year_first_month_code: X
  wasde_commodity: soybeans
  default_spreads: [FH, HK, KN, NQ, QU, UX, XF, NX, XN]
  default_structures:               # in every study, if all legs have prices
    crush: -ZSX + 2.2*ZMZ + 11*ZLZ  # cents per bushel
  default_fundamentals: [soybeans, corn]
  dollars_below: 50
  min_price: 100
  max_price: 4000
  bushels_per_tonne: 36.7437
  storage_rates:
    - {announced_on: 2008-11-19, starts_on: 2008-11-19, rate_per_day: 0.165}
    - {announced_on: 2018-07-10, starts_on: 2019-11-19, rate_per_day: 0.265}

# The wheat rates are the results of CME's notices (SER numbers). The five notices from 2021-04 to
# 2022-02 are unknown. Move the last `ends_on` forward with each notice that changes nothing.
wheat: &wheat
  <<: *cbot_grain
  label: Chicago wheat
  symbols: [ZW, W, ZWA]
  cftc_code: "001602"
  month_codes: HKNUZ
  price_unit: cents/bushel
  point_value: 50
  crop_year_first_month_code: N
  wasde_commodity: wheat
  default_spreads: [HK, KN, NU, UZ, ZH, NZ, ZN]
  default_fundamentals: [wheat, corn]
  dollars_below: 40
  min_price: 100
  max_price: 3000
  bushels_per_tonne: 36.7437
  storage_rates:
    - &ser_8727 {announced_on: 2021-03-01, starts_on: 2020-12-19, ends_on: 2021-05-18, rate_per_day: 0.165}
    - &ser_8983 {announced_on: 2022-04-26, starts_on: 2022-03-19, rate_per_day: 0.165}
    - {announced_on: 2023-08-29, starts_on: 2023-09-19, rate_per_day: 0.265}   # SER-9246
    - {announced_on: 2024-02-26, starts_on: 2024-03-19, rate_per_day: 0.165}   # SER-9341
    - {announced_on: 2024-04-29, starts_on: 2024-05-19, rate_per_day: 0.265}   # SER-9368
    - {announced_on: 2026-02-24, starts_on: 2026-03-19, rate_per_day: 0.165}   # SER-9694
    # The new floor. From 0.165, every result of the December 2026 window gives this rate.
    - &ser_9809 {announced_on: 2026-08-24, starts_on: 2026-12-19, ends_on: 2027-03-18, rate_per_day: 0.265}
  variable_storage_rate:
    decrease_threshold_pct: 50
    increase_threshold_pct: 80
    step_per_day: 0.1
    change_day: 19
    min_rates:
      - {starts_on: 2010-01-01, rate_per_day: 0.165}
      - {announced_on: 2026-08-24, starts_on: 2026-12-19, rate_per_day: 0.265}

kc_wheat:
  <<: *wheat
  label: KC wheat
  symbols: [KE, KW, KWE]
  cftc_code: "001612"
  storage_rates:
    - *ser_8727
    - *ser_8983
    - {announced_on: 2025-04-29, starts_on: 2025-05-19, rate_per_day: 0.265}   # SER-9560
    - {announced_on: 2026-06-29, starts_on: 2026-07-19, rate_per_day: 0.165}   # SER-9973
    - *ser_9809
  wasde_class: wheat_hard_red_winter

soybean_meal:
  <<: *cbot_grain
  label: soybean meal
  symbols: [ZM, SM, ZME]
  cftc_code: "026603"
  month_codes: FHKNQUVZ
  price_unit: dollars/short ton
  point_value: 100
  crop_year_first_month_code: V
  wasde_commodity: soybean_meal
  default_spreads: [FH, HK, KN, NQ, QU, UV, VZ, ZF, NZ]
  default_fundamentals: [soybean_meal, soybeans]
  min_price: 40
  max_price: 1500

soybean_oil:
  <<: *cbot_grain
  label: soybean oil
  symbols: [ZL, BO, ZLE]
  cftc_code: "007601"
  month_codes: FHKNQUVZ
  price_unit: cents/pound
  point_value: 600
  crop_year_first_month_code: V
  wasde_commodity: soybean_oil
  default_spreads: [FH, HK, KN, NQ, QU, UV, VZ, ZF, NZ]
  default_fundamentals: [soybean_oil, soybeans]
  dollars_below: 2
  min_price: 6
  max_price: 200

oats:
  <<: *cbot_grain
  symbols: [ZO, O, ZOE]
  ambiguous_symbols: [O]
  cftc_code: "004603"
  month_codes: HKNUZ
  price_unit: cents/bushel
  point_value: 50
  crop_year_first_month_code: N
  dollars_below: 20
  min_price: 40
  max_price: 1500

rough_rice:
  <<: *cbot_grain
  symbols: [ZR, RR, ZRE]
  ambiguous_symbols: [RR]
  cftc_code: "039601"
  month_codes: FHKNUX
  price_unit: dollars/hundredweight
  point_value: 2000
  crop_year_first_month_code: U
  wasde_commodity: rice
  min_price: 2
  max_price: 60

spring_wheat:
  <<: *cbot_grain
  exchange: mgex
  symbols: [MWE, MW]
  ambiguous_symbols: [MW]
  cftc_code: "001626"
  month_codes: HKNUZ
  price_unit: cents/bushel
  point_value: 50
  crop_year_first_month_code: U
  wasde_commodity: wheat
  wasde_class: wheat_hard_red_spring
  default_spreads: [HK, KN, NU, UZ, ZH, NZ, ZN]
  default_fundamentals: [wheat, corn]
  dollars_below: 40
  min_price: 100
  max_price: 3000
  bushels_per_tonne: 36.7437

cotton:
  exchange: ice_us
  symbols: [CT, CTE]
  ambiguous_symbols: [CT]
  cftc_code: "033661"
  month_codes: HKNVZ
  price_unit: cents/pound
  point_value: 500
  first_notice: {month_offset: -1, day: last, business_days: -4}
  last_trade: {day: last, business_days: -16}
  listing_years: 6
  crop_year_first_month_code: V
  wasde_commodity: cotton
  default_spreads: [HK, KN, NZ, ZH, ZN]   # October is too illiquid
  dollars_below: 5
  min_price: 15
  max_price: 400
  daily_tolerance: 0.11

sugar:
  exchange: ice_us
  symbols: [SB, SBE]
  ambiguous_symbols: [SB]
  cftc_code: "080732"
  month_codes: HKNV
  price_unit: cents/pound
  point_value: 1120
  first_notice: {month_offset: -1, day: last, business_days: 1}
  last_trade: {month_offset: -1, day: last}
  listing_years: 6
  crop_year_first_month_code: V
  dollars_below: 1
  min_price: 1
  max_price: 100

coffee:
  exchange: ice_us
  symbols: [KC, KCE]
  ambiguous_symbols: [KC]
  cftc_code: "083731"
  month_codes: HKNUZ
  price_unit: cents/pound
  point_value: 375
  first_notice: {month_offset: -1, day: last, business_days: -6}
  last_trade: {day: last, business_days: -8}
  listing_years: 6
  crop_year_first_month_code: Z
  dollars_below: 15
  min_price: 30
  max_price: 1000
  daily_tolerance: 0.25
  curve_tolerance: 0.4

live_cattle:
  exchange: cme
  symbols: [LE, LC, GLE]
  ambiguous_symbols: [LE, LC]
  cftc_code: "057642"
  month_codes: GJMQVZ
  price_unit: cents/pound
  point_value: 400
  first_notice: {day: 7, weekday: friday, business_days: 1}
  first_delivery: {day: 7, weekday: friday, business_days: 9}
  last_trade: {day: last}
  listing_years: 6
  dollars_below: 10
  min_price: 15
  max_price: 600
  daily_tolerance: 0.11

feeder_cattle:
  exchange: cme
  symbols: [GF, FC]
  ambiguous_symbols: [GF, FC]
  cftc_code: "061641"
  month_codes: FHJKQUVX
  price_unit: cents/pound
  point_value: 500
  # The eighth day excludes the Thursday after Thanksgiving.
  last_trade: {day: last, weekday: thursday, holiday_free_days: 8}
  final_settlement_days: 1
  listing_years: 6
  dollars_below: 10
  min_price: 15
  max_price: 900
  daily_tolerance: 0.11

lean_hogs:
  exchange: cme
  symbols: [HE, LH]
  ambiguous_symbols: [HE, LH]
  cftc_code: "054642"
  month_codes: GJKMNQVZ
  price_unit: cents/pound
  point_value: 400
  last_trade: {month_offset: -1, day: last, business_days: 10}
  final_settlement_days: 2
  listing_years: 6
  default_spreads: [GJ, JM, MN, NQ, QV, VZ, ZG]   # May is too illiquid
  dollars_below: 5
  min_price: 15
  max_price: 300
  daily_tolerance: 0.15
  neighbour_tolerance: 0.5   # summer months can be far above winter months

crude_oil:
  exchange: nymex
  symbols: [CL, CLE]
  ambiguous_symbols: [CL]
  cftc_code: "067651"
  month_codes: FGHJKMNQUVXZ
  price_unit: dollars/barrel
  point_value: 1000
  first_notice: {month_offset: -1, day: 25, business_days: -1}
  last_trade: {month_offset: -1, day: 25, business_days: -3}
  last_trade_before: {1985: {month_offset: -1, day: 25, business_days: -5}}
  # The exchange did not count the day after Thanksgiving or Christmas Eve for these contracts.
  contract_dates:
    Z2006: {last_trade: 2006-11-17}
    Z2007: {last_trade: 2007-11-16}
    F2008: {last_trade: 2007-12-18}
    Z2011: {last_trade: 2011-11-18}
    Z2012: {last_trade: 2012-11-16}
  min_price: 5
  max_price: 400
  # The tolerances apply to the price plus 100: May 2020 fell by 0.64, from 18.27 to -37.63.
  price_floor: -100
  daily_tolerance: 0.11
  delivery_tolerance: 0.7

natural_gas:
  exchange: nymex
  symbols: [NG, NGE]
  ambiguous_symbols: [NG]
  cftc_code: "023651"
  month_codes: FGHJKMNQUVXZ
  price_unit: dollars/MMBtu
  point_value: 10000
  first_notice: {month_offset: -1, day: last, business_days: -1}
  last_trade: {month_offset: -1, day: last, business_days: -2}
  min_price: 0.5
  max_price: 50
  price_floor: -2
  daily_tolerance: 0.25
  neighbour_tolerance: 0.5   # winter months can be far above spring months
  curve_tolerance: 0.4
