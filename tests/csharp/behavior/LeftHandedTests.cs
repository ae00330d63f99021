using System;
using System.Numerics;

namespace Zeno.Tests
{
    internal static class LeftHandedTests
    {
        [Test]
        public static void RotationsLookWhereTheEngineExpects()
        {
            Check.Near(Look(0, 0), new Vec3(0, 0, 1), 1e-6);
            Check.Near(Look(90, 0), new Vec3(-1, 0, 0), 1e-6);
            Check.Near(Look(-90, 30), new Vec3(Math.Sqrt(0.75), 0.5, 0), 1e-6);
        }

        [Test]
        public static void PointsTurnAlikeOnBothSides()
        {
            var random = new Random(1);
            for (int i = 0; i < 1000; i++)
            {
                var point = new Vec3(random.NextDouble(), random.NextDouble(), random.NextDouble());
                double yaw = random.NextDouble() * 1440 - 720;
                (double sin, double cos) = (Math.Sin(yaw * Math.PI / 180), Math.Cos(yaw * Math.PI / 180));
                var turned = new Vec3(point.X * cos + point.Z * sin, point.Y, point.Z * cos - point.X * sin);
                Vector3 inEngine = Vector3.Transform(LeftHanded.ToEngine(point), LeftHanded.Rotation(yaw));
                Check.Near(LeftHanded.FromEngine(inEngine), turned, 1e-5);
            }
        }

        [Test]
        public static void ThePlayerMovesAndAimsAsTheEngineAsks()
        {
            using var server = new Server(Server.Tally);
            using Client client = server.JoinWithStep();
            // Ahead and to the right, looking right and 30 degrees up.
            client.SetControls(LeftHanded.Controls(0.6f, 0.8f, 90, 330));
            client.Until(() => client.Self().Player.Moving);
            Check.Near(AsIs(LeftHanded.ToEngine(client.Self().Player.Velocity)), new Vec3(3, 0, 4), 0.1);

            client.SetButtons(1);
            GameEvent dash = default;
            client.Until(() => client.TryPollGameEvent(out dash));
            var aim = new Vec3(Math.Sqrt(0.75), 0.5, 0);
            Check.Near(AsIs(LeftHanded.ToEngine(dash.Direction)), aim, 0.01);
            Check.Near(Look(client.Self().Player.YawDegrees, client.Self().Player.PitchDegrees), aim, 0.01);
        }

        [Test]
        public static void AMirroredTriangleFacesTheMirroredWay()
        {
            var mesh = new TriangleMesh(new Vector3[] { new(0, 0, 5), new(1, 0, 5), new(0, 1, 5) }, new[] { 0, 1, 2 });
            TriangleMesh mirrored = LeftHanded.ToEngine(mesh);
            Check.Equal((Normal(mesh), Normal(mirrored)), (Vector3.UnitZ, -Vector3.UnitZ));
            Check.Equal((mesh.Vertices[0].Z, mirrored.Vertices[0].Z), (5f, -5f));
        }

        private static Vec3 AsIs(Vector3 value) => new(value.X, value.Y, value.Z);

        private static Vec3 Look(double yaw, double pitch) =>
            AsIs(Vector3.Transform(Vector3.UnitZ, LeftHanded.Rotation(yaw, pitch)));

        private static Vector3 Normal(TriangleMesh mesh)
        {
            Vector3[] corners = Array.ConvertAll(mesh.Indices, index => mesh.Vertices[index]);
            return Vector3.Cross(corners[1] - corners[0], corners[2] - corners[0]);
        }
    }
}
