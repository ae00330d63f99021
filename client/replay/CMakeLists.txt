target_sources(zeno_client PRIVATE open.c playback.c queries.c)
