using System;
using System.Threading;

namespace Zeno.Tests
{
    internal static class AllocationTests
    {
        private const string Game = "--config examples/capture_the_flag/server.json --bots 6 " +
            "--set hide_unseen=false --map examples/capture_the_flag/map.json " +
            "--mode build/examples/capture_the_flag/mode.so --step " + Step;
        private const string Step = "build/examples/capture_the_flag/step.so";

        [Test]
        public static void NoFrameOfAClientOrAReplayAllocates()
        {
            using var server = new Server(Game, seconds: 7);
            using Client client = server.Join(options => options.Step = GameStep.Load(Step));
            int events = 0, gameEvents = 0, ticks = 0;
            client.EventReceived += _ => events++;
            client.GameEventReceived += _ => gameEvents++;
            client.MessageReceived += _ => events++;
            client.AfterTick += _ => ticks++;
            client.BeforeTick += tick => client.SetButtons((uint)tick & 4);
            client.Until(() => events > 0 && gameEvents > 0 && Play(client) > 0);

            (events, gameEvents, ticks) = (0, 0, 0);
            Check.Equal(BytesAllocated(() => ticks < 120 && Play(client) >= 0), 0);
            Check.That(ticks >= 120 && events > 0 && gameEvents > 0, "too little happened in the frames");

            server.AwaitEnd();
            using Replay replay = Replay.Open(server.Recording);
            replay.EventReceived += _ => events++;
            replay.GameEventReceived += _ => gameEvents++;
            while (replay.Status.Seconds < 1)
                Show(replay);
            gameEvents = 0;
            Check.Equal(BytesAllocated(() => replay.Status.Seconds < 5 && Show(replay) > 0), 0);
            Check.That(replay.Status.Seconds >= 5 && gameEvents > 0, "too little happened in the frames");
        }

        [Test]
        public static void TheMeasureSeesOneSmallAllocation() =>
            Check.That(BytesAllocated(() => new string('x', 2).Length == 0) > 0);

        private static long BytesAllocated(Func<bool> frame)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            while (frame()) { }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        private static int Play(Client client)
        {
            Thread.Sleep(4);
            client.SetControls(LeftHanded.Controls(0, 1, 10, 0));
            client.Jump();
            client.Fire(0, default);
            client.TrySay("hello");
            client.TrySendMessage(stackalloc byte[4]);
            client.Update();

            client.TryGetSelf(out LocalPlayer self);
            client.TryGetFooting(out _);
            client.TryGetArrowKind(0, out _);
            client.TryGetSkill(0, out _);
            client.TryPreviewArrow(0, default, out Flight flight);
            client.TryFindSpawn(flight.Curve.At(0.5), out _);
            client.TryGetRule("rules.movement.speed", out _);
            client.TryTune("time_scale", 1);
            client.GetSweeps(stackalloc Sweep[8]);
            _ = (client.Statistics, client.GameCorrections, client.TurnDegrees, client.OwnText.Length);
            _ = (LeftHanded.ToEngine(self.Player.Position), LeftHanded.Rotation(self.Player.YawDegrees));
            return client.Status.State == ClientState.Ended
                ? -1
                : Draw(client, client.GetOthers(stackalloc Player[8]));
        }

        private static int Show(Replay replay)
        {
            replay.Advance(1.0 / 60);
            _ = (replay.TryGetPlayer(0, out _), replay.GetArrowKindName(0), replay.GetPlayerText(0).Length);
            return Draw(replay, replay.GetPlayers(stackalloc Player[8]));
        }

        private static int Draw(MatchView view, Span<Player> players)
        {
            Span<char> name = stackalloc char[ShortText.Capacity];
            foreach (ref readonly Player player in players)
                _ = (player.Name.Decode(name).Length, player.Name.Is("Zoë"), view.TryGetDetails(player.Id, out _));
            view.GetArrows(stackalloc Arrow[8]);
            view.GetEffects(stackalloc Effect[2]);
            view.GetEntities(stackalloc Entity[32]);
            view.GetScores(stackalloc ScoreRow[8], out _);
            view.CastRay(new Vec3(0, 9, 0), default, out _);
            for (uint marker = 0; view.TryGetMarker(marker, out _); marker++)
                _ = (view.TryGetProperty(marker, 0, out _), view.TryFindProperty(marker, "waypoint", out _));
            _ = (view.MatchText.Length, view.GetMatchField(0));
            return players.Length;
        }
    }
}
