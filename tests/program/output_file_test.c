#include "program/output_file.h"
#include "program/scratch_folder.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(output_file, .init = scratch_enter, .fini = scratch_remove);

static zeno_error error;

static bool write_whole(const char *path, const char *text)
{
    zeno_output output;
    cr_assert(zeno_output_open(&output, path, ZENO_OUTPUT_WHOLE, &error), "%s", error.message);
    fputs(text, output.stream);
    return zeno_output_close(&output, &error);
}

Test(output_file, a_check_changes_nothing)
{
    scratch_write("old.json", "old");
    cr_assert(zeno_output_check("old.json", NULL, 0, &error));
    cr_assert(zeno_output_check("new.json", NULL, 0, &error));
    cr_assert_str_eq(scratch_read("old.json"), "old");
    cr_assert_eq(scratch_count_files("."), 1);
}

Test(output_file, a_check_names_the_path_and_the_cause)
{
    cr_assert_not(zeno_output_check("missing/report.json", NULL, 0, &error));
    cr_assert_str_eq(error.message, "missing/report.json: cannot be written: No such file or directory");
    cr_assert_not(zeno_output_check(".", NULL, 0, &error));
    cr_assert_str_eq(error.message, ".: cannot be written: Is a directory");
    cr_assert_not(zeno_output_check("missing/", NULL, 0, &error));
}

Test(output_file, another_file_of_the_run_is_refused_under_any_of_its_names)
{
    scratch_write("config.json", "{}");
    cr_assert_eq(symlink("config.json", "link.json"), 0);
    const char *others[] = {NULL, "", "config.json", "trace.jsonl"};
    cr_assert_not(zeno_output_check("./config.json", others, 4, &error));
    cr_assert_not(zeno_output_check("link.json", others, 4, &error));
    cr_assert_not(zeno_output_check("./trace.jsonl", others, 4, &error));
    cr_assert(zeno_output_check("report.json", others, 4, &error));
}

Test(output_file, the_old_file_stays_until_the_new_one_is_complete)
{
    scratch_write("report.json", "old");
    zeno_output output;
    cr_assert(zeno_output_open(&output, "report.json", ZENO_OUTPUT_WHOLE, &error));
    fputs("new", output.stream);
    fflush(output.stream);
    cr_assert_str_eq(scratch_read("report.json"), "old");
    cr_assert(zeno_output_close(&output, &error));
    cr_assert_str_eq(scratch_read("report.json"), "new");
    cr_assert_eq(scratch_count_files("."), 1);
}

Test(output_file, a_write_that_runs_out_of_room_keeps_the_old_file)
{
    scratch_write("report.json", "old");
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
    bool written = write_whole("report.json", "more than four bytes");
    setrlimit(RLIMIT_FSIZE, &before);

    cr_assert_not(written);
    cr_assert_str_eq(error.message, "report.json: cannot be written: File too large");
    cr_assert_str_eq(scratch_read("report.json"), "old");
    cr_assert_eq(scratch_count_files("."), 1);
}

Test(output_file, a_link_and_the_permissions_survive)
{
    scratch_write("real.json", "old");
    chmod("real.json", 0640);
    cr_assert_eq(symlink("real.json", "link.json"), 0);
    cr_assert(write_whole("link.json", "new"));
    struct stat status;
    cr_assert_eq(stat("real.json", &status), 0);
    cr_assert_eq(status.st_mode & 0777, 0640);
    cr_assert_str_eq(scratch_read("real.json"), "new");
}

Test(output_file, a_pipe_is_written_and_not_replaced)
{
    cr_assert_eq(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    cr_assert(write_whole("pipe", "new"));
    char received[8] = "";
    cr_assert_eq(read(reader, received, sizeof received - 1), 3);
    close(reader);
}
