using System;
using System.IO;
using System.Linq;

namespace Zeno.Tests
{
    internal static class ReplayTests
    {
        [Test]
        public static void ShowsWhatWasPlayed()
        {
            using var server = new Server(Server.Tally, seconds: 4);
            using (Client client = server.JoinWithStep())
            {
                Check.That(client.TrySay("Grüße") && client.TrySendMessage(new byte[3]));
                client.Jump();
                client.Until(() => client.Status.State == ClientState.Ended);
            }
            server.AwaitEnd();

            using Replay fromFile = Replay.Open(server.Recording);
            CheckMatch(fromFile);
            byte[] bytes = File.ReadAllBytes(server.Recording);
            using Replay fromBytes = Replay.FromBytes(bytes);
            Array.Clear(bytes, 0, bytes.Length);
            CheckMatch(fromBytes);
        }

        [Test]
        public static void WhatIsNoRecordingIsRefused()
        {
            Check.That(Check.Throws<IOException>(() => Replay.Open("absent.zrec")).Message.Contains("absent.zrec"));
            Check.That(Check.Throws<IOException>(() => Replay.FromBytes(new byte[99])).Message.Length > 0);
            Check.Throws<IOException>(() => Replay.FromBytes(default));
        }

        private static void CheckMatch(Replay replay)
        {
            string chat = "";
            int jumps = 0, maps = 0;
            replay.GameEventReceived += happened => chat += happened.Text.ToString();
            replay.EventReceived += happened => jumps += happened.Type == MatchEventType.Jump ? 1 : 0;
            replay.MapChanged += () => maps++;
            replay.Advance(3.8);
            Check.Equal((chat, jumps, maps), ("Grüße", 1, 1));
            Check.Equal((replay.Status.ServerName, replay.Status.Problem), ("Höhle", ""));

            uint id = replay.GetPlayers(new Player[4]).ToArray().Single().Id;
            Check.That(replay.TryGetPlayer(id, out Player player) && player.Name.Is("Zoë") && player.Fields[1] == 3);
            Check.That(replay.TryGetDetails(id, out PlayerDetails details) && details.Vars[3] == 6);
            Check.Equal((replay.MatchText.ToString(), replay.GetPlayerText(id).ToString()), ("Warm-up", "Heard"));
            Check.That(replay.GetScores(new ScoreRow[1], out _)[0].Name.Is("Zoë"));
            Check.That(replay.GetEntities(new Entity[8]).ToArray().Any(entity => entity.Kind == 7));
            Check.That(replay.GetArrowKindName(0) == "lob" && replay.GetSkillName(99) == null);
            ClientTests.CheckYard(replay);
            replay.Seek(1.5);
            Check.That(Math.Abs(replay.Status.Seconds - 1.5) < 1e-6);
        }
    }
}
