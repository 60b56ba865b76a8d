seeds:
  - name: publication_schedules
    description: >
      A row per series whose frequency and publication lag are known. A row named group/* gives the
      lag of that group's other series of that frequency. FRED receives some daily series, such as
      crude oil prices and exchange rates, once a week.
