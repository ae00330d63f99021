#nullable enable

namespace Zeno
{
    /// <summary>The ids that name nothing.</summary>
    public static class Ids
    {
        /// <summary>In place of a player, a carrier or a caster.</summary>
        public const uint Nobody = uint.MaxValue;

        public const uint NoEntity = 0;
        public const uint NoMarker = uint.MaxValue;
    }

    public static class Limits
    {
        public const int MostMessageBytes = 256;
        public const int MostTextBytes = 200;
        public const int MatchFields = 8;
        public const int MostScores = 20;
        public const int MostEvents = 256;
        public const int MostWaitingMessages = 4096;
        public const int MostEntities = 8192;

        /// <summary>The seconds until the end of a bubble that has none.</summary>
        public const double ForEver = 1e9;
    }

    /// <summary>The names that reports and traces use, such as "arrow_hit". Each call makes a string.</summary>
    public static unsafe class Names
    {
        public static string Of(MatchEventType type) => Utf8.ToString(Native.zeno_client_event_name(type));
        public static string Of(CorrectionCause cause) => Utf8.ToString(Native.zeno_correction_cause_name(cause));
    }
}
