zeno_suite(match SOURCES arrows_test.c attribution_test.c capacity_test.c clock_test.c crowds_test.c
  downloads_test.c event_log_test.c inputs_test.c joining_test.c overload_test.c profiles_test.c remotes_test.c
  sessions_test.c time_skills_test.c
  following_test.c
  foresight_test.c
  input_clock_test.c
  kinds_test.c
  locale_test.c
  mode_link_test.c
  ../end_to_end/json_query.c
  ../program/scratch_folder.c
  LIBRARIES PkgConfig::CJSON zeno_capacity zeno_host zeno_rig zeno_scenario zeno_tick_schedule)

# Apart, so that ThreadSanitizer need not run the rest.
zeno_suite(map_loading SOURCES map_loading_test.c ../program/scratch_folder.c LIBRARIES zeno_rig)
