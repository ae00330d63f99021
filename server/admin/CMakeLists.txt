# The dashboard's files are joined into one page, which becomes an array of bytes.
function(zeno_embed_dashboard output)
  foreach(part page.html style.css types.js dom.js text.js api.js steady_list.js live_field.js question.js actions.js
               connection.js session.js tick_graph.js figures.js map_view.js map_panel.js player_list.js
               player_details.js bans.js match_controls.js rules_form.js entity_list.js log.js main.js)
    set(path ${CMAKE_CURRENT_SOURCE_DIR}/dashboard/${part})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    cmake_path(GET part EXTENSION ending)
    file(READ ${path} text)
    string(APPEND all${ending} "${text}")
  endforeach()
  string(REPLACE "<style></style>" "<style>${all.css}</style>" page "${all.html}")
  string(REPLACE "</script>" "${all.js}</script>" page "${page}")
  # A browser hashes the script for its content policy after doing the same.
  string(REPLACE "\r" "" page "${page}")
  string(HEX "${page}" digits)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${digits})
  file(CONFIGURE OUTPUT ${output} CONTENT "${bytes}0\n")
endfunction()
zeno_embed_dashboard(${CMAKE_CURRENT_BINARY_DIR}/dashboard_page.inc)

zeno_library(zeno_http
  http/client.c http/connections.c http/listening_socket.c http/port.c http/request.c)
target_link_libraries(zeno_http PUBLIC zeno_jobs zeno_program PkgConfig::MICROHTTPD PkgConfig::CJSON)

zeno_library(zeno_admin admin.c
  auth/guard.c auth/token.c
  ctl/actions.c ctl/ctl.c ctl/table.c
  routes/bans.c routes/dashboard.c routes/map.c routes/map_picture.c routes/match.c routes/metrics.c
  routes/player_lists.c routes/players.c routes/positions.c routes/router.c routes/status.c
  routes/ban_target.c routes/entities.c routes/log.c routes/map_list.c
  stats/activity_log.c stats/slot_counts.c stats/tick_stats.c)
target_include_directories(zeno_admin PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(zeno_admin PUBLIC zeno_access zeno_http zeno_loaded_map zeno_match zeno_query zeno_settings
                                        zeno_transport PRIVATE PkgConfig::SODIUM m)
