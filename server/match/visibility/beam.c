#include "match/visibility/beam.h"

#define QUARTER_TURN 1.5708f

/* One view's bins fan out on both sides of `along`, up to the angle that has this sine. */
static void fan_out(zeno_beam_bins *bins, uint32_t first, uint32_t end, zeno_vector along, zeno_vector across,
                    float sine)
{
    float half_angle = sine < 1.0f ? asinf(sine) : QUARTER_TURN;
    float spread = half_angle / (float)(end - first);
    for (uint32_t bin = first; bin < end; bin++) {
        float angle = (float)(2 * (bin - first) + 1) * spread - half_angle;
        zeno_vector normal =
            zeno_vector_subtract(zeno_vector_scale(across, cosf(angle)), zeno_vector_scale(along, sinf(angle)));
        bins->x[bin] = normal.x;
        bins->y[bin] = normal.y;
        bins->z[bin] = normal.z;
        bins->spread[bin] = spread;
        zeno_vector heading =
            zeno_vector_add(zeno_vector_scale(along, cosf(angle)), zeno_vector_scale(across, sinf(angle)));
        /* The side view knows only whether a line climbs. Between ends that overlap, a line may go either way. */
        const float parts[3] = {first == 0 ? heading.x : 0.0f, heading.y, first == 0 ? heading.z : 0.0f};
        for (uint32_t face = 0; face < ZENO_CUBE_FACES; face++)
            bins->barriers[face][bin] =
                sine < 1.0f && (face % 2 == 0 ? parts[face / 2] : -parts[face / 2]) > spread ? FLT_MAX : 0.0f;
        bins->barriers[ZENO_NO_FACE][bin] = 0.0f;
    }
}

static void narrow_to_end(zeno_beam *beam, const zeno_beam_bins *bins, zeno_extent end)
{
    zeno_vector centre = zeno_vector_subtract(end.centre, bins->pivot);
    float distance = zeno_vector_length(centre) + end.half_height;
    for (uint32_t bin = 0; bin < ZENO_BEAM_BINS; bin++) {
        float offset = bins->x[bin] * centre.x + bins->y[bin] * centre.y + bins->z[bin] * centre.z;
        float room = end.radius + fabsf(bins->y[bin]) * end.half_height + bins->spread[bin] * distance;
        beam->least[bin] = zeno_greater(beam->least[bin], offset - room);
        beam->most[bin] = zeno_lesser(beam->most[bin], offset + room);
    }
}

zeno_beam zeno_beam_between(zeno_extent from, zeno_extent to, zeno_beam_bins *bins)
{
    zeno_vector between = zeno_vector_subtract(to.centre, from.centre);
    zeno_vector level = {between.x, 0.0f, between.z};
    zeno_vector heading = zeno_vector_direction(level, (zeno_vector){1.0f, 0.0f, 0.0f});
    zeno_vector along = zeno_vector_direction(between, heading);
    float cosine = zeno_vector_dot(along, heading);
    float radii = from.radius + to.radius;
    bins->pivot = zeno_vector_add(from.centre, zeno_vector_scale(between, 0.5f));
    fan_out(bins, 0, ZENO_TOP_BINS, heading, (zeno_vector){-heading.z, 0.0f, heading.x},
            radii / zeno_vector_length(level));
    fan_out(bins, ZENO_TOP_BINS, ZENO_BEAM_BINS, along,
            (zeno_vector){-along.y * heading.x, cosine, -along.y * heading.z},
            (radii + from.half_height + to.half_height) / zeno_vector_length(between));
    zeno_beam beam;
    for (uint32_t bin = 0; bin < ZENO_BEAM_BINS; bin++) {
        beam.least[bin] = -FLT_MAX;
        beam.most[bin] = FLT_MAX;
    }
    narrow_to_end(&beam, bins, from);
    narrow_to_end(&beam, bins, to);
    return beam;
}

bool zeno_beam_narrow(const zeno_beam *restrict beam, const zeno_beam_bins *restrict bins, const zeno_bounds *box,
                      uint32_t face, zeno_beam *restrict narrowed)
{
    zeno_vector half = zeno_vector_scale(zeno_vector_subtract(box->most, box->least), 0.5f);
    zeno_vector centre = zeno_vector_subtract(zeno_vector_add(box->least, half), bins->pivot);
    float distance =
        zeno_vector_length((zeno_vector){fabsf(centre.x) + half.x, fabsf(centre.y) + half.y, fabsf(centre.z) + half.z});
    uint32_t filled = 0;
#pragma GCC unroll 1
    for (uint32_t bin = 0; bin < ZENO_BEAM_BINS; bin++) {
        float offset = bins->x[bin] * centre.x + bins->y[bin] * centre.y + bins->z[bin] * centre.z;
        float room = fabsf(bins->x[bin]) * half.x + fabsf(bins->y[bin]) * half.y + fabsf(bins->z[bin]) * half.z +
                     bins->spread[bin] * distance - bins->barriers[face][bin];
        float least = zeno_greater(beam->least[bin], offset - room);
        float most = zeno_lesser(beam->most[bin], offset + room);
        narrowed->least[bin] = least <= most ? least : FLT_MAX;
        narrowed->most[bin] = least <= most ? most : -FLT_MAX;
        filled |= -(uint32_t)(least <= most) & (bin < ZENO_TOP_BINS ? 1U : 2U);
    }
    return filled == 3;
}

bool zeno_beam_join(zeno_beam *restrict beam, const zeno_beam *restrict other)
{
    uint32_t grown = 0;
#pragma GCC unroll 1
    for (uint32_t bin = 0; bin < ZENO_BEAM_BINS; bin++) {
        grown |= (uint32_t)(other->least[bin] < beam->least[bin]) | (uint32_t)(other->most[bin] > beam->most[bin]);
        beam->least[bin] = zeno_lesser(beam->least[bin], other->least[bin]);
        beam->most[bin] = zeno_greater(beam->most[bin], other->most[bin]);
    }
    return grown != 0;
}
