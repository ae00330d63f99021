using System;
using System.Diagnostics;
using System.IO;
using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;
using System.Threading;

namespace Zeno.Tests
{
    // A real zeno-server on a free port, with a scratch folder.
    internal sealed class Server : IDisposable
    {
        public const string Step = "build/csharp/tally/step.so";

        // The game of tests/end_to_end: it echoes messages and chat, and its first button is a dash.
        public const string Tally = "--mode build/csharp/tally/mode.so --step " + Step;

        private readonly Process process;

        public Server(string flags = "", int seconds = 100)
        {
            Directory.CreateDirectory(Folder);
            File.WriteAllText($"{Folder}/password", "sesame");
            string arguments = $"--bind 127.0.0.1 --port 0 --map tests/csharp/yard.json --name Höhle " +
                $"--duration {seconds} --set \"tuning_password_file={Folder}/password\" " +
                $"--record \"{Recording}\" {flags}";
            process = Process.Start(new ProcessStartInfo("build/bin/zeno-server", arguments)
            {
                RedirectStandardError = true,
                UseShellExecute = false,
            })!;
            string log = "";
            while (!log.Contains("listening on"))
                log += process.StandardError.ReadLine() ?? throw new IOException($"the server ended: {log}");
            Address = Regex.Match(log, "listening on ([0-9.:]+)").Groups[1].Value;
            _ = process.StandardError.ReadToEndAsync();
        }

        public string Folder { get; } = Path.Combine(Path.GetTempPath(), "zeno-ü-" + Path.GetRandomFileName());
        public string Recording => $"{Folder}/match.zrec";
        public string Address { get; }

        public Client Connect(Action<ClientOptions>? change = null)
        {
            var options = new ClientOptions { Server = Address, Name = "Zoë" };
            change?.Invoke(options);
            return new Client(options);
        }

        public Client Join(Action<ClientOptions>? change = null)
        {
            Client client = Connect(change);
            client.Until(() => client.TryGetSelf(out LocalPlayer self) && self.Player.Alive && self.Player.Grounded);
            return client;
        }

        public Client JoinWithStep() => Join(options => options.Step = GameStep.Load(Step));

        public void AwaitEnd() => process.WaitForExit();

        public void Dispose()
        {
            if (!process.HasExited)
                process.Kill();
            process.WaitForExit();
            process.Dispose();
            Directory.Delete(Folder, recursive: true);
        }
    }

    internal static class Playing
    {
        public static void Until(this Client client, Func<bool> done, [CallerLineNumber] int line = 0)
        {
            var clock = Stopwatch.StartNew();
            while (!done())
            {
                Check.That(clock.Elapsed.TotalSeconds < 20, $"waited in vain; {client.Status.Reason}", line);
                Thread.Sleep(3);
                client.Update();
            }
        }

        public static LocalPlayer Self(this Client client)
        {
            Check.That(client.TryGetSelf(out LocalPlayer self));
            return self;
        }

        public static PlayerDetails Details(this Client client)
        {
            Check.That(client.TryGetDetails(client.Self().Player.Id, out PlayerDetails details));
            return details;
        }
    }
}
