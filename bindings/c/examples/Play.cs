// Plays a run's champion, and walks player 0 to the right by hand.
//
//     mono Play.exe RUN_FOLDER [--hands-off]
using System;
using System.IO;
using Dainte;

static class Play
{
    static void Main(string[] arguments)
    {
        var run = arguments.Length > 0 ? arguments[0] : "results/outbreak";
        var experiment = File.ReadAllBytes(Path.Combine(run, "experiment.toml"));
        var champion = File.ReadAllBytes(Path.Combine(run, "best.toml"));
        using (var scenario = new Scenario(experiment, champion)) using (var game = new Match(scenario, seed: 1))
        {
            if (arguments.Length < 2) game.Steer(0, new Point(1, 0));
            var names = scenario.Names(NameKind.Events);
            while (!game.IsOver)
            {
                game.Step();
                foreach (var happened in game.Events)
                {
                    var name = happened.Kind == EventKind.Named ? names[happened.Name] : happened.Kind.ToString();
                    Console.WriteLine($"player {happened.Player}: {name}");
                }
            }
            Console.WriteLine($"{game.Players.Count} players are left, and the state hash is {game.StateHash():x16}");
        }
    }
}
