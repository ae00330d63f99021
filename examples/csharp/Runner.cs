using Zeno;

namespace CaptureTheFlag;

// Runs along the map's markers to the other team's flag and home again, and shoots at enemies on the way.
internal sealed class Runner
{
    // The numbers of game.h.
    private const uint Dash = 1 << 0, Fire = 1 << 2, Dashed = 0, RedTeam = 1;

    private static readonly string[] Way =
    {
        "our_north_foot", "our_field_north", "our_corner_north", "alley", "their_corner_north", "their_field_north",
        "their_field_south", "their_south_foot", "their_stand", "their_south_foot", "their_field_south",
        "their_field_north", "their_corner_north", "alley", "our_corner_north", "our_field_north", "our_north_foot",
        "our_stand",
    };

    private static readonly Vec3 Chest = new(0, 1.2, 0);

    private readonly Client client;
    private readonly Player[] others = new Player[64];
    private Vec3[] stops = Array.Empty<Vec3>();
    private int next;

    public Runner(Client client)
    {
        this.client = client;
        client.GameEventReceived += heard =>
        {
            if (heard.Type == GameEventType.Action && heard.Action == Dashed &&
                client.TryGetSelf(out LocalPlayer self) && heard.Player == self.Player.Id)
                Dashes++;
        };
    }

    public int Dashes { get; private set; }

    public void Play(ulong tick)
    {
        if (!client.TryGetSelf(out LocalPlayer local) || !local.Player.Alive || local.Player.Team == 0)
        {
            stops = Array.Empty<Vec3>();
            return;
        }
        Player self = local.Player;
        if (stops.Length == 0)
            (stops, next) = (FindStops(self.Team), 0);
        if ((stops[next] - self.Position).Length < 0.5)
            next = (next + 1) % stops.Length;

        Vec3 ahead = stops[next] - self.Position;
        Vec3? enemy = FindEnemy(self);
        Vec3 aim = enemy - self.Position ?? ahead;
        double reach = Math.Max(Level(ahead), 0.01);
        client.SetControls(new Controls
        {
            MoveX = (float)(ahead.X / reach),
            MoveZ = (float)(ahead.Z / reach),
            YawDegrees = Degrees(Math.Atan2(-aim.X, -aim.Z)),
            PitchDegrees = Degrees(Math.Atan2(aim.Y, Level(aim))),
            Run = true,
        });
        // A dash needs a new press, so its button is down on every other tick.
        client.SetButtons((enemy != null ? Fire : 0) | (reach > 6 && tick % 2 == 0 ? Dash : 0));
    }

    private static double Level(Vec3 way) => new Vec3(way.X, 0, way.Z).Length;

    private static float Degrees(double radians) => (float)(radians * 180 / Math.PI);

    private Vec3? FindEnemy(in Player self)
    {
        foreach (ref readonly Player other in client.GetOthers(others))
        {
            if (other.Alive && other.Team != self.Team &&
                !client.CastRay(self.Position + Chest, other.Position + Chest, out _))
                return other.Position;
        }
        return null;
    }

    private Vec3[] FindStops(uint team)
    {
        var places = new Dictionary<string, Vec3>();
        for (uint index = 0; client.TryGetMarker(index, out Marker marker); index++)
            places[marker.Name] = marker.Position;
        (string our, string their) = team == RedTeam ? ("red_", "blue_") : ("blue_", "red_");
        return Array.ConvertAll(Way, name => places[name.Replace("our_", our).Replace("their_", their)]);
    }
}
