#include "draco_encoder.h"

#include <cstring>
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

size_t draco_encode(const float *coordinates, const uint32_t *corners, int triangle_count, void *bytes, size_t capacity)
{
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(triangle_count);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (int i = 0; i < triangle_count; i++, corners += 3)
        builder.SetAttributeValuesForFace(positions, draco::FaceIndex(i), coordinates + 3 * corners[0],
                                          coordinates + 3 * corners[1], coordinates + 3 * corners[2]);
    draco::EncoderBuffer buffer;
    if (!draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok() || buffer.size() > capacity)
        return 0;
    memcpy(bytes, buffer.data(), buffer.size());
    return buffer.size();
}
