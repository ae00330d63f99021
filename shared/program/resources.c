#include "program/resources.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void read_size(const char *line, const char *label, uint64_t *bytes)
{
    if (strncmp(line, label, strlen(label)) == 0)
        *bytes = 1024 * strtoull(line + strlen(label), NULL, 10);
}

zeno_resident_memory zeno_resident_memory_of(pid_t process)
{
    char path[32] = "/proc/self/status";
    if (process != 0)
        snprintf(path, sizeof path, "/proc/%d/status", (int)process);
    zeno_resident_memory memory = {0};
    FILE *status = fopen(path, "re");
    if (status == NULL)
        return memory;
    char line[256];
    while (fgets(line, sizeof line, status) != NULL) {
        read_size(line, "VmRSS:", &memory.bytes);
        read_size(line, "VmHWM:", &memory.peak_bytes);
    }
    fclose(status);
    return memory;
}
