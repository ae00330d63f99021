#include "base/random.h"
#include "json/json_writer.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static char text[256];

static zeno_json_writer start(void)
{
    return (zeno_json_writer){.stream = fmemopen(text, sizeof text, "w")};
}

static const char *finish(const zeno_json_writer *writer)
{
    fclose(writer->stream);
    return text;
}

Test(json_writer, values_nest_and_the_outermost_ends_its_line)
{
    zeno_json_writer writer = start();
    zeno_write_object(&writer, NULL);
    zeno_write_array(&writer, "a");
    zeno_write_integer(&writer, NULL, -1);
    zeno_write_count(&writer, NULL, UINT64_MAX);
    zeno_write_array_end(&writer);
    zeno_write_object(&writer, "b");
    zeno_write_object_end(&writer);
    zeno_write_bool(&writer, "c", true);
    zeno_write_rounded(&writer, "d", 2.0 / 3.0);
    zeno_write_number(&writer, "e", (double)NAN);
    zeno_write_object_end(&writer);
    cr_assert_str_eq(finish(&writer),
                     "{\"a\": [-1, 18446744073709551615], \"b\": {}, \"c\": true, \"d\": 0.667, \"e\": null}\n");
}

Test(json_writer, any_text_stays_one_valid_string)
{
    zeno_json_writer writer = start();
    zeno_write_text(&writer, NULL, "\"a\\\n\033 \xC3\xA9\xF0\x9F\x8F\xB9 \xFF\xC3");
    cr_assert_str_eq(finish(&writer), "\"\\\"a\\\\\\u000a\\u001b \xC3\xA9\xF0\x9F\x8F\xB9 \\ufffd\\ufffd\"");
}

Test(json_writer, numbers_read_back_exactly)
{
    zeno_random random = {1};
    for (int i = 0; i < 2000; i++) {
        double value = ldexp(zeno_random_between(&random, -1.0, 1.0), (int)zeno_random_below(&random, 200) - 100);
        zeno_json_writer writer = start();
        zeno_write_number(&writer, NULL, value);
        cr_assert_eq(strtod(finish(&writer), NULL), value);
    }
}
