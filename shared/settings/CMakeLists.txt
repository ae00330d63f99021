zeno_library(zeno_settings mode_config.c secret_text.c settings.c settings_sources.c)
target_link_libraries(zeno_settings PUBLIC zeno_rules_json PRIVATE PkgConfig::SODIUM)

# Only the server prints its settings.
if(NOT WIN32)
  target_sources(zeno_settings PRIVATE settings_output.c)
endif()
