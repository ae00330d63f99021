/* Reads the built programs, since a flag that CMake drops on its way to the linker gives no warning. */
#include "base/file.h"

#include <criterion/criterion.h>
#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Elf64_Phdr *find_segment(const zeno_file *program, Elf64_Word type)
{
    const Elf64_Ehdr *header = (const void *)program->bytes;
    const Elf64_Phdr *segments = (const void *)(program->bytes + header->e_phoff);
    for (size_t i = 0; i < header->e_phnum; i++) {
        if (segments[i].p_type == type)
            return &segments[i];
    }
    cr_assert_fail("there is no segment of type %#x", type);
    abort();
}

static Elf64_Xword dynamic_flags(const zeno_file *program)
{
    const Elf64_Dyn *entry = (const void *)(program->bytes + find_segment(program, PT_DYNAMIC)->p_offset);
    while (entry->d_tag != DT_NULL && entry->d_tag != DT_FLAGS_1)
        entry++;
    return entry->d_un.d_val;
}

static size_t count_occurrences(const zeno_file *program, const char *bytes)
{
    size_t count = 0;
    const char *end = program->bytes + program->size;
    for (const char *at = program->bytes; (at = memmem(at, (size_t)(end - at), bytes, strlen(bytes))) != NULL; at++)
        count++;
    return count;
}

static void expect_hardened(const char *name)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", ZENO_PROGRAM_FOLDER, name);
    zeno_file program;
    zeno_error error;
    cr_assert(zeno_file_read(path, 512 << 20, &program, &error), "%s", error.message);
    cr_expect(dynamic_flags(&program) & DF_1_PIE, "%s is not position independent", name);
    cr_expect(dynamic_flags(&program) & DF_1_NOW, "%s binds lazily", name);
    cr_expect_gt(find_segment(&program, PT_GNU_RELRO)->p_memsz, 0);
    cr_expect_not(find_segment(&program, PT_GNU_STACK)->p_flags & PF_X, "%s can run its stack", name);
    cr_expect_gt(count_occurrences(&program, "__stack_chk_fail"), 0, "%s has no stack protector", name);
#ifdef IS_FORTIFIED
    cr_expect_gt(count_occurrences(&program, "snprintf_chk"), 0, "%s is not fortified", name);
#endif
#ifdef __x86_64__
    /* ENDBR64, of which the C library's start-up code brings a few. */
    cr_expect_gt(count_occurrences(&program, "\xF3\x0F\x1E\xFA"), 100, "%s has no landing pads", name);
#endif
    free(program.bytes);
}

Test(hardening, the_programs_that_face_the_network_have_every_defence, .disabled = !IS_HARDENED)
{
    expect_hardened("zeno-server");
    expect_hardened("zeno-client");
    expect_hardened("zeno-bots");
}
