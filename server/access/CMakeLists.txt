zeno_library(zeno_access
  access.c ban.c ban_file.c ban_list.c keys.c save_thread.c secrets.c spent_tokens.c state_dir.c token.c
  token_command.c)
target_link_libraries(zeno_access PUBLIC zeno_match zeno_program PRIVATE PkgConfig::CJSON PkgConfig::SODIUM Threads::Threads m)
