target_sources(zeno_client PRIVATE opening.c playback.c sights.c)
