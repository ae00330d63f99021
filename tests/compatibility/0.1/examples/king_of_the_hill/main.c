#include <zeno/mode.h>

int main(int count, char **arguments)
{
    return zeno_server_main(count, arguments, zeno_mode_entry());
}
