/* A server with the step linked in. */
#include <zeno/mode.h>

int main(int count, char **arguments)
{
    return zeno_server_main_with_step(count, arguments, NULL, zeno_step_entry());
}
