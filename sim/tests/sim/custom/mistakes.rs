//! A mistake in a game is refused at its place, as is what can never happen.

use super::standing;
use crate::*;

const NAMES: &str = "stats.damage = 5\nstate.health = 100\nzones.hill = { x = 9, y = 9, radius = 2 }\nitems.coin = {}";

fn read(keys: &str) -> Result<Scenario, InputError> {
    Scenario::from_toml(&standing(&format!("{NAMES}\n{keys}"), [1, 1]), &Registry::default())
}

#[test]
fn a_mistake_is_refused_with_its_line_its_column_and_a_hint() {
    // A caret stands before what is blamed.
    let cases = [
        ("if = 'health < 5 and ^helth > 0'", "did you mean \"health\"?"),
        ("if = 'health ^= 5'", "to compare, write =="),
        ("if = '^health'", "compare it, as in health > 0"),
        ("if = '^1 < health < 5'", "join conditions with and"),
        ("if = 'health < 1^,5'", "write a decimal with a point"),
        ("if = 'health < 5 ^&& health > 1'", "write and"),
        ("if = '(health < 5^'", "a closing bracket is missing"),
        ("if = 'health < ^5m'", "with no unit"),
        ("if = '^other.health < 5'", "a rule with near"),
        ("if = '^score > 5'", "as in side.score"),
        ("if = 'in(^hil)'", "did you mean \"hill\"?"),
        ("if = 'health > ^min(1)'", "takes two values"),
        ("if = '\"é\" ^# 2'", "has no meaning here"),
        ("near = '^coins'", "did you mean \"coin\"?"),
        ("near = '^hill'", "write in ="),
        ("for = '^c'", "use one of: a, b"),
        ("do = ['health = 1', '^damage = 2']", "damage is a stat"),
        ("do = ['^respwan']", "did you mean \"respawn\"?"),
        ("do = ['^pick_up']", "nothing to pick up"),
        ("do = ['spawn(^coin)']", "write launch(coin, ahead, 0)"),
        ("do = ['^health *= 2']", "health = health * ..."),
    ];
    for (line, hint) in cases {
        let effect = if line.starts_with("do") { "" } else { "do = 'remove'" };
        let error = read(&format!("[[game.on]]\n{}\n{effect}", line.replace('^', ""))).unwrap_err();
        let column = line.chars().position(|sign| sign == '^').unwrap() + 1;
        assert!(
            error.to_string().starts_with(&format!("scenario:10:{column}: "))
                && error.cause.contains(hint),
            "{line}: {error}"
        );
    }
}

#[test]
fn the_enemys_score_can_be_changed_only_where_there_is_one_enemy() {
    let game = |teams: &str| {
        let text =
            format!("{teams}\n[game]\nrules = 'custom'\non = [{{ do = 'enemy.score += 1' }}]");
        Scenario::from_toml(&text, &Registry::default())
    };
    assert!(game("teams = { a = {}, b = {} }").is_ok());
    let error = game("teams = { a = {}, b = {}, c = {} }").unwrap_err();
    assert!(error.cause.contains("two sides"), "{error}");
}

#[test]
fn names_and_limits_are_checked() {
    let cases = [
        ("state.damage = 1".to_owned(), "\"damage\" is taken"),
        ("state.time = 1".to_owned(), "\"time\" is taken"),
        ("stats.generation = 1".to_owned(), "\"generation\" is taken"),
        ("stats.'top speed' = 1".to_owned(), "cannot be a name"),
        ("stats.reach = { default = 1, min = 2, max = 3 }".to_owned(), "not from its min"),
        ("state.shield = 'health'".to_owned(), "not from other states"),
        ("ends = 'health < 0'".to_owned(), "about a whole side"),
        ("wins.c = 'time > 1'".to_owned(), "unknown side"),
        ("bar = 'heath'".to_owned(), "did you mean \"health\"?"),
        ("zones.far = { x = 99, y = 9, radius = 1 }".to_owned(), "no room to stand"),
        ("items.more.count = 1000".to_owned(), "over the limit of 1000"),
        (format!("on = [{}]", "{ do = 'remove' },".repeat(201)), "over the limit of 200"),
        (format!("ends = '{}1{} > 0'", "(".repeat(11), ")".repeat(11)), "nested 10 deep"),
        (format!("ends = '{}1 > 0'", "1 + ".repeat(200)), "500 characters"),
    ];
    for (keys, cause) in cases {
        let error = read(&keys).unwrap_err();
        assert!(error.cause.contains(cause) && error.place.line().is_some(), "{error}");
    }
    let error = |text: &str| Scenario::from_toml(text, &Registry::default()).unwrap_err().cause;
    assert!(error("game.state.health = 1").contains("set game.rules = \"custom\""));
    assert!(
        error("game = { rules = 'custom', stats.memory = 1 }\nteams.a.brain = 'navigator'")
            .contains("has a stat \"memory\" already")
    );
}

#[test]
fn a_rule_that_can_never_fire_is_refused_and_a_name_that_nothing_uses_is_noted() {
    let sound = "{ in = 'hill', near = 'coin', if = 'health > damage', do = ['side.score += 1', 'consume'] }";
    let refusal = |rule: &str| refusal_of(&read(&format!("on = [{sound}, {rule}]")).unwrap());
    assert_eq!(refusal("{ if = 'health < 5', do = 'health -= 1' }"), "");
    assert!(refusal("{ if = 'health == 0', do = 'health -= 0.1' }").contains("compare it with <="));
    assert!(refusal("{ in = 'base', do = 'remove' }").contains("team \"a\" has none"));
    for never in
        ["health < 5", "carrying(coin)", "frozen or time < 0", "chance(0)", "not side.players >= 0"]
    {
        let found = refusal(&format!("{{ if = '{never}', do = 'remove' }}"));
        assert!(found.contains("never true"), "{never}: {found}");
    }
    for (want, is_short) in [
        ("'coin', within = 6", true),
        ("'hill', within = 3", true),
        ("'hill', within = 1.5", false),
    ] {
        let found =
            refusal_of(&read(&format!("on = [{sound}]\nwants.go = {{ to = {want} }}")).unwrap());
        assert_eq!(found.contains("stop short"), is_short, "{want}");
    }
    let idle = read("timers.wait = 3").unwrap();
    assert!(idle.is_always_drawn());
    let found = idle.warnings().join("\n");
    for part in
        ["stat \"damage\"", "state \"health\"", "state \"wait\"", "zone \"hill\"", "item \"coin\""]
    {
        assert!(found.contains(part), "{found}");
    }
}

#[test]
fn what_would_silently_do_nothing_is_refused() {
    let refusal = |text: &str| {
        let text =
            format!("game.rules = 'custom'\nteams.a.base = {{ x = 5, y = 5, radius = 2 }}\n{text}");
        refusal_of(&Scenario::from_toml(&text, &Registry::default()).unwrap())
    };
    let timer = "game.timers.wait = 3\ngame.on = [{ if = 'wait < 0', do = 'remove' }]";
    assert!(refusal(timer).contains("never true"));
    assert_eq!(refusal(&timer.replace("< 0", "<= 0")), "");
    assert!(refusal("game.on = [{ do = 'pace(-1)' }]").contains("a pace is 0 or more"));

    let waves = "teams.b = { players = 0, most = 5 }\ngame.on = [{ for = 'b', every = 2, do = 'spawn(b)' }]";
    assert!(refusal(waves).contains("for = \"match\""));
    assert_eq!(refusal(&waves.replace("'b'", "'match'")), "");
    assert_eq!(refusal(&waves.replace("players = 0", "players = 1")), "");

    let door =
        "game.doors.gate = { at = [[19, 20], [22, 20], [22, 24], [19, 24]], open = 'time > 5' }
        arena.obstacles = [[[20, 0], [21, 0], [21, 40], [20, 40]]]";
    assert!(refusal(door).contains("leave a gap"));
    assert_eq!(refusal(&door.replace("40]", "20]")), "");
}

#[test]
fn a_metric_has_the_range_that_the_rules_leave_it() {
    let game = read("scores = ['won', 'net']\non = [{ do = ['own.won += tick', 'own.net -= 1'] }]")
        .unwrap();
    assert_eq!(game.range_of("b.won"), Some(0.0..=f64::INFINITY));
    assert_eq!(game.range_of("b.net"), None);
    assert_eq!(game.range_of("a.players"), Some(0.0..=1.0));
    assert_eq!(
        read("on = [{ do = 'convert(a)' }]").unwrap().range_of("a.players"),
        Some(0.0..=2.0)
    );
}

#[test]
fn any_string_of_tokens_is_refused_or_plays_and_reads_back() {
    let tokens = [
        "health", "damage", "other", "side", "score", "distance", "in", "hill", "carrying", "coin",
        "min", "chance", "random", "not", "and", "or", "respawn", "convert", "pace", "a", "0",
        "2.5", "(", ")", "(", ")", ",", ".", "+", "-", "/", "<", "==", "=", "-=", "\"", "é",
    ];
    let (dice, mut accepted) = (&mut Dice::new(1), 0);
    for _ in 0..4000 {
        let formula: Vec<_> = (0..1 + dice.below(4)).map(|_| dice.pick(&tokens)).collect();
        let keys = dice.pick(&[
            "do = 'FORMULA'",
            "do = 'health -= FORMULA'",
            "if = 'FORMULA < 9', do = 'remove'",
        ]);
        let keys = keys.replace("FORMULA", &formula.join(" "));
        if let Ok(level) =
            read(&format!("duration = 0.3\non = [{{ near = 'anyone', within = 99, {keys} }}]"))
        {
            let hash = |level: &Scenario| {
                let mut game = Match::new(level, 1);
                game.run();
                game.state_hash()
            };
            assert_eq!(hash(&scenario(&level.to_toml(""))), hash(&level));
            accepted += 1;
        }
    }
    assert!(accepted > 100, "{accepted}");
}
