#nullable enable
using System;

namespace Zeno
{
    public sealed unsafe partial class Client
    {
        private readonly char[] ownText = new char[ChatText.Capacity];

        /// <summary>The mode's status text for this client. The next read overwrites it.</summary>
        public ReadOnlySpan<char> OwnText =>
            KeepingAlive(Utf8.Decode(Native.zeno_client_get_own_text(handle), ownText));

        /// <summary>Whether the mode takes chat.</summary>
        public bool MaySay => Native.zeno_client_may_say(handle) != 0;

        /// <summary>How many of the mode's messages were dropped because too many were waiting.</summary>
        public ulong LostMessages => Native.zeno_client_count_lost_messages(handle);

        /// <summary>False unless the client is playing, and within the size and its allowance of 20 a second.</summary>
        public bool TrySendMessage(ReadOnlySpan<byte> message)
        {
            byte* bytes = stackalloc byte[Limits.MostMessageBytes];
            return message.TryCopyTo(new Span<byte>(bytes, Limits.MostMessageBytes)) &&
                Native.zeno_client_send_message(handle, bytes, (nuint)message.Length) != 0;
        }

        /// <summary>Takes the mode's oldest message. The buffer needs <see cref="Limits.MostMessageBytes"/>.</summary>
        public bool TryPollMessage(Span<byte> buffer, out int length)
        {
            if (buffer.Length < Limits.MostMessageBytes)
                throw new ArgumentException("The buffer must have room for the longest message.", nameof(buffer));
            NativeMessage message;
            bool found = Native.zeno_client_next_message(handle, &message) != 0;
            length = found ? (int)message.Size : 0;
            new ReadOnlySpan<byte>(message.Bytes, length).CopyTo(buffer);
            return found;
        }

        /// <summary>Sends a line of chat. False as for a message, or if the mode takes no chat.</summary>
        public bool TrySay(ReadOnlySpan<char> line)
        {
            fixed (byte* text = Utf8.Encode(line, stackalloc byte[Utf8.StackBytes]))
                return Native.zeno_client_say(handle, text) != 0;
        }

        /// <summary>A key is "time_scale", or a setting such as "rules.movement.speed".</summary>
        public bool TryGetRule(ReadOnlySpan<char> key, out Rule rule)
        {
            rule = default;
            fixed (byte* text = Utf8.Encode(key, stackalloc byte[Utf8.StackBytes]))
            fixed (Rule* result = &rule)
                return Native.zeno_client_get_rule(handle, text, result) != 0;
        }

        /// <summary>Asks to change a rule for everybody. False unless the client may tune and the value fits.</summary>
        public bool TryTune(ReadOnlySpan<char> key, double value)
        {
            fixed (byte* text = Utf8.Encode(key, stackalloc byte[Utf8.StackBytes]))
                return Native.zeno_client_tune(handle, text, value) != 0;
        }

        /// <summary>The rules as a server's config, or an empty string before there are any.</summary>
        public string WriteConfig()
        {
            byte[] bytes = new byte[(int)Native.zeno_client_write_config(handle, null, 0) + 1];
            fixed (byte* text = bytes)
            {
                _ = Native.zeno_client_write_config(handle, text, (nuint)bytes.Length);
                return Utf8.ToString(text);
            }
        }
    }
}
