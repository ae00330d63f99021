#nullable enable
using System;
using System.Numerics;

namespace Zeno
{
    /// <summary>
    /// Converts to and from an engine such as Unity, where x is right, y is up and z is ahead. It mirrors z. There a
    /// positive yaw turns right and a positive pitch looks down, so both angles change their sign.
    /// </summary>
    public static class LeftHanded
    {
        private const float RadiansPerDegree = MathF.PI / 180;

        /// <summary>For a position, a direction or a velocity. An entity's extent needs no converting.</summary>
        public static Vector3 ToEngine(Vec3 value) => new((float)value.X, (float)value.Y, (float)-value.Z);

        /// <summary>For a point or a direction of the engine's, such as the target of a shot.</summary>
        public static Vec3 FromEngine(float x, float y, float z) => new(x, y, -z);

        /// <inheritdoc cref="FromEngine(float, float, float)"/>
        public static Vec3 FromEngine(Vector3 value) => FromEngine(value.X, value.Y, value.Z);

        /// <summary>Converts a yaw, a pitch or a turn, in either direction.</summary>
        public static float Angle(double degrees) => (float)-degrees;

        /// <summary>The rotation that turns the engine's +z to where Zeno's yaw and pitch look.</summary>
        public static Quaternion Rotation(double yawDegrees, double pitchDegrees = 0) =>
            Quaternion.CreateFromYawPitchRoll(
                Angle(yawDegrees) * RadiansPerDegree, Angle(pitchDegrees) * RadiansPerDegree, 0);

        /// <summary>Controls from a move in the engine's world axes, and from the engine's angles.</summary>
        public static Controls Controls(float moveX, float moveZ, float yawDegrees, float pitchDegrees) => new()
        {
            MoveX = moveX,
            MoveZ = -moveZ,
            YawDegrees = Angle(yawDegrees),

            // An engine may give a pitch of -10 as 350.
            PitchDegrees = Angle(Math.IEEERemainder(pitchDegrees, 360)),
        };

        /// <summary>A mirrored copy, whose triangles are wound the other way so that they face as they did.</summary>
        public static TriangleMesh ToEngine(TriangleMesh mesh)
        {
            Vector3[] vertices = Array.ConvertAll(mesh.Vertices, vertex => new Vector3(vertex.X, vertex.Y, -vertex.Z));
            int[] indices = mesh.Indices.AsSpan().ToArray();
            for (int i = 0; i + 2 < indices.Length; i += 3)
                (indices[i + 1], indices[i + 2]) = (indices[i + 2], indices[i + 1]);
            return new TriangleMesh(vertices, indices);
        }
    }
}
