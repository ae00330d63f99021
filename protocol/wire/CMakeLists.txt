zeno_library(zeno_wire course.c credential.c input_message.c journal_entry.c event_message.c play_message.c record.c session_message.c
                       rule_codec.c snapshot.c stream.c threat.c
                       entity_record.c)
target_link_libraries(zeno_wire PUBLIC zeno_base zeno_map_binary zeno_rules zeno_sim PRIVATE PkgConfig::SODIUM)
