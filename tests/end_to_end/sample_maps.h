/* Maps small enough to reason about. */
#ifndef ZENO_TESTS_SAMPLE_MAPS_H
#define ZENO_TESTS_SAMPLE_MAPS_H

#define FLOOR_SHAPES "\"shapes\": [{\"box\": {\"center\": [0, -0.5, 0], \"size\": [200, 1, 200]}}]"
#define FLOOR_WITHOUT_SPAWNS "{" FLOOR_SHAPES "}"
#define FLOOR_MAP "{" FLOOR_SHAPES ", \"spawns\": [[0, 0, 0], [6, 0, 0], [0, 0, 6], [6, 0, 6]]}"

#endif
