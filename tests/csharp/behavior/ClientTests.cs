using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Zeno.Tests
{
    internal static class ClientTests
    {
        [Test]
        public static void JoinsWalksJumpsAndLeaves()
        {
            using var server = new Server();
            using Client client = server.Connect();
            var states = new List<ClientState>();
            var events = new List<MatchEventType>();
            int maps = 0;
            client.StateChanged += status => states.Add(status.State);
            client.EventReceived += happened => events.Add(happened.Type);
            client.MapChanged += () => maps++;
            client.Until(() => client.TryGetSelf(out LocalPlayer self) && self.Player.Alive);
            Check.Equal((client.Status.ServerName, client.Status.TickRate, maps), ("Höhle", 60u, 1));
            Check.Equal(client.Self().Player.Name.ToString(), "Zoë");

            client.SetControls(new Controls { MoveX = 1, Run = true });
            client.Until(() => client.Self().Running && client.Self().Player.Grounded);
            Check.Near(client.Self().Player.Velocity, new Vec3(7.5, 0, 0), 0.01);
            Check.That(client.TryGetFooting(out Footing footing) && footing.GroundInReach && !footing.ForwardBlocked);
            Check.That(client.GetSweeps(new Sweep[16]).ToArray().Any(sweep => sweep.To.X > sweep.From.X));
            client.Jump();
            client.Until(() => events.Contains(MatchEventType.Jump));
            Check.That(client.Statistics.PredictedTicks > 0);
            Check.Equal(client.Statistics.Corrections[CorrectionCause.Unexplained], 0ul);

            client.Leave();
            client.Update();
            Check.Equal(client.Status.End, ClientEnd.Left);
            Check.That(states.TakeLast(2).SequenceEqual(new[] { ClientState.Playing, ClientState.Ended }));
        }

        [Test]
        public static void ShootsCastsAndScores()
        {
            using var server = new Server("--set rules.arrows.homing.flight_time=0.4");
            using Client victim = server.Join(options => options.Name = "Bo");
            using Client client = server.Join();
            client.AfterTick += _ => victim.Update();
            var others = new Player[4];
            client.Until(() => client.GetOthers(others).Length == 1);
            Check.That(others[0].Name.Is("Bo") && !others[0].Name.Is("B"));
            Check.That(client.GetOthers(default, out int total).IsEmpty && total == 1);

            uint homing = 0;
            while (client.TryGetArrowKind(homing, out Ability kind) && kind.Name != "homing")
                homing++;
            Check.That(client.TryPreviewArrow(homing, others[0].Position, out Flight flight) && flight.Homing);
            Check.Near(flight.Curve.At(1), others[0].Position, 0.01);
            client.Fire(homing, others[0].Position, others[0].Id);
            client.Until(() => client.GetArrows(new Arrow[1]).Length == 1);
            MatchEvent hit = default;
            client.Until(() => client.TryPollEvent(out hit) && hit.Type == MatchEventType.ArrowHit);
            Check.Equal((hit.Player, hit.Other, hit.Vetoed), (others[0].Id, client.Self().Player.Id, false));
            Check.Equal(Names.Of(hit.Type), "arrow_hit");
            client.Until(() => victim.Self().Player.Health == 85);

            var rows = new ScoreRow[Limits.MostScores];
            client.Until(() => client.GetScores(rows, out int players).Length == 2 && players == 2);
            Check.That(rows.Any(row => row.Name.Is("Bo")) && rows.Any(row => row.Name.Is("Zoë")));
            Check.That(client.TryGetSkill(0, out Ability skill) && skill.CooldownSeconds > 0);
            client.Cast(0);
            var effects = new Effect[1];
            client.Until(() => client.GetEffects(effects).Length == 1);
            Check.Equal((effects[0].Caster, client.GetSkillRadius(0)), (client.Self().Player.Id, 0f));
        }

        [Test]
        public static void PlaysAGameWithItsStep()
        {
            using var server = new Server(Server.Tally);
            using Client client = server.JoinWithStep();
            var heard = new List<GameEvent>();
            client.GameEventReceived += heard.Add;
            client.Until(() => client.Details().Vars[3] == 6 && client.MatchText.ToString() == "Warm-up");
            client.SetButtons(1);
            client.Until(() => client.GetMatchField(2) == client.Self().Player.Id + 1);
            Check.That(client.MaySay && client.TrySay("Grüße") && !client.TrySay(new string('x', 300)));
            client.Until(() => heard.Count == 2);
            Check.Equal((heard[0].Type, client.Details().Vars[0]), (GameEventType.Action, 1));
            Check.Equal((heard[1].Name.ToString(), heard[1].Text.ToString()), ("Zoë", "Grüße"));

            Entity carpet = client.GetEntities(new Entity[8]).ToArray().Single(entity => entity.Kind == 7);
            Check.Equal((carpet.Shape, carpet.Fields[0], carpet.Predicted), (EntityShape.Box, 5, true));
            Check.Throws<ArgumentOutOfRangeException>(() => _ = carpet.Fields[Fields.Length]);
            Check.That(client.GameCorrections.Var <= client.Statistics.Corrections[CorrectionCause.Rules]);
        }

        [Test]
        public static void MessagesComeBackByPollAndByEvent()
        {
            using var server = new Server(Server.Tally);
            using Client client = server.JoinWithStep();
            byte[] sent = Enumerable.Range(0, Limits.MostMessageBytes).Select(i => (byte)i).ToArray();
            byte[] received = new byte[Limits.MostMessageBytes];
            Check.That(client.TrySendMessage(sent) && !client.TrySendMessage(new byte[sent.Length + 1]));
            client.Until(() => client.TryPollMessage(received, out int length) && length == sent.Length);
            Check.That(received.SequenceEqual(sent));

            client.MessageReceived += message => received = message.ToArray();
            Check.That(client.TrySendMessage(sent.AsSpan(5, 2)));
            client.Until(() => received.SequenceEqual(new byte[] { 5, 6 }) && client.OwnText.ToString() == "Heard");
            Check.Equal(client.LostMessages, 0ul);
        }

        [Test]
        public static void ReadsAndCachesTheMap()
        {
            using var server = new Server();
            var maps = new MapStore($"{server.Folder}/maps");
            using Client client = server.Connect(options => options.Maps = maps);
            maps.Dispose();
            client.Until(() => client.TryGetSelf(out _));
            CheckYard(client);
            Check.That(client.TryFindSpawn(new Vec3(-5, 0, -5), out Spawn spawn) && spawn.YawDegrees == 45);
            Check.Equal(Directory.GetFiles($"{server.Folder}/maps", "*.zmap").Length, 1);
        }

        [Test]
        public static void TunesTheRulesAndTheLink()
        {
            const string Speed = "rules.movement.speed";
            using var server = new Server();
            using Client client = server.Join(options => (options.Password, options.LinkCanChange) = ("sesame", true));
            Check.That(client.Status.MayTune && client.TryTune(Speed, 7.25) && !client.TryTune(Speed, 51));
            client.Until(() => client.TryGetRule(Speed, out Rule rule) && rule.Value == 7.25 && rule.Most == 50);
            Check.That(client.WriteConfig().Contains("7.25") && client.WriteConfig().TrimEnd().EndsWith('}'));
            Check.That(client.TrySetLink(new Link { LatencyMs = 200 }));
            client.Until(() => client.Statistics.LatestRoundTripMs >= 200);
        }

        [Test]
        public static void ASpectatorSeesWhatIsAroundItsViewpoint()
        {
            using var server = new Server("--bots 1");
            using Client client = server.Connect(options => options.Spectate = true);
            client.Until(() => client.GetOthers(new Player[1]).Length == 1);
            client.SetViewpoint(new Vec3(900, 0, 0));
            client.Until(() => client.GetOthers(new Player[1]).IsEmpty);
        }

        [Test]
        public static void FailuresSayWhy()
        {
            using var server = new Server(Server.Tally);
            using Client client = server.Connect();
            client.Until(() => client.Status.State == ClientState.Ended);
            Check.That(client.Status.End == ClientEnd.Refused && client.Status.Reason.Contains("tally"));
            Check.That(Check.Throws<IOException>(() => GameStep.Load("absent.so")).Message.Contains("absent.so"));
            Check.Throws<ArgumentException>(() => server.Connect(options => options.Password = "a\0b"));
        }

        public static void CheckYard(MatchView view)
        {
            Check.Equal((view.CopyMap().Indices.Length, view.CopyPart(0)?.Indices.Length), (5 * 36, (int?)36));
            Check.That(view.CopyPart(1) == null);
            Check.That(view.CastRay(new Vec3(0, 1, 0), new Vec3(0, 1, -50), out Vec3 hit));
            Check.Near(hit, new Vec3(0, 1, -15), 0.01);
            uint index = 0;
            Marker marker;
            while (view.TryGetMarker(index, out marker) && marker.Name != "Brücke")
                index++;
            Check.Equal((marker.Position, marker.YawDegrees, marker.PropertyCount), (new Vec3(1, 2, 3), 30f, 1u));
            Check.That(view.TryGetProperty(index, 0, out MarkerProperty toll) && toll.Key == "toll");
            Check.That(view.TryFindProperty(index, "toll", out toll) && toll.IsNumber && toll.Number == 2.5);
            Check.That(!view.TryFindProperty(index, "", out _));
        }
    }
}
