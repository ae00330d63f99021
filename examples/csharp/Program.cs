// Plays examples/capture_the_flag until it has captured a flag.
using CaptureTheFlag;
using Zeno;

if (args.Length != 2)
{
    Console.Error.WriteLine("Usage: CaptureTheFlag HOST:PORT STEP_LIBRARY");
    return 2;
}

GameStep step;
try
{
    step = GameStep.Load(args[1]);
}
catch (IOException problem)
{
    Console.Error.WriteLine(problem.Message);
    return 2;
}

using var client = new Client(new ClientOptions { Server = args[0], Name = "Sharp", Step = step });
var runner = new Runner(client);
bool captured = false;
client.BeforeTick += runner.Play;
client.GameEventReceived += heard =>
{
    if (heard.Type != GameEventType.Chat)
        return;
    string line = heard.Text.ToString();
    Console.WriteLine(line);
    captured |= heard.Player == Ids.Nobody && line.StartsWith("Sharp captured", StringComparison.Ordinal);
};

while (!captured && client.Status.State != ClientState.Ended)
{
    client.Update();
    Thread.Sleep(4);
}
if (!captured)
{
    Console.Error.WriteLine(client.Status.Reason);
    return 1;
}

Statistics counts = client.Statistics;
Console.WriteLine($"{counts.PredictedTicks} ticks predicted, {runner.Dashes} dashes, " +
    $"{counts.Corrections[CorrectionCause.Unexplained]} unexplained corrections");
return 0;
