# The dashboard's files are joined into one page, which becomes an array of bytes.
function(zeno_embed_dashboard output)
  foreach(part page.html style.css api.js map_view.js tick_graph.js player_table.js main.js)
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

zeno_library(zeno_admin
  http_connections.c http_port.c job.c request.c
  admin.c census.c dashboard.c guard.c map_picture.c metrics.c routes.c stage.c token.c vitals.c
  ban_routes.c map_routes.c match_routes.c player_lists.c player_routes.c status_routes.c
  ctl.c ctl_actions.c ctl_table.c http_client.c
  agones.c query.c)
target_include_directories(zeno_admin PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(zeno_admin PUBLIC zeno_access zeno_match zeno_map zeno_settings zeno_program zeno_transport PkgConfig::LIBUV
                                 PRIVATE PkgConfig::MICROHTTPD PkgConfig::CJSON PkgConfig::SODIUM m)
