solver: submissions/accepted/reference.cpp
generator: tools/generator.cpp
shrinker: tools/shrinker.cpp
visualizer: tools/visualizer.cpp
include: tools/include
secret_tests:
  - {name: secret/90-seeded-small, mode: small}
  - {name: secret/91-seeded-mixed, mode: mixed}
