using System;
using System.Threading;

namespace Zeno.Tests
{
    // The C# side of match.sh: it circles, jumps and shoots on a poor link, and prints its counts as JSON.
    internal static class Fighter
    {
        public static int Fight(string address, int seconds)
        {
            var link = new Link { LatencyMs = 150, LossPercent = 5 };
            using var client = new Client(new ClientOptions { Server = address, Name = "C#", Link = link });
            int landed = 0, taken = 0;
            client.BeforeTick += tick => Act(client, tick);
            client.EventReceived += happened =>
            {
                if (happened.Type != MatchEventType.ArrowHit || happened.Player == Ids.Nobody || happened.Vetoed)
                    return;
                client.TryGetSelf(out LocalPlayer self);
                landed += happened.Other == self.Player.Id ? 1 : 0;
                taken += happened.Player == self.Player.Id ? 1 : 0;
            };
            while (client.Status.State != ClientState.Ended && client.Statistics.SecondsPlaying < seconds)
            {
                client.Update();
                Thread.Sleep(4);
            }

            Statistics counts = client.Statistics;
            Console.WriteLine(
                $"{{\"landed\": {landed}, \"taken\": {taken}, \"predicted_ticks\": {counts.PredictedTicks}, " +
                $"\"client_seconds\": {counts.SecondsPlaying}, \"snapshots_lost\": {counts.SnapshotsLost}, " +
                $"\"round_trip_ms\": {Math.Round(counts.RoundTripMs)}, " +
                $"\"unexplained\": {counts.Corrections[CorrectionCause.Unexplained]}}}");
            Console.Error.Write(client.Status.Reason);
            return client.Status.State == ClientState.Ended ? 1 : 0;
        }

        private static void Act(Client client, ulong tick)
        {
            float angle = tick / 50f;
            client.SetControls(new Controls { MoveX = MathF.Cos(angle), MoveZ = MathF.Sin(angle), Run = true });
            if (tick % 100 == 0)
                client.Jump();
            Span<Player> others = client.GetOthers(stackalloc Player[2]);
            if (tick % 40 != 0 || others.IsEmpty)
                return;
            int shot = (int)(tick / 40);
            Player target = others[shot % others.Length];
            client.Fire((uint)shot % 3, target.Position + new Vec3(0, 1, 0), target.Id);
        }
    }
}
