studies:
  minerals:
    kind: features
    series:
      - worldbank/Crude oil, average
      - worldbank/Coal, Australian
      - worldbank/Aluminum
      - worldbank/Iron ore, cfr spot
      - worldbank/Copper
      - worldbank/Lead
      - worldbank/Tin
      - worldbank/Nickel
      - worldbank/Zinc
      - worldbank/Gold
      - worldbank/Platinum
      - worldbank/Silver
      - fred/PURANUSDM
    start: 1990-01-01
    end: 2021-03-31
  pink_sheet:
    kind: features
    series: [worldbank/*]
    start: 2003-12-01
    end: 2019-03-31
    features: [paper, dynamics]
  automakers:
    kind: amplitude
    series:
      - auto/M&M
      - auto/ASHOKLEY
      - auto/FMGOETZE
      - auto/MARUTI
      - auto/EICHERMOT
      - auto/BOSCHLTD
      - auto/BAJAJ-AUTO
      - auto/HEROMOTOCO
      - auto/FORCEMOT
    start: 2020-03-24
    end: 2021-03-22
    k: 3
  computers: {kind: amplitude, series: [computer/*], start: 2020-03-24, end: 2021-03-22}
  electrical: {kind: amplitude, series: [electrical/*], start: 2020-03-24, end: 2021-03-22}
  nse: {kind: amplitude, series: [nse/*], exclude: [nse/ORCHPHARMA], linkage: ward, k: 4}
  gdp: {kind: amplitude, series: [wdi/*], start: 2000-01-01, end: 2019-12-31, linkage: ward, k: 4}
  corn: {kind: spreads, commodity: corn, spreads: [HK, KN, NU, UZ, ZH, HN, NZ, ZN, UH]}
