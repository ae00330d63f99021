#include "base/histogram.h"

#include <criterion/criterion.h>

Test(histogram, percentiles_are_within_two_percent)
{
    static zeno_histogram histogram;
    cr_assert_eq(zeno_histogram_percentile(&histogram, 0.5), 0);
    for (uint32_t value = 1; value <= 100000; value++)
        zeno_histogram_add(&histogram, value);
    cr_assert_float_eq((double)zeno_histogram_percentile(&histogram, 0.5), 50000, 1000);
    cr_assert_float_eq((double)zeno_histogram_percentile(&histogram, 0.99), 99000, 1980);
    zeno_histogram_add(&histogram, UINT32_MAX);
    cr_assert_geq(zeno_histogram_percentile(&histogram, 1.0), UINT32_MAX / 100 * 98);
}
