/* A rollback restores a step's vars and nothing else, so a step may have no other memory. */
ASSERT(SIZEOF(.data) + SIZEOF(.bss) + SIZEOF(.tls) == 0,
       "this step has a writable global or static variable; keep state in vars, and declare the rest const")
/* CMake offers every target the system's DLLs. An empty table of imports is one row of zeroes. */
ASSERT(SIZEOF(.idata) <= 24, "this step calls a function of Windows; a step may call no library")
