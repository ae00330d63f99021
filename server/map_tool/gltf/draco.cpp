#include "map_tool/gltf/draco.h"

#include <cstdio>
#include <cstdlib>
#include <draco/compression/decode.h>
#include <stdexcept>

static void copy_mesh(draco::Mesh &mesh, uint32_t position_id, zeno_draco_mesh *result)
{
    const int32_t number = mesh.GetAttributeIdByUniqueId(position_id);
    if (number < 0 || mesh.attribute(number)->num_components() != 3)
        throw std::runtime_error("it has no positions");
    draco::PointAttribute *positions = mesh.attribute(number);
    positions->set_normalized(false);
    result->vertex_count = mesh.num_points();
    result->corner_count = size_t{3} * mesh.num_faces();
    result->coordinates = static_cast<double *>(calloc(result->vertex_count + 1, 3 * sizeof(double)));
    result->corners = static_cast<uint32_t *>(calloc(result->corner_count + 1, sizeof(uint32_t)));
    if (result->coordinates == nullptr || result->corners == nullptr)
        throw std::bad_alloc();
    for (uint32_t i = 0; i < mesh.num_points(); i++)
        if (!positions->ConvertValue(positions->mapped_index(draco::PointIndex(i)),
                                     result->coordinates + size_t{3} * i))
            throw std::runtime_error("a position is not a number");
    for (size_t i = 0; i < result->corner_count; i++)
        if ((result->corners[i] = mesh.face(draco::FaceIndex(static_cast<uint32_t>(i / 3)))[i % 3].value()) >=
            mesh.num_points())
            throw std::runtime_error("a face uses a vertex that its mesh does not have");
}

bool zeno_draco_decode(const void *bytes, size_t size, uint32_t position_id, zeno_draco_mesh *result)
{
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(static_cast<const char *>(bytes), size);
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!decoded.ok())
            throw std::runtime_error(decoded.status().error_msg());
        copy_mesh(*decoded.value(), position_id, result);
        return true;
    } catch (const std::exception &failure) {
        snprintf(result->failure, sizeof result->failure, "%s", failure.what());
        return false;
    }
}
