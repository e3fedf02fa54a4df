rules:
  - { type: pass_rate, minPercent: 60 }
  - { type: group_pass_rate, key: topic, value: hours, minPercent: 100 }
  - { type: total_cost, maxCostUsd: 0.50 }
