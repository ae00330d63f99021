#nullable enable
using System;

namespace Zeno
{
    public abstract unsafe partial class MatchView
    {
        /// <summary>Empty while there is no map. It allocates, so call it on <see cref="MapChanged"/>.</summary>
        public TriangleMesh CopyMap() => KeepingAlive(new TriangleMesh(ReadMap()));

        /// <summary>The triangles of one of the map's movers in its own frame, or null past the last.</summary>
        public TriangleMesh? CopyPart(uint index)
        {
            NativeMap mesh;
            return ReadPart(index, &mesh) != 0 ? KeepingAlive(new TriangleMesh(mesh)) : null;
        }

        /// <summary>Finds where a line first meets the map or a mover.</summary>
        public bool CastRay(Vec3 from, Vec3 to, out Vec3 hit)
        {
            hit = default;
            fixed (Vec3* result = &hit)
                return ReadRay(from, to, result) != 0;
        }

        /// <summary>Counts from 0, and is false past the last.</summary>
        public bool TryGetMarker(uint index, out Marker marker)
        {
            NativeMarker native;
            bool found = ReadMarker(index, Native.Sized(&native)) != 0;
            marker = found ? new Marker(native, Strings) : default;
            return KeepingAlive(found);
        }

        /// <summary>Counts from 0, and is false past the last.</summary>
        public bool TryGetProperty(uint marker, uint index, out MarkerProperty property)
        {
            NativeProperty native;
            bool found = ReadProperty(marker, index, Native.Sized(&native)) != 0;
            property = found ? new MarkerProperty(native, Strings) : default;
            return KeepingAlive(found);
        }

        public bool TryFindProperty(uint marker, ReadOnlySpan<char> key, out MarkerProperty property)
        {
            NativeProperty native;
            bool found;
            fixed (byte* text = Utf8.Encode(key, stackalloc byte[Utf8.StackBytes]))
                found = FindProperty(marker, text, Native.Sized(&native)) != 0;
            property = found ? new MarkerProperty(native, Strings) : default;
            return KeepingAlive(found);
        }
    }
}
