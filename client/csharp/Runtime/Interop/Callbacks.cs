#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Zeno
{
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void TickCallback(IntPtr context, IntPtr client, ulong tick);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal unsafe delegate void LogCallback(IntPtr context, byte* line);

    // IL2CPP knows this attribute by its name alone, and compiles a native entry for each static method that has it.
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    public sealed unsafe partial class Client
    {
        // The fields keep the delegates alive for as long as the library may call them.
        private static readonly TickCallback BeforeTickEntry = OnBeforeTick;
        private static readonly TickCallback AfterTickEntry = OnAfterTick;
        private static readonly LogCallback LogEntry = OnLog;

        // No exception may unwind the library's frames, so the first waits here until they have returned.
        private ExceptionDispatchInfo? thrown;

        private void SetCallbacks(ref NativeOptions options)
        {
            options.Context = handle.KeepOwner(this);
            options.BeforeTick = Marshal.GetFunctionPointerForDelegate(BeforeTickEntry);
            options.AfterTick = Marshal.GetFunctionPointerForDelegate(AfterTickEntry);
            options.Log = Marshal.GetFunctionPointerForDelegate(LogEntry);
        }

        private static Client? OwnerOf(IntPtr context) =>
            GCHandle.FromIntPtr(context).Target is Client { IsDisposed: false } owner ? owner : null;

        [MonoPInvokeCallback(typeof(TickCallback))]
        private static void OnBeforeTick(IntPtr context, IntPtr client, ulong tick)
        {
            Client? owner = OwnerOf(context);
            owner?.Guard(owner.BeforeTick, tick);
        }

        [MonoPInvokeCallback(typeof(TickCallback))]
        private static void OnAfterTick(IntPtr context, IntPtr client, ulong tick)
        {
            Client? owner = OwnerOf(context);
            owner?.Guard(owner.AfterTick, tick);
        }

        [MonoPInvokeCallback(typeof(LogCallback))]
        private static void OnLog(IntPtr context, byte* line)
        {
            Client? owner = OwnerOf(context);
            try
            {
                owner?.Logged?.Invoke(Utf8.ToString(line));
            }
            catch (Exception exception)
            {
                owner!.thrown ??= ExceptionDispatchInfo.Capture(exception);
            }
        }

        private void Guard(Action<ulong>? handler, ulong tick)
        {
            try
            {
                handler?.Invoke(tick);
            }
            catch (Exception exception)
            {
                thrown ??= ExceptionDispatchInfo.Capture(exception);
            }
        }

        private void ThrowWhatCallbacksThrew()
        {
            ExceptionDispatchInfo? first = thrown;
            thrown = null;
            first?.Throw();
        }
    }
}
