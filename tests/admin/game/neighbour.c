/* A library that a mode finds beside itself. */
__attribute__((visibility("default"))) int shared_number(void)
{
    return 3;
}
