zeno_library(zeno_controller
  angle.c field.c
  collision/capsule.c collision/cast.c collision/collision.c collision/kernels_portable.c collision/nearby.c
  collision/prism.c collision/solid.c collision/tree.c collision/tree_search.c collision/tree_memory_${ZENO_PLATFORM}.c
  movement/character.c movement/flight.c movement/ground.c movement/overlap.c movement/planes.c movement/probe.c
  movement/progress.c movement/stairs.c movement/steering.c movement/walking.c
  movement/blocked_walk.c movement/crushing.c movement/pushing.c movement/riding.c movement/stride.c)
target_link_libraries(zeno_controller PUBLIC m)

# Lets the compiler work out both sides of a choice, and so vectorise it. No value changes.
target_compile_options(zeno_controller PRIVATE -fno-trapping-math)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_sources(zeno_controller PRIVATE collision/kernels_avx2.c)
  target_compile_definitions(zeno_controller PRIVATE ZENO_HAS_AVX2_KERNELS)
  set_source_files_properties(collision/kernels_avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  target_sources(zeno_controller PRIVATE collision/kernels_neon.c)
  target_compile_definitions(zeno_controller PRIVATE ZENO_HAS_NEON_KERNELS)
endif()

zeno_library(zeno_sim
  world/arrow_curve.c world/arrow_sweep.c world/arrows.c world/body.c world/body_text.c world/command.c
  world/commands.c world/event.c world/grid.c world/hash.c world/history.c world/push.c world/queue.c world/skills.c
  world/kind_map.c world/tick.c world/timeline.c world/world.c
  world/entities.c world/entity.c world/game_step.c world/queries.c world/shapes.c
  world/body_step.c world/arrow_flight.c world/bubbles.c world/path.c world/rewind.c world/solid_index.c world/solids.c)
target_include_directories(zeno_sim PUBLIC ../include)
target_link_libraries(zeno_sim PUBLIC zeno_controller m)
