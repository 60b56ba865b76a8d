seeds:
  - name: cftc_release_delays
    description: >
      A row per range of Commitments of Traders reports that CFTC released off its regular schedule.
      The reports of the weeks from first_date to last_date were released on release_date, or no
      later than that if the cause says upper bound.
