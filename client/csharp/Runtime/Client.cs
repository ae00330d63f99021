#nullable enable
using System;

namespace Zeno
{
    /// <summary>
    /// A connection to a server. On each frame, set the controls, call <see cref="Update"/>, and read what there is to
    /// draw. Every event is raised from within <see cref="Update"/>. Disposing of it says goodbye, which waits briefly.
    /// </summary>
    public sealed unsafe partial class Client : MatchView
    {
        private readonly ClientHandle handle = new();
        private ClientState announcedState = ClientState.Connecting;
        private bool updating, aborted;

        /// <summary>Starts to connect, and waits only to look up a host name. A failure shows in the status.</summary>
        public Client(ClientOptions options)
        {
            if (options == null)
                throw new ArgumentNullException(nameof(options));
            NativeOptions native = Native.zeno_client_default_options();
            native.Server = handle.KeepText(options.Server);
            native.Name = handle.KeepText(options.Name);
            native.Password = handle.KeepText(options.Password);
            native.Token = handle.KeepText(options.Token);
            native.ServerKey = handle.KeepText(options.ServerKey);
            native.Spectate = Convert.ToByte(options.Spectate);
            native.Predict = Convert.ToByte(options.Predict);
            native.ReproductionDirectory = handle.KeepText(options.ReproductionDirectory);
            native.ResumeSeconds = options.ResumeSeconds;
            native.Link = options.Link;
            native.LinkCanChange = Convert.ToByte(options.LinkCanChange);
            native.LinkSeed = options.LinkSeed;
            native.Maps = handle.KeepMaps(options.Maps);
            SetCallbacks(ref native);
            handle.Own(Native.zeno_client_connect_with_step(&native, options.Step?.Entry ?? IntPtr.Zero));
        }

        /// <summary>Comes before each tick, counted from 1. A handler may set controls and press.</summary>
        public event Action<ulong>? BeforeTick;

        /// <summary>A handler sees the local player as predicted for the tick.</summary>
        public event Action<ulong>? AfterTick;

        /// <summary>The state differs from that after the update before.</summary>
        public event Action<ClientStatus>? StateChanged;

        /// <summary>While this has a handler, messages go to it and not to <see cref="TryPollMessage"/>.</summary>
        public event MessageHandler? MessageReceived;

        /// <summary>A line of the library's log.</summary>
        public event Action<string>? Logged;

        public ClientStatus Status => KeepingAlive(new ClientStatus(Native.zeno_client_get_status(handle), Strings));

        /// <summary>How long a caller that draws nothing may sleep before the next update.</summary>
        public double SecondsUntilDue => Native.zeno_client_seconds_until_due(handle);

        public Statistics Statistics => Native.zeno_client_get_statistics(handle);

        public GameCorrections GameCorrections
        {
            get
            {
                GameCorrections corrections = default;
                Native.zeno_client_get_game_corrections(handle, Native.Sized(&corrections));
                return corrections;
            }
        }

        /// <summary>
        /// Receives, predicts every tick that is due, sends, and raises events. Call it at least once a tick.
        /// It throws what a handler threw, once the library has returned; the client can go on after that.
        /// </summary>
        public void Update()
        {
            if (updating)
                throw new InvalidOperationException("A handler of a client's event must not update that client.");
            updating = true;
            try
            {
                Native.zeno_client_update(handle);
                ThrowWhatCallbacksThrew();
                if (!IsDisposed)
                    RaiseEvents(Status);
            }
            finally
            {
                updating = false;
            }
        }

        /// <summary>Starts to say goodbye, without waiting. The state is Ended from then on.</summary>
        public void Leave() => Native.zeno_client_leave(handle);

        /// <summary>Disposes of the client at once, and sends nothing.</summary>
        public void Abort()
        {
            aborted = true;
            Dispose();
        }

        public bool TrySetLink(Link link) => Native.zeno_client_set_link(handle, &link) != 0;

        private protected override void Close()
        {
            handle.SaysGoodbye = !aborted;
            handle.Dispose();
        }

        private void RaiseEvents(in ClientStatus status)
        {
            if (status.State != announcedState)
            {
                announcedState = status.State;
                StateChanged?.Invoke(status);
            }
            RaiseEvents(status.MapSerial);
            NativeMessage message;
            while (!IsDisposed && MessageReceived is { } handler &&
                Native.zeno_client_next_message(handle, &message) != 0)
                handler(new ReadOnlySpan<byte>(message.Bytes, (int)message.Size));
        }
    }
}
