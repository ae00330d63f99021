#include "map_tool/model/entity_shape.h"

/* Blender draws an empty this large, as a cube or as a sphere. */
static const zeno_position CUBE_CORNERS[] = {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                                             {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
static const zeno_position SPHERE_POLES[] = {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}};
static const uint32_t IN_ORDER[] = {0, 1, 2, 3, 4, 5, 6, 7};

static zeno_frame turn_by(double yaw_degrees)
{
    double sine = sin(yaw_degrees * M_PI / 180.0);
    double cosine = cos(yaw_degrees * M_PI / 180.0);
    return (zeno_frame){{{cosine, 0, sine, 0}, {0, 1, 0, 0}, {-sine, 0, cosine, 0}}};
}

/* To 0.1 mm, which hides the noise of a file's rotations. Never -0. */
static zeno_vector rounded(zeno_position point)
{
    return (zeno_vector){(float)(round(point.x * 1e4) / 1e4 + 0.0), (float)(round(point.y * 1e4) / 1e4 + 0.0),
                         (float)(round(point.z * 1e4) / 1e4 + 0.0)};
}

/* Not a number if any corner is not. */
static double radius_about(zeno_position centre, const zeno_visit *at, const zeno_frame *frame,
                           const zeno_model_shape *shape)
{
    double radius = 0.0;
    for (uint32_t i = 0; i < shape->mesh_count; i++) {
        const zeno_model_mesh *mesh = &shape->meshes[i];
        for (size_t corner = 0; corner < mesh->corner_count; corner++) {
            zeno_position p = zeno_visit_place(at, frame, mesh->vertices[mesh->corners[corner]]);
            double distance = hypot(hypot(p.x - centre.x, p.y - centre.y), p.z - centre.z);
            radius = isnan(distance) || distance > radius ? distance : radius;
        }
    }
    return radius;
}

bool zeno_entity_shape_fit(const zeno_visit *at, const zeno_frame *frame, zeno_entity_shape kind, zeno_marker *pose,
                           zeno_vector *extent, zeno_error *error)
{
    bool is_box = kind == ZENO_SHAPE_BOX;
    zeno_model_mesh outline = {is_box ? CUBE_CORNERS : SPHERE_POLES, IN_ORDER, .corner_count = is_box ? 8 : 6};
    zeno_model_shape shape = at->node->shape;
    if (shape.triangle_count == 0)
        shape = (zeno_model_shape){&outline, .mesh_count = 1};

    zeno_frame unturn = turn_by(-(double)pose->yaw_degrees);
    zeno_frame unturned = zeno_frame_compose(&unturn, frame);
    zeno_model_bounds box = ZENO_NO_MODEL_BOUNDS;
    zeno_visit_widen(at, &unturned, &shape, &box);
    zeno_position centre = {(box.least.x + box.most.x) / 2.0, (box.least.y + box.most.y) / 2.0,
                            (box.least.z + box.most.z) / 2.0};
    double diameter = 2.0 * radius_about(centre, at, &unturned, &shape);
    if (!isfinite(diameter))
        return zeno_fail(error, "a coordinate is not a finite number");
    zeno_position size = {diameter, diameter, diameter};
    if (is_box)
        size = (zeno_position){box.most.x - box.least.x, box.most.y - box.least.y, box.most.z - box.least.z};
    double widest = fmax(size.x, fmax(size.y, size.z));
    if (widest > (double)ZENO_MOST_ENTITY_EXTENT)
        return zeno_fail(error, "the entity is %g m across; the most is %g", widest, (double)ZENO_MOST_ENTITY_EXTENT);

    zeno_frame turn = turn_by((double)pose->yaw_degrees);
    centre = zeno_frame_apply(&turn, centre);
    if (!zeno_visit_check_point(at, centre, error))
        return false;
    pose->position = rounded(centre);
    *extent = rounded(size);
    return true;
}
