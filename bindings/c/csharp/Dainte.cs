// Dainte's simulation for Unity, Godot and any other .NET program. Put this file among your scripts,
// and the dainte_c library where native plug-ins go. include/dainte.h says what each call does.
// Lengths are metres, with X to the right and Y up the map from the field's lower left corner.

using System;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

namespace Dainte
{
    public enum Status
    {
        Ok,
        BadArgument,
        BadFile,
        ShortBuffer,
        Refused,
        Internal
    }
    public enum Role
    {
        Neutral,
        Tagger,
        Runner
    }
    public enum EventKind
    {
        Tag,
        Thaw,
        Arrive,
        Respawn,
        Named,
        Act,
        Hit
    }
    public enum NameKind
    {
        Teams,
        Sides,
        Scores,
        States,
        Items,
        Events,
        Actions,
        Doors,
        Classes
    }

    public sealed class DainteException : Exception
    {
        public readonly Status Status;
        internal DainteException(Status status, string message) : base(message) { Status = status; }
    }

    // The structs have the layout of those in the header. An id or an index of -1 is nobody's.

    public struct Point
    {
        public float X, Y;
        public Point(float x, float y)
        {
            X = x;
            Y = y;
        }
    }

    public struct ScenarioInfo
    {
        public double OriginX, OriginY, Tick;
        public Point Size;
        public float BodyRadius;
        public int Ticks, Players, Teams;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Player
    {
        public int Id, Team;
        public Role Role;
        public Point Position, Heading, Velocity;
        public float Stamina;
        public int Target;
        readonly int frozen;
        public bool IsFrozen => frozen != 0;
    }

    public struct MatchEvent
    {
        public EventKind Kind;
        public int Name, Player, By;
        public Point Position;
    }

    public struct Item
    {
        public int Kind, Carrier;
        public Point Position;
    }

    public struct PlayerPose
    {
        public int Id;
        public Point Position, Heading, Velocity;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Wish
    {
        public int Id;
        public Point Heading, Velocity;
        readonly int running;
        public int Target;
        public bool Runs => running != 0;
    }

    /// <summary>A field, a game and its teams, ready to be played any number of times.</summary>
    public sealed class Scenario : IDisposable
    {
        internal readonly ScenarioHandle Handle;
        public readonly ScenarioInfo Info;
        public static string LibraryVersion => Native.Text(Native.dainte_version());

        /// <summary>From the bytes of an experiment.toml, of a best.toml, and of the map that the experiment
        /// names.</summary>
        public Scenario(byte[] experiment, byte[] champion = null, byte[] map = null)
        {
            Native.Check(Native.dainte_scenario_load(experiment, Native.Length(experiment), map, Native.Length(map),
                                                     champion, Native.Length(champion), out Handle));
            Native.Check(Native.dainte_scenario_info(Handle, out Info));
        }

        /// <summary>Works out all the paths now, so that no tick waits for one.</summary>
        public void WarmUp() => Native.Check(Native.dainte_scenario_warm_up(Handle));

        public string[] Names(NameKind kind)
        {
            var bytes = new Reader<byte>((byte[] all, UIntPtr room, out UIntPtr count) =>
                                             Native.dainte_scenario_names(Handle, kind, all, room, out count))
                            .Read();
            var names = Encoding.UTF8.GetString(bytes.Array, 0, bytes.Count).Split('\0');
            return names.Take(names.Length - 1).ToArray();
        }

        public void Dispose() => Handle.Dispose();
    }

    /// <summary>One match, for one thread at a time. What a property gives is overwritten when it is next read, so that
    /// no frame makes garbage.</summary>
    public sealed class Match : IDisposable
    {
        readonly MatchHandle handle;
        readonly Reader<Player> players;
        readonly Reader<MatchEvent> events;
        readonly Reader<Item> items;
        readonly Reader<double> scores;
        readonly Reader<Wish> wishes;
        readonly Reader<float> doors;
        readonly Reader<Point> itemVelocities;

        public Match(Scenario scenario, ulong seed) : this(Spawn(scenario, seed)) {}

        Match(MatchHandle own)
        {
            handle = own;
            players = new Reader<Player>((Player[] all, UIntPtr room, out UIntPtr count) =>
                                             Native.dainte_match_players(own, all, room, out count));
            events = new Reader<MatchEvent>((MatchEvent[] all, UIntPtr room, out UIntPtr count) =>
                                                Native.dainte_match_events(own, all, room, out count));
            items = new Reader<Item>((Item[] all, UIntPtr room, out UIntPtr count) =>
                                         Native.dainte_match_items(own, all, room, out count));
            scores = new Reader<double>((double[] all, UIntPtr room, out UIntPtr count) =>
                                            Native.dainte_match_scores(own, all, room, out count));
            wishes = new Reader<Wish>((Wish[] all, UIntPtr room, out UIntPtr count) =>
                                          Native.dainte_match_wishes(own, all, room, out count));
            doors = new Reader<float>((float[] all, UIntPtr room, out UIntPtr count) =>
                                          Native.dainte_match_doors(own, all, room, out count));
            itemVelocities = new Reader<Point>((Point[] all, UIntPtr room, out UIntPtr count) =>
                                                   Native.dainte_match_item_velocities(own, all, room, out count));
        }

        static MatchHandle Spawn(Scenario scenario, ulong seed)
        {
            Native.Check(Native.dainte_match_new(scenario.Handle, seed, out MatchHandle game));
            return game;
        }

        public bool IsOver { get; private set; }
        public ArraySegment<Player> Players => players.Read();
        public ArraySegment<MatchEvent> Events => events.Read();
        public ArraySegment<Item> Items => items.Read();
        public ArraySegment<double> Scores => scores.Read();
        public ArraySegment<Wish> Wishes => wishes.Read();
        /// <summary>For each door, the share of the players to whom it is open.</summary>
        public ArraySegment<float> Doors => doors.Read();
        /// <summary>In the order of the Items.</summary>
        public ArraySegment<Point> ItemVelocities => itemVelocities.Read();

        public void Step()
        {
            Native.Check(Native.dainte_match_step(handle, out int over));
            IsOver = over != 0;
        }

        public float[] States(int player) =>
            new Reader<float>((float[] all, UIntPtr room,
                               out UIntPtr count) => Native.dainte_match_states(handle, player, all, room, out count))
                .Read()
                .ToArray();

        /// <summary>The seconds until a player can use each action again, or -1 if it does not have that.</summary>
        public float[] Cooldowns(int player) => new Reader<float>((float[] all, UIntPtr room, out UIntPtr count) =>
                                                                      Native.dainte_match_cooldowns(handle, player, all,
                                                                                                    room, out count))
                                                    .Read()
                                                    .ToArray();

        public double Metric(string name)
        {
            Native.Check(Native.dainte_match_metric(handle, Native.Utf8(name), out double value));
            return value;
        }

        public ulong StateHash()
        {
            Native.Check(Native.dainte_match_hash(handle, out ulong hash));
            return hash;
        }

        public void Steer(int player, Point direction,
                          bool run = false) => Native.Check(Native.dainte_match_steer(handle, player, direction,
                                                                                      run? 1: 0));
        /// <summary>With an aim, whatever the action launches goes to that point.</summary>
        public void Act(int player, string action,
                        Point? aim = null) => Native.Check(Native.dainte_match_act(handle, player, Native.Utf8(action),
                                                                                   Native.Optional(aim)));
        public void Release(int player) => Native.Check(Native.dainte_match_release(handle, player));
        /// <summary>With no goal, it ends the mission.</summary>
        public void Send(int player, Point? goal,
                         float radius = 1) => Native.Check(Native.dainte_match_send(handle, player,
                                                                                    Native.Optional(goal), radius));
        public void SendGroup(int category, Point? goal, float radius = 1) =>
            Native.Check(Native.dainte_match_send_group(handle, category, Native.Optional(goal), radius));
        public void SetCategory(int player,
                                int category) => Native.Check(Native.dainte_match_set_category(handle, player,
                                                                                               category));
        public void Remove(int player) => Native.Check(Native.dainte_match_remove(handle, player));
        public void Respawn(int player) => Native.Check(Native.dainte_match_respawn(handle, player));
        public void Place(int player, Point position,
                          Point heading) => Native.Check(Native.dainte_match_place(handle, player, position, heading));
        public void SetStat(int team, string stat,
                            double value) => Native.Check(Native.dainte_match_set_stat(handle, team, Native.Utf8(stat),
                                                                                       value));
        public void Alert(int team, int enemy,
                          Point position) => Native.Check(Native.dainte_match_alert(handle, team, enemy, position));
        /// <summary>Puts players where your own physics has them. After the next step, read the Wishes.</summary>
        public void SetPoses(params PlayerPose[] poses) =>
            Native.Check(Native.dainte_match_set_poses(handle, poses, Native.Length(poses)));

        /// <summary>Gives the new player's id. With no position, it starts in its team's base.</summary>
        public int Add(int team, Point? position = null)
        {
            Native.Check(Native.dainte_match_add(handle, team, Native.Optional(position), out int player));
            return player;
        }

        public Match Snapshot()
        {
            Native.Check(Native.dainte_match_snapshot(handle, out MatchHandle snapshot));
            return new Match(snapshot) { IsOver = IsOver };
        }

        public void Restore(Match snapshot)
        {
            Native.Check(Native.dainte_match_restore(handle, snapshot.handle));
            IsOver = snapshot.IsOver;
        }

        /// <summary>Call it before the first step.</summary>
        public void Record(int every = 1) => Native.Check(Native.dainte_match_record(handle, every));
        /// <summary>Ends the recording, and gives the bytes of a .replay file.</summary>
        public byte[] Replay() => new Reader<byte>((byte[] all, UIntPtr room,
                                                    out UIntPtr count) => Native.dainte_match_replay(handle, all, room,
                                                                                                     out count))
                                      .Read()
                                      .ToArray();

        public void Dispose() => handle.Dispose();
    }

    /// <summary>An array that the library fills, and that grows when it is too short.</summary>
    sealed class Reader<T>
    {
        public delegate Status Fill(T[] all, UIntPtr room, out UIntPtr count);
        readonly Fill fill;
        T[] buffer = new T[16];

        public Reader(Fill fill) { this.fill = fill; }

        public ArraySegment<T> Read()
        {
            var status = fill(buffer, Native.Length(buffer), out UIntPtr count);
            if (status == Status.ShortBuffer)
            {
                buffer = new T[Math.Max((int)count, 2 * buffer.Length)];
                return Read();
            }
            Native.Check(status);
            return new ArraySegment<T>(buffer, 0, (int)count);
        }
    }

    sealed class ScenarioHandle : SafeHandle
    {
        public ScenarioHandle() : base(IntPtr.Zero, true) {}
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle()
        {
            Native.dainte_scenario_free(handle);
            return true;
        }
    }

    sealed class MatchHandle : SafeHandle
    {
        public MatchHandle() : base(IntPtr.Zero, true) {}
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle()
        {
            Native.dainte_match_free(handle);
            return true;
        }
    }

    static class Native
    {
        const string Library = "dainte_c";

        public static UIntPtr Length(Array array) => (UIntPtr)(array?.Length ?? 0);
        public static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");
        public static Point[] Optional(Point? point) => point.HasValue ? new[] { point.Value } : null;
        public static string Text(IntPtr text) => Marshal.PtrToStringUTF8(text);

        public static void Check(Status status)
        {
            if (status != Status.Ok) throw new DainteException(status, Text(dainte_last_error()));
        }

        [DllImport(Library)]
        public static extern IntPtr dainte_version();
        [DllImport(Library)]
        public static extern IntPtr dainte_last_error();
        [DllImport(Library)]
        public static extern Status dainte_scenario_load(byte[] experiment, UIntPtr experimentLength, byte[] map,
                                                         UIntPtr mapLength, byte[] champion, UIntPtr championLength,
                                                         out ScenarioHandle scenario);
        [DllImport(Library)]
        public static extern Status dainte_scenario_warm_up(ScenarioHandle scenario);
        [DllImport(Library)]
        public static extern Status dainte_scenario_info(ScenarioHandle scenario, out ScenarioInfo info);
        [DllImport(Library)]
        public static extern Status dainte_scenario_names(ScenarioHandle scenario, NameKind kind, [Out] byte[] all,
                                                          UIntPtr room, out UIntPtr count);
        [DllImport(Library)]
        public static extern void dainte_scenario_free(IntPtr scenario);
        [DllImport(Library)]
        public static extern Status dainte_match_new(ScenarioHandle scenario, ulong seed, out MatchHandle game);
        [DllImport(Library)]
        public static extern void dainte_match_free(IntPtr game);
        [DllImport(Library)]
        public static extern Status dainte_match_step(MatchHandle game, out int isOver);
        [DllImport(Library)]
        public static extern Status dainte_match_snapshot(MatchHandle game, out MatchHandle snapshot);
        [DllImport(Library)]
        public static extern Status dainte_match_restore(MatchHandle game, MatchHandle snapshot);
        [DllImport(Library)]
        public static extern Status dainte_match_record(MatchHandle game, int every);
        [DllImport(Library)]
        public static extern Status dainte_match_replay(MatchHandle game, [Out] byte[] all, UIntPtr room,
                                                        out UIntPtr count);
        [DllImport(Library)]
        public static extern Status dainte_match_players(MatchHandle game, [Out] Player[] all, UIntPtr room,
                                                         out UIntPtr count);
        [DllImport(Library)]
        public static extern Status dainte_match_events(MatchHandle game, [Out] MatchEvent[] all, UIntPtr room,
                                                        out UIntPtr count);
        [DllImport(Library)]
        public static extern Status dainte_match_items(MatchHandle game, [Out] Item[] all, UIntPtr room,
                                                       out UIntPtr count);
        [DllImport(Library)]
        public static extern Status dainte_match_scores(MatchHandle game, [Out] double[] all, UIntPtr room,
                                                        out UIntPtr count);
        [DllImport(Library)]
        public static extern Status dainte_match_wishes(MatchHandle game, [Out] Wish[] all, UIntPtr room,
                                                        out UIntPtr count);
        [DllImport(Library)]
        public static extern Status dainte_match_states(MatchHandle game, int player, [Out] float[] all, UIntPtr room,
                                                        out UIntPtr count);
        [DllImport(Library)]
        public static extern Status dainte_match_cooldowns(MatchHandle game, int player, [Out] float[] all,
                                                           UIntPtr room, out UIntPtr count);
        [DllImport(Library)]
        public static extern Status dainte_match_doors(MatchHandle game, [Out] float[] all, UIntPtr room,
                                                       out UIntPtr count);
        [DllImport(Library)]
        public static extern Status dainte_match_item_velocities(MatchHandle game, [Out] Point[] all, UIntPtr room,
                                                                 out UIntPtr count);
        [DllImport(Library)]
        public static extern Status dainte_match_metric(MatchHandle game, byte[] name, out double value);
        [DllImport(Library)]
        public static extern Status dainte_match_hash(MatchHandle game, out ulong hash);
        [DllImport(Library)]
        public static extern Status dainte_match_steer(MatchHandle game, int player, Point direction, int run);
        [DllImport(Library)]
        public static extern Status dainte_match_act(MatchHandle game, int player, byte[] action, Point[] aim);
        [DllImport(Library)]
        public static extern Status dainte_match_release(MatchHandle game, int player);
        [DllImport(Library)]
        public static extern Status dainte_match_send(MatchHandle game, int player, Point[] goal, float radius);
        [DllImport(Library)]
        public static extern Status dainte_match_send_group(MatchHandle game, int category, Point[] goal, float radius);
        [DllImport(Library)]
        public static extern Status dainte_match_set_category(MatchHandle game, int player, int category);
        [DllImport(Library)]
        public static extern Status dainte_match_add(MatchHandle game, int team, Point[] position, out int player);
        [DllImport(Library)]
        public static extern Status dainte_match_remove(MatchHandle game, int player);
        [DllImport(Library)]
        public static extern Status dainte_match_respawn(MatchHandle game, int player);
        [DllImport(Library)]
        public static extern Status dainte_match_place(MatchHandle game, int player, Point position, Point heading);
        [DllImport(Library)]
        public static extern Status dainte_match_set_stat(MatchHandle game, int team, byte[] stat, double value);
        [DllImport(Library)]
        public static extern Status dainte_match_alert(MatchHandle game, int team, int enemy, Point position);
        [DllImport(Library)]
        public static extern Status dainte_match_set_poses(MatchHandle game, PlayerPose[] poses, UIntPtr count);
    }
}
