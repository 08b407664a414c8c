// The C# wrapper reads the library's structs rightly, and turns its errors into exceptions.
using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text;
using Dainte;

static class Calls
{
    const string Experiment = @"
        teams.'blå' = { players = 40, brain = 'navigator', base = { x = 9, y = 9, radius = 5 } }
        game = { rules = 'custom', state.health = 7, items.coin = { count = 2 } }";

    static void Expect(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new Exception($"line {line} failed");
    }

    static void Main()
    {
        using (var scenario = new Scenario(Encoding.UTF8.GetBytes(Experiment))) using (var game =
                                                                                           new Match(scenario, 1))
        {
            scenario.WarmUp();
            Expect(scenario.Info.Size.Y == 50 && scenario.Info.Teams == 1 &&
                   scenario.Names(NameKind.Teams).Single() == "blå");
            game.Record();
            game.SetStat(0, "walk_speed", 3);
            game.SetPoses(new PlayerPose { Id = 39, Position = new Point(30, 20), Heading = new Point(0, 1) });
            game.Send(39, new Point(30, 45));
            game.Step();
            var (last, wish) = (game.Players.Last(), game.Wishes.Last());
            Expect(last.Id == 39 && Math.Abs(last.Position.Y - 20.3) < 1e-3 && last.Target == -1 && !last.IsFrozen &&
                   last.Stamina == 10);
            Expect(Math.Abs(wish.Velocity.Y - 3) < 1e-3 && !wish.Runs && wish.Target == -1);
            Expect(game.Items.All(item => item.Carrier == -1) && game.Items.Count == 2 &&
                   game.States(0).Single() == 7 && game.Scores.Single() == 0);
            Expect(game.ItemVelocities.Count == 2 && game.Doors.Count == 0 && game.Cooldowns(0).Length == 0 &&
                   scenario.Names(NameKind.Classes).Single() == "");
            Expect(Encoding.ASCII.GetString(game.Replay(), 0, 8) == "DAINTERP" && game.Metric("duration") == 0.1);
            using (var snapshot = game.Snapshot())
            {
                Expect(game.Add(0) == 40 && game.StateHash() != snapshot.StateHash());
                game.Restore(snapshot);
                Expect(game.StateHash() == snapshot.StateHash());
            }
            try
            {
                game.Steer(99, new Point(1, 0));
                Expect(false);
            }
            catch (DainteException error)
            {
                Expect(error.Status == Status.BadArgument && error.Message.Contains("id 99"));
            }
        }
    }
}
