#include "map_tool/importing.h"

#include <stdio.h>

#define YARD (MODEL_FOLDER "/yard.obj")

IMPORT_SUITE(start_up);

Test(start_up, an_import_past_the_limit_on_file_size_says_so_and_leaves_no_draft)
{
    FILE *model = fopen("strip.obj", "we");
    for (int x = 0; x < 500; x++)
        fprintf(model, "v %d 0 0\nv %d 0 9\nv %d 0 9\nv %d 0 0\nf -4 -3 -2 -1\n", x, x, x + 1, x + 1);
    fclose(model);
    process_conditions = (start_conditions){.most_file_bytes = 4096};
    expect_text(RUN(1, "zeno-map", "import", "strip.obj", "-o", "out.zmap").messages,
                "out.zmap: cannot be written: File too large");
    cr_expect_eq(scratch_count_files("."), 3, "the model, and the run's stdout and stderr");
}

Test(start_up, an_import_with_no_stdin_or_stderr_writes_a_sound_map)
{
    process_conditions = (start_conditions){.closed_streams = 5};
    RUN(0, "zeno-map", "import", YARD, "-o", "out.zmap");
    RUN(0, "zeno-map", "info", "out.zmap");
}
