target_sources(zeno_client PRIVATE ../library/surroundings.c)
