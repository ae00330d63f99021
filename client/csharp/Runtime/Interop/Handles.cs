#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Zeno
{
    // A runtime keeps a SafeHandle open during each call that takes it, and refuses one that is closed.
    internal abstract class NativeHandle : SafeHandle
    {
        private readonly List<IntPtr> blocks = new();

        protected NativeHandle() : base(IntPtr.Zero, ownsHandle: true) { }

        // Always false, so that what was kept for an object is released even if the object was never made.
        public override bool IsInvalid => false;

        public void Own(IntPtr pointer) =>
            SetHandle(pointer != IntPtr.Zero ? pointer : throw new InsufficientMemoryException());

        // Copies bytes to where they stay for as long as the native object lives.
        public unsafe byte* Keep(ReadOnlySpan<byte> bytes)
        {
            IntPtr block = Marshal.AllocHGlobal(bytes.Length);
            blocks.Add(block);
            bytes.CopyTo(new Span<byte>((void*)block, bytes.Length));
            return (byte*)block;
        }

        public unsafe byte* KeepText(string? text) => text == null ? null : Keep(Utf8.Encode(text, default));

        protected abstract void Destroy();

        protected override bool ReleaseHandle()
        {
            if (handle != IntPtr.Zero)
                Destroy();
            foreach (IntPtr block in blocks)
                Marshal.FreeHGlobal(block);
            return true;
        }
    }

    internal sealed class MapStoreHandle : NativeHandle
    {
        protected override void Destroy() => Native.zeno_map_store_destroy(handle);
    }

    internal sealed class ReplayHandle : NativeHandle
    {
        protected override void Destroy() => Native.zeno_replay_close(handle);
    }

    internal sealed class ClientHandle : NativeHandle
    {
        private GCHandle owner;
        private MapStoreHandle? maps;

        // A goodbye waits a little, which the finalizer's thread must not.
        public bool SaysGoodbye { get; set; }

        // The reference is weak, so that a client that nobody disposed of is still collected.
        public IntPtr KeepOwner(Client client)
        {
            owner = GCHandle.Alloc(client, GCHandleType.Weak);
            return GCHandle.ToIntPtr(owner);
        }

        public IntPtr KeepMaps(MapStore? store)
        {
            if (store == null)
                return IntPtr.Zero;
            bool added = false;
            store.Handle.DangerousAddRef(ref added);
            maps = store.Handle;
            return maps.DangerousGetHandle();
        }

        protected override void Destroy()
        {
            if (SaysGoodbye)
                Native.zeno_client_destroy(handle);
            else
                Native.zeno_client_free(handle);
        }

        protected override bool ReleaseHandle()
        {
            base.ReleaseHandle();
            maps?.DangerousRelease();
            if (owner.IsAllocated)
                owner.Free();
            return true;
        }
    }
}
