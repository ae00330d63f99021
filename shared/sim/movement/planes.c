#include "sim/movement/planes.h"

#include "sim/collision/kernels.h"

/* A slide that keeps less than this share of the speed is rounding. */
static const float LEAST_SHARE = 0.0005f;

static bool is_allowed(const zeno_planes *planes, zeno_vector candidate)
{
    float slack = -0.5f * ZENO_PARALLEL_SINE * zeno_vector_length(candidate);
    for (int i = 0; i < planes->count; i++)
        if (zeno_vector_dot(candidate, planes->normals[i]) < slack)
            return false;
    return true;
}

/* After a nearly head-on hit, the first pass's rounding is large beside what is left; the second takes it out. */
static zeno_vector along_plane(zeno_vector wanted, zeno_vector normal)
{
    zeno_vector once = zeno_vector_add_scaled(wanted, normal, -zeno_vector_dot(wanted, normal));
    return zeno_vector_add_scaled(once, normal, -zeno_vector_dot(once, normal));
}

static zeno_vector along_crease(zeno_vector wanted, zeno_vector first, zeno_vector second)
{
    zeno_vector crease = zeno_vector_direction(zeno_vector_cross(first, along_plane(second, first)), (zeno_vector){0});
    return zeno_vector_scale(crease, zeno_vector_dot(wanted, crease));
}

/* The answer lies along one plane or one crease, and of those that are allowed the longest is the nearest. */
zeno_vector zeno_planes_clip(const zeno_planes *planes, zeno_vector wanted)
{
    if (planes->count == 0 || is_allowed(planes, wanted))
        return wanted;

    zeno_vector best = {0};
    float best_square = LEAST_SHARE * LEAST_SHARE * zeno_vector_dot(wanted, wanted);
    for (int i = 0; i < planes->count; i++) {
        for (int j = 0; j <= i; j++) {
            zeno_vector candidate = i == j ? along_plane(wanted, planes->normals[i])
                                           : along_crease(wanted, planes->normals[i], planes->normals[j]);
            float square = zeno_vector_dot(candidate, candidate);
            if (square > best_square && is_allowed(planes, candidate)) {
                best = candidate;
                best_square = square;
            }
        }
    }
    return best;
}
