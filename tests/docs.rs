//! The reference says what the code does.

use crate::*;
use dainte::sim::settings::Setting;

fn reference() -> String {
    std::fs::read_to_string(repository().join("docs/reference.md")).unwrap()
}

#[test]
fn the_reference_has_every_stat_as_it_is_declared() {
    let (registry, reference) = (dainte::sim::Registry::default(), reference());
    let mut missing = Vec::new();
    for stats in registry.brains().into_iter().filter_map(|brain| registry.default_stats(brain)) {
        for (stat, _) in stats.layout() {
            let default = if stat.is_array() {
                format!("{} numbers", stat.default.len())
            } else {
                stat.default[0].to_string()
            };
            let max = stat.inside.map_or(stat.max.to_string(), |outer| format!("`{outer}`"));
            let row = format!(
                "| `{}` | {} | {default} | {} to {max} | {} | {} |",
                stat.name, stat.unit, stat.min, stat.cost, stat.help
            );
            missing.extend((!reference.contains(&row) && !missing.contains(&row)).then_some(row));
        }
    }
    assert!(missing.is_empty(), "\n{}", missing.join("\n"));
}

#[test]
fn the_reference_has_every_metric_as_it_is_declared() {
    use dainte::sim::Metric;
    let row = |prefix: &str, metric: &Metric| {
        let Metric { name, unit, help, .. } = metric;
        let (least, most) = metric.range(f64::MAX).into_inner();
        let most = match most {
            f64::INFINITY => String::new(),
            f64::MAX => "the time limit".to_owned(),
            _ => most.to_string(),
        };
        format!("| `{prefix}{name}` | {unit} | {least} | {most} | {help} |")
    };
    let of_teams = Metric::OF_TEAMS.iter().map(|metric| row("TEAM.", metric));
    let rows = Metric::OF_MATCHES.iter().map(|metric| row("", metric)).chain(of_teams);
    let missing: Vec<_> = rows.filter(|row| !reference().contains(row)).collect();
    assert!(missing.is_empty(), "\n{}", missing.join("\n"));
}

#[test]
fn the_reference_has_exactly_the_keys_that_are_accepted() {
    let (desk, reference) = (Desk::new(), reference());
    for table in ["arena", "game", "teams.taggers", "evolve", "replay"] {
        // A key like no other makes the error list them all.
        let error = desk.run(&format!("check taggers --set {table}.0=1")).err;
        let mut accepted: Vec<_> =
            error.trim().split("use one of: ").nth(1).unwrap().split(", ").collect();
        let prefix = format!("`{}.", table.replace("taggers", "NAME"));
        let first_cells = reference.lines().filter_map(|line| line.split('|').nth(1));
        let mut listed: Vec<_> = first_cells
            .flat_map(|cell| cell.split(&prefix).skip(1))
            .filter_map(|rest| rest.split('`').next())
            .collect();
        accepted.sort_unstable();
        listed.sort_unstable();
        assert_eq!(listed, accepted);
    }
}

#[test]
fn the_reference_has_every_command_option_preset_and_metric() {
    let (desk, reference) = (Desk::new(), reference());
    let help = desk.run("--help").ok().out;
    let commands = help
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .lines()
        .take_while(|line| !line.is_empty())
        .filter(|line| !line.starts_with("   "));
    for command in commands
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&command| command != "help")
    {
        let row = reference
            .lines()
            .find(|line| line.starts_with(&format!("| `dainte {command} ")))
            .expect(command);
        let common =
            reference.lines().find(|line| line.starts_with("Every command takes")).unwrap();
        for option in desk
            .run(&format!("{command} -h"))
            .out
            .lines()
            .filter_map(|line| line.split_whitespace().next())
            .filter(|word| word.starts_with("--"))
        {
            assert!(row.contains(option) || common.contains(option), "{command} {option}");
        }
    }
    for preset in dainte::Preset::ALL {
        assert!(
            reference.contains(&format!("`{}`", preset.name))
                && Setting::parse("", preset.text).unwrap().need("name").unwrap().text()
                    == Ok(preset.name)
        );
        for metric in desk.json(&format!("play {} --behaviour --set game.duration=1", preset.name))
            ["metrics"]
            .as_object()
            .unwrap()
            .keys()
        {
            let generic =
                metric.split_once('.').map_or(metric.clone(), |(_, name)| format!("TEAM.{name}"));
            // A custom game names its own scores and states.
            let is_own = preset.text.contains("rules = \"custom\"")
                && dainte::sim::Metric::built_in(metric).is_none();
            assert!(is_own || reference.contains(&format!("`{generic}`")), "{metric}");
        }
    }
}
