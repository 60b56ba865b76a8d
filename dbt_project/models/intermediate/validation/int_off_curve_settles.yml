models:
  - name: int_off_curve_settles
    description: >
      A row per settle that neither the contract's last accepted settle nor the day's other
      contracts support.
