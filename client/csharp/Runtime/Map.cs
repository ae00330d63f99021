#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Zeno
{
    /// <summary>A copy of some triangles, which are solid from both sides.</summary>
    public sealed class TriangleMesh
    {
        public TriangleMesh(Vector3[] vertices, int[] indices)
        {
            Vertices = vertices;
            Indices = indices;
        }

        internal unsafe TriangleMesh(in NativeMap map)
        {
            Vertices = new ReadOnlySpan<Vector3>(map.Vertices, checked((int)map.VertexCount)).ToArray();
            Indices = new ReadOnlySpan<int>(map.Indices, checked((int)map.TriangleCount * 3)).ToArray();
        }

        public Vector3[] Vertices { get; }

        /// <summary>Three vertices for each triangle.</summary>
        public int[] Indices { get; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Spawn
    {
        public Vec3 Position { get; }
        public float YawDegrees { get; }
    }

    /// <summary>A named place on the map.</summary>
    public readonly struct Marker
    {
        internal unsafe Marker(in NativeMarker native, Strings strings)
        {
            Name = strings.Get(native.Name);
            Position = native.Position;
            YawDegrees = native.YawDegrees;
            PropertyCount = native.PropertyCount;
        }

        public string Name { get; }
        public Vec3 Position { get; }
        public float YawDegrees { get; }
        public uint PropertyCount { get; }
    }

    public readonly struct MarkerProperty
    {
        internal unsafe MarkerProperty(in NativeProperty native, Strings strings)
        {
            Key = strings.Get(native.Key);
            Text = strings.Get(native.Text);
            IsNumber = native.IsNumber != 0;
            Number = native.Number;
        }

        public string Key { get; }

        /// <summary>A number too has one.</summary>
        public string Text { get; }

        /// <summary>True counts as 1, and false as 0.</summary>
        public bool IsNumber { get; }

        public double Number { get; }
    }
}
