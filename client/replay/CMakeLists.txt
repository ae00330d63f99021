target_sources(zeno_client PRIVATE entities.c movers.c game_cursor.c game_queries.c open.c playback.c queries.c)
