# The built-in exchanges. Each has the default base calendar, XNYS: the holidays package's XCME
# starts in 2000, and counts Memorial Day and Labor Day, which have no settlement, as trading days.

# The calendar of a commodity that names no exchange.
us: &us
  # NYSE closures on which the CBOT traded, or closed without moving any contract date.
  extra_trading_days: [
    1959-11-03, 1961-05-29, 1961-11-07, 1963-11-05, 1963-11-25, 1965-11-02, 1967-11-07,
    1968-06-12, 1968-06-19, 1968-06-26, 1968-07-03, 1968-07-05, 1968-07-10, 1968-07-17,
    1968-07-24, 1968-07-31, 1968-08-07, 1968-08-14, 1968-08-21, 1968-08-28, 1968-09-04,
    1968-09-11, 1968-09-18, 1968-09-25, 1968-10-02, 1968-10-09, 1968-10-16, 1968-10-23,
    1968-10-30, 1968-11-06, 1968-11-13, 1968-11-20, 1968-11-27, 1968-12-04, 1968-12-11,
    1968-12-18, 1969-02-10, 1969-03-31, 1972-12-28, 1973-01-25, 1977-07-14, 1985-09-27,
    1994-04-27, 2001-09-11, 2001-09-12, 2001-09-13, 2001-09-14, 2007-01-02, 2012-10-29,
    2012-10-30, 2018-12-05, 2025-01-09,
  ]

cbot:
  <<: *us
  symbol_suffixes: [CBOT, CBT, XCBT, KCBT, CME]
  yahoo_suffix: CBT
  databento_dataset: GLBX.MDP3

cme:
  <<: *us
  symbol_suffixes: [CME, XCME]
  yahoo_suffix: CME
  databento_dataset: GLBX.MDP3

mgex:
  <<: *us
  symbol_suffixes: [MGEX, MGE, XMGE, MIAX]

ice_us:
  <<: *us
  symbol_suffixes: [ICE, ICEUS, IFUS, NYBOT, NYB]
  yahoo_suffix: NYB
  databento_dataset: IFUS.IMPACT

nymex:
  <<: *us
  symbol_suffixes: [NYMEX, NYM, XNYM, CME]
  yahoo_suffix: NYM
  databento_dataset: GLBX.MDP3
  # The trading floor closed on the day after Thanksgiving, and next to some other holidays.
  extra_holidays: [
    1983-11-25, 1984-11-23, 1984-12-24, 1985-11-29, 1985-12-24, 1986-11-28, 1987-11-27,
    1988-11-25, 1990-12-24, 1992-11-27, 1992-12-24, 1993-11-26, 1993-12-31, 1994-04-27,
    1994-11-25, 1995-11-24, 1996-11-29, 1997-11-28, 1998-11-27, 1999-11-26, 1999-12-31,
    2000-11-24, 2001-11-23, 2001-12-24, 2002-11-29, 2003-11-28, 2003-12-26, 2004-11-26,
    2004-12-31, 2005-11-25,
  ]
