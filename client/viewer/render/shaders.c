#include "viewer/render/shaders.h"

#define GLSL(...) #__VA_ARGS__

/* clang-format off */
static const char COMMON[] = "#version 330 core\n" GLSL(
    uniform mat4 view;
    uniform vec3 eye;
    uniform vec3 sun;
    uniform float frost;

    vec3 sky(vec3 direction) {
        vec3 horizon = mix(vec3(0.62, 0.66, 0.76), vec3(0.98, 0.80, 0.64), 0.5 + 0.5 * dot(direction, sun));
        vec3 beyond = direction.y > 0.0 ? vec3(0.14, 0.33, 0.66) : vec3(0.05, 0.07, 0.12);
        float nearness = 1.0 - abs(direction.y);
        return mix(beyond, horizon, nearness * nearness * nearness);
    }

    mat3 turn_by(float yaw) {
        return mat3(cos(yaw), 0.0, -sin(yaw), 0.0, 1.0, 0.0, sin(yaw), 0.0, cos(yaw));
    }

    vec3 chilled(vec3 color) {
        float light = dot(color, vec3(0.3, 0.55, 0.15));
        return mix(color, light * mix(vec3(0.22, 0.48, 0.92), vec3(0.62, 0.92, 1.15), light), frost);
    }

    vec3 daylight(vec3 normal, float sunlit) {
        vec3 ambient = mix(vec3(0.50, 0.48, 0.52), vec3(0.56, 0.63, 0.76), 0.5 + 0.5 * normal.y);
        return ambient * (1.0 + 0.1 * normal.x) + vec3(0.82, 0.66, 0.40) * max(dot(normal, sun), 0.0) * sunlit;
    }
);

static const char SKY_VERTEX[] = GLSL(
    out vec3 sight;
    void main() {
        gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 1.0, 1.0);
        sight = (inverse(view) * vec4(gl_Position.xy, 0.0, 1.0)).xyz;
    }
);

static const char SKY_FRAGMENT[] = GLSL(
    in vec3 sight;
    out vec4 result;
    void main() {
        result = vec4(chilled(sky(normalize(sight))), 1.0);
    }
);

/* Draws the map, and a mover in its own frame. */
static const char MAP_VERTEX[] = GLSL(
    uniform vec4 origin_and_yaw;
    uniform vec3 stretch;
    layout(location = 0) in vec3 position;
    out vec3 sight;
    out vec3 local;
    void main() {
        local = position * stretch;
        sight = origin_and_yaw.xyz - eye + turn_by(origin_and_yaw.w) * local;
        gl_Position = view * vec4(sight, 1.0);
    }
);

/* The grid has a line each metre and a stronger one each five. Ground too steep to walk on is striped; walls are not.
 * The normal is slightly noisy, so no threshold lies on a round angle. The map's own paint has no opacity. */
static const char MAP_FRAGMENT[] = GLSL(
    uniform mat4 shadow_view;
    uniform sampler2DShadow shadows;
    uniform sampler2DShadow mover_shadows;
    uniform bool has_movers;
    uniform float walkable_normal_y;
    uniform vec4 origin_and_yaw;
    uniform vec4 paint;
    in vec3 sight;
    in vec3 local;
    out vec4 result;

    float grid(vec2 cell, vec2 pixel, float width) {
        vec2 line = clamp((width - abs(fract(cell + 0.5) - 0.5)) / pixel + 0.7, 0.0, 1.0);
        line *= clamp(1.0 - 4.0 * pixel, 0.0, 1.0);
        return max(line.x, line.y);
    }

    float sunlit(sampler2DShadow depths, vec3 place) {
        vec3 spot = (shadow_view * vec4(place, 1.0)).xyz;
        float edge = smoothstep(0.85, 1.0, max(abs(spot.x), abs(spot.y)));
        spot = 0.5 * spot + 0.5;
        vec3 apart = vec3(0.6, -0.6, 0.0) / float(textureSize(depths, 0).x);
        float light = texture(depths, spot + apart.xxz) + texture(depths, spot + apart.xyz) +
                      texture(depths, spot + apart.yxz) + texture(depths, spot + apart.yyz);
        return max(0.25 * light, edge);
    }

    void main() {
        vec3 normal = normalize(cross(dFdx(sight), dFdy(sight)));
        vec3 place = sight + eye;
        vec3 facing = abs(normal * turn_by(origin_and_yaw.w));
        vec2 cell = facing.y > 0.33 ? local.xz : facing.x > facing.z + 0.01 ? local.zy : local.xy;
        vec2 pixel = max(fwidth(cell), 1e-5);

        vec3 color = mix(vec3(0.72, 0.71, 0.69), vec3(0.44, 0.49, 0.55), abs(normal.y));
        color *= 1.0 + 0.1 * clamp(place.y, 0.0, 3.0) * max(normal.y, 0.0);
        if (paint.a > 0.0)
            color = paint.rgb * mix(0.9, 0.75, abs(normal.y));
        if (normal.y > 0.1 && normal.y < walkable_normal_y + 0.001) {
            float stripe = smoothstep(0.45, 0.55, abs(2.0 * fract(cell.x + cell.y) - 1.0));
            color = mix(vec3(0.95, 0.45, 0.20), vec3(0.82, 0.34, 0.16), stripe);
        }
        color *= 1.0 - max(0.13 * grid(cell, pixel, 0.006), 0.3 * grid(cell / 5.0, pixel / 5.0, 0.003));
        vec3 lifted = place + 0.12 * normal + 0.2 * sun;
        color *= daylight(normal, min(sunlit(shadows, lifted), has_movers ? sunlit(mover_shadows, lifted) : 1.0));

        float range = length(sight);
        result = vec4(chilled(mix(color, sky(sight / range), range / (range + 350.0))), paint.a > 0.0 ? paint.a : 1.0);
    }
);

static const char SHADOW_FRAGMENT[] = GLSL(
    void main() {}
);

/* A unit sphere whose two halves are moved apart to the solid's ends. Colours arrive lowest byte first. */
static const char SOLID_VERTEX[] = GLSL(
    layout(location = 0) in vec4 on_sphere;
    layout(location = 1) in vec4 from;
    layout(location = 2) in vec4 to;
    layout(location = 3) in vec4 solid_color;
    layout(location = 4) in float solid_glow;
    out vec3 sight;
    out vec3 outward;
    flat out vec4 paint;
    void main() {
        vec3 axis = to.xyz == from.xyz ? vec3(0.0, 1.0, 0.0) : normalize(to.xyz - from.xyz);
        vec3 side = normalize(cross(axis, abs(axis.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
        vec4 end = mix(from, to, on_sphere.w);
        outward = mat3(side, axis, cross(side, axis)) * on_sphere.xyz;
        sight = end.xyz - eye + outward * end.w;
        paint = vec4(solid_color.abg, solid_glow);
        gl_Position = view * vec4(sight, 1.0);
    }
);

static const char SOLID_FRAGMENT[] = GLSL(
    in vec3 sight;
    in vec3 outward;
    flat in vec4 paint;
    out vec4 result;
    void main() {
        vec3 normal = normalize(outward);
        vec3 back = -normalize(sight);
        float rim = 1.0 - abs(dot(normal, back));
        float shine = pow(max(dot(normal, normalize(sun + back)), 0.0), 40.0);
        vec3 lit = paint.rgb * (0.8 * daylight(normal, 1.0) + 0.4 * (1.0 - rim)) + 0.3 * shine + 0.25 * rim * rim * rim;
        result = vec4(mix(mix(lit, chilled(lit), 0.25), paint.rgb, paint.a), 1.0);
    }
);

/* A cube with `cells` squared quads on each face, made from the vertex's number. With more than one it is blown up into
 * a sphere. */
static const char SHAPE_VERTEX[] = GLSL(
    uniform int cells;
    layout(location = 0) in vec4 centre_and_yaw;
    layout(location = 1) in vec3 half_extent;
    layout(location = 2) in vec4 shape_color;
    out vec3 sight;
    out vec3 outward;
    out vec3 local;
    flat out vec3 face_axis;
    flat out vec3 paint;
    flat out float opacity;
    void main() {
        int quad = gl_VertexID / 6;
        int face = quad / (cells * cells);
        ivec2 corner = ivec2(quad % cells, quad / cells % cells) + ((ivec2(22, 52) >> gl_VertexID % 6) & 1);
        vec2 across = 2.0 * vec2(corner) / float(cells) - 1.0;
        vec3 axis = vec3(equal(ivec3(face % 3), ivec3(0, 1, 2)));
        float side = face < 3 ? 1.0 : -1.0;
        local = side * (axis + across.x * axis.zxy) + across.y * axis.yzx;
        if (cells > 1)
            local = normalize(local);
        mat3 turn = turn_by(centre_and_yaw.w);
        outward = turn * (cells > 1 ? local : side * axis);
        sight = centre_and_yaw.xyz - eye + turn * (local * half_extent);
        face_axis = axis;
        paint = shape_color.abg;
        opacity = shape_color.r;
        gl_Position = view * vec4(sight, 1.0);
    }
);

/* A box has lines on its edges, and a clear sphere on three great circles. From inside, a clear shape hardly tints. */
static const char SHAPE_FRAGMENT[] = GLSL(
    uniform int cells;
    uniform bool is_clear;
    in vec3 sight;
    in vec3 outward;
    in vec3 local;
    flat in vec3 face_axis;
    flat in vec3 paint;
    out vec4 result;
    void main() {
        vec3 normal = normalize(outward);
        float rim = cells > 1 ? 1.0 - abs(dot(normal, normalize(sight))) : 0.0;
        vec3 pixel = max(fwidth(local), 1e-6);
        vec3 away = cells > 1 ? abs(local) / pixel : (1.0 - abs(local) + face_axis) / pixel;
        float line = clamp(1.6 - min(away.x, min(away.y, away.z)), 0.0, 1.0);
        line *= clamp(1.5 - 5.0 * max(pixel.x, max(pixel.y, pixel.z)), 0.0, 1.0);
        if (is_clear) {
            float tint = gl_FrontFacing ? 0.2 + 0.5 * rim * rim : 0.08;
            result = vec4(mix(paint, vec3(1.0), 0.25 * line), max(tint, (gl_FrontFacing ? 0.9 : 0.6) * line));
            return;
        }
        float shine = cells > 1 ? pow(max(dot(normal, normalize(sun - normalize(sight))), 0.0), 40.0) : 0.0;
        vec3 lit = paint * (0.7 * daylight(normal, 1.0) + 0.25) + 0.35 * shine + 0.25 * rim * rim * rim;
        lit = mix(lit, vec3(1.0), cells > 1 ? 0.0 : 0.3 * line);
        result = vec4(mix(lit, chilled(lit), 0.25), 1.0);
    }
);

/* A film that thickens toward its rim. From inside no rim shows, so it also has the lines of a globe. */
static const char BUBBLE_FRAGMENT[] = GLSL(
    in vec3 sight;
    in vec3 outward;
    flat in vec3 paint;
    flat in float opacity;
    out vec4 result;
    void main() {
        vec3 normal = normalize(outward);
        float rim = 1.0 - abs(dot(normal, normalize(sight)));
        vec2 cell = vec2(atan(abs(normal.z), normal.x), asin(normal.y)) * 12.0 / radians(180.0);
        vec2 away = abs(fract(cell) - 0.5) / max(fwidth(cell), 1e-5);
        float line = clamp(1.3 - min(away.x, away.y), 0.0, 1.0) * (1.0 - smoothstep(0.95, 1.0, abs(normal.y)));
        float film = 0.13 + 0.55 * rim * rim * rim + (gl_FrontFacing ? 0.12 : 0.25) * line;
        result = vec4(mix(paint, vec3(1.0), 0.5 * max(line, rim * rim)), film * opacity);
    }
);

static const char FLAT_VERTEX[] = GLSL(
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec4 vertex_color;
    layout(location = 2) in vec2 vertex_texel;
    out vec4 color;
    centroid out vec2 texel;
    void main() {
        color = vertex_color.abgr;
        texel = vertex_texel;
        gl_Position = view * vec4(position - eye, 1.0);
    }
);

static const char FLAT_FRAGMENT[] = GLSL(
    uniform sampler2D atlas;
    in vec4 color;
    centroid in vec2 texel;
    out vec4 result;
    void main() {
        result = vec4(color.rgb, color.a * pow(texelFetch(atlas, ivec2(texel), 0).r, 0.8));
    }
);
/* clang-format on */

static const struct {
    const char *name, *vertex, *fragment;
} SOURCES[ZENO_SHADER_COUNT] = {
    [ZENO_SHADER_SKY] = {"sky", SKY_VERTEX, SKY_FRAGMENT},
    [ZENO_SHADER_MAP] = {"map", MAP_VERTEX, MAP_FRAGMENT},
    [ZENO_SHADER_SHADOW] = {"shadow", MAP_VERTEX, SHADOW_FRAGMENT},
    [ZENO_SHADER_SOLID] = {"solid", SOLID_VERTEX, SOLID_FRAGMENT},
    [ZENO_SHADER_SHAPE] = {"shape", SHAPE_VERTEX, SHAPE_FRAGMENT},
    [ZENO_SHADER_BUBBLE] = {"bubble", SHAPE_VERTEX, BUBBLE_FRAGMENT},
    [ZENO_SHADER_FLAT] = {"flat", FLAT_VERTEX, FLAT_FRAGMENT},
};

static bool attach(GLuint program, GLenum stage, const char *source, zeno_error *error)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *[]){COMMON, source}, NULL);
    glCompileShader(shader);
    GLint is_compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    glGetShaderInfoLog(shader, sizeof error->message, NULL, error->message);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return is_compiled;
}

static bool link_program(GLuint program, zeno_error *error)
{
    glLinkProgram(program);
    GLint is_linked;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    glGetProgramInfoLog(program, sizeof error->message, NULL, error->message);
    return is_linked;
}

bool zeno_shaders_build(GLuint programs[ZENO_SHADER_COUNT], zeno_error *error)
{
    for (size_t i = 0; i < ZENO_SHADER_COUNT; i++) {
        programs[i] = glCreateProgram();
        if (!attach(programs[i], GL_VERTEX_SHADER, SOURCES[i].vertex, error) ||
            !attach(programs[i], GL_FRAGMENT_SHADER, SOURCES[i].fragment, error) || !link_program(programs[i], error))
            return zeno_fail_at(error, "the graphics driver refused the %s shader", SOURCES[i].name);
    }
    return true;
}

GLuint zeno_shader_use(GLuint program, mat4s view, vec3s eye, float frost)
{
    vec3s sun = ZENO_SUN;
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, view.raw[0]);
    glUniform3fv(glGetUniformLocation(program, "eye"), 1, eye.raw);
    glUniform3fv(glGetUniformLocation(program, "sun"), 1, sun.raw);
    glUniform1f(glGetUniformLocation(program, "frost"), frost);
    return program;
}
