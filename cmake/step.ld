/* A rollback restores a step's vars and nothing else, so a step may have no other memory. */
ASSERT(SIZEOF(.data) + SIZEOF(.bss) + SIZEOF(.tdata) + SIZEOF(.tbss) == 0,
       "this step has a writable global or static variable; keep state in vars, and declare the rest const")
