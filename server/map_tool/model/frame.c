#include "map_tool/model/frame.h"

zeno_frame zeno_frame_scaling(double x, double y, double z)
{
    return (zeno_frame){{{x, 0, 0, 0}, {0, y, 0, 0}, {0, 0, z, 0}}};
}

zeno_frame zeno_frame_compose(const zeno_frame *outer, const zeno_frame *inner)
{
    zeno_frame result = {0};
    for (int row = 0; row < 3; row++) {
        result.rows[row][3] = outer->rows[row][3];
        for (int column = 0; column < 4; column++)
            for (int i = 0; i < 3; i++)
                result.rows[row][column] += outer->rows[row][i] * inner->rows[i][column];
    }
    return result;
}

static double coordinate(const double row[4], zeno_position point)
{
    return row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
}

zeno_position zeno_frame_apply(const zeno_frame *frame, zeno_position point)
{
    return (zeno_position){coordinate(frame->rows[0], point), coordinate(frame->rows[1], point),
                           coordinate(frame->rows[2], point)};
}

bool zeno_frame_mirrors(const zeno_frame *frame)
{
    double determinant = 0.0;
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        int last = (i + 2) % 3;
        determinant += frame->rows[0][i] *
                       (frame->rows[1][next] * frame->rows[2][last] - frame->rows[1][last] * frame->rows[2][next]);
    }
    return determinant < 0.0;
}
