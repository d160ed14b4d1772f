problem_format_version: 2025-09
name:
  en: Push Box
  zh-CN: 推箱子
  zh-TW: 推箱子
uuid: 9c7c9ef4-3c22-4e09-8d3a-51bec43f70c4
credits:
  packagers: The gavel authors
source: HDU Online Judge, problem 1732
license: educational
rights_owner: The gavel authors
limits:
  time_limit: 5
  memory: 256
  time_multipliers:
    ac_to_time_limit: 3
keywords: [breadth-first search, sokoban]
