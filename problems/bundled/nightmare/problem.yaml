problem_format_version: 2025-09
name:
  en: Nightmare
  zh-CN: 噩梦
  zh-TW: 噩夢
uuid: 047b2986-2e92-4c88-b9cc-7b635363a890
credits:
  packagers: The gavel authors
source: HDU Online Judge, problem 1072
license: educational
rights_owner: The gavel authors
limits:
  time_limit: 1
  memory: 64
  time_multipliers:
    ac_to_time_limit: 3
keywords: [breadth-first search, grid]
