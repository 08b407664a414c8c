//! The engine agrees with the plain interpreter on games that are made up at random.

use super::interpreter::*;
use crate::*;

/// `near` is what the rule looks for, if anything.
fn number(dice: &mut Dice, near: Option<&str>, depth: u32) -> Formula {
    let has_other = near.is_some_and(|what| what != "coin");
    match dice.below(if depth == 0 { 10 } else { 16 }) {
        8 => Formula::Count {
            what: dice.pick(&["enemy", "friend", "coin"]),
            of_other: has_other && dice.below(2) == 0,
            radius: dice.within(1.0, 6.0) as f32,
        },
        9 => [Formula::Bonus, Formula::ToEnemy, Formula::FriendsNearerToCoin]
            .into_iter()
            .nth(dice.below(3))
            .unwrap(),
        0 => Formula::Number(dice.below(9) as f32 / 2.0),
        1 => Formula::Stat,
        2 if near.is_some() => Formula::Distance,
        3 => [Formula::OwnScore, Formula::EnemyScore, Formula::EnemiesInZone]
            .into_iter()
            .nth(dice.below(3))
            .unwrap(),
        2 | 4..8 => Formula::State {
            of_other: has_other && dice.below(2) == 0,
            index: dice.below(STATES.len()),
        },
        _ => Formula::Of(
            dice.pick(&["+", "-", "*", "min", "max"]),
            [(); 2].map(|()| number(dice, near, depth - 1)).into(),
        ),
    }
}

/// From -8 to 8, so that nothing overflows.
fn modest_number(dice: &mut Dice, near: Option<&str>) -> Formula {
    let at_most = Formula::Of("min", [number(dice, near, 2), Formula::Number(8.0)].into());
    Formula::Of("max", [at_most, Formula::Number(-8.0)].into())
}

fn condition(dice: &mut Dice, near: Option<&str>, depth: u32) -> Formula {
    match dice.below(if depth == 0 { 4 } else { 7 }) {
        0 if near.is_some_and(|what| what != "coin") => Formula::OtherIsFrozen,
        1 => [Formula::SeesEnemy, Formula::InOwnZone, Formula::Happened]
            .into_iter()
            .nth(dice.below(3))
            .unwrap(),
        ..4 => Formula::Of(
            dice.pick(&["<", ">=", "!="]),
            [(); 2].map(|()| number(dice, near, 1)).into(),
        ),
        4 => Formula::Not(condition(dice, near, depth - 1).into()),
        _ => Formula::Of(
            dice.pick(&["and", "or"]),
            [(); 2].map(|()| condition(dice, near, depth - 1)).into(),
        ),
    }
}

fn rule(dice: &mut Dice, is_action: bool) -> Rule {
    let near = dice.pick(&[None, None, Some("enemy"), Some("enemy"), Some("friend"), Some("coin")]);
    let effect = |dice: &mut Dice| {
        let of_other = near.is_some_and(|what| what != "coin") && dice.below(2) == 0;
        match dice.below(12) {
            0 if near.is_some() => {
                Effect::Act { on_other: of_other, verb: dice.pick(&["freeze", "thaw", "remove"]) }
            }
            1 | 2 => Effect::Score(modest_number(dice, near)),
            3 => Effect::Change {
                of_other,
                index: TIMER,
                sign: dice.pick(&["=", "+="]),
                value: Formula::Number(dice.below(6) as f32 * TICK),
            },
            4 => Effect::Act { on_other: false, verb: "event(ping)" },
            _ => Effect::Change {
                of_other,
                index: dice.below(TIMER),
                sign: dice.pick(&["=", "+=", "-="]),
                value: modest_number(dice, near),
            },
        }
    };
    let mut effects: Vec<_> = (0..1 + dice.below(3)).map(|_| effect(dice)).collect();
    effects
        .extend((near == Some("coin")).then_some(Effect::Act { on_other: false, verb: "consume" }));
    Rule {
        side: dice.pick(&[None, None, Some(0), Some(1)]),
        in_zone: dice.below(4) == 0,
        near: near.map(|what| (what, dice.within(0.5, 3.0) as f32)),
        condition: condition(dice, near, 2),
        effects,
        sees: near.is_some() && dice.below(4) == 0,
        all: near.is_some() && dice.below(3) == 0,
        every: (!is_action && dice.below(5) == 0).then(|| 2 + dice.below(4) as u32),
        action: is_action.then(|| (dice.below(6) as f32 * TICK, condition(dice, near, 1))),
    }
}

fn written((index, rule): (usize, &Rule)) -> String {
    let effects: Vec<_> = rule.effects.iter().map(Effect::to_string).collect();
    let mut lines = vec![match &rule.action {
        Some((cooldown, tactic)) => format!(
            "[game.actions.{}]\ncooldown = {cooldown}\nuse = '{tactic}'",
            name_of_action(index)
        ),
        None => "[[game.on]]".to_owned(),
    }];
    lines.push(format!(
        "for = '{}'",
        rule.side.map_or("anyone".to_owned(), |side| format!("side{side}"))
    ));
    let key = if rule.sees { "sees" } else { "near" };
    lines.extend(
        rule.near.map(|(what, within)| {
            format!("{key} = '{what}'\nwithin = {within}\nall = {}", rule.all)
        }),
    );
    lines.extend(rule.in_zone.then(|| "in = 'left'".to_owned()));
    lines.extend(rule.every.map(|ticks| format!("every = {}", ticks as f32 * TICK)));
    format!("{}\nif = '{}'\ndo = {effects:?}\n", lines.join("\n"), rule.condition)
}

#[test]
fn the_rules_agree_with_a_plain_interpreter_on_random_games() {
    let mut firings = 0;
    for seed in 0..120 {
        let dice = &mut Dice::new(seed);
        let plain = 2 + dice.below(4);
        let rules: Vec<_> =
            (0..plain + dice.below(3)).map(|index| rule(dice, index >= plain)).collect();
        let home = |side: usize| {
            format!(
                "side{side} = {{ x = {}, y = {}, radius = {HOME_RADIUS} }}",
                home_of(side).x,
                home_of(side).y
            )
        };
        let homes = [0, 1, 2].map(home).join(", ");
        // The large games use the grid, which moves players between slots.
        let (players, side) = if seed % 20 == 0 { (70, 50) } else { (6, 16) };
        let team = |index: usize| {
            let side = index.min(2);
            format!(
                "teams.t{index} = {{ side = 'side{side}', players = {players}, brain = 'steering', spread.power = 1 }}\n"
            )
        };
        let text = format!(
            "arena = {{ width = {side}, height = {side}, obstacles = [[[6, 4], [6.3, 4], [6.3, 12], [6, 12]]] }}\n{}
            numbers.bonus = {BONUS}
            [game]\nrules = 'custom'\ntick = {TICK}\ntimers.t = 0.5\nzones.home = {{ {homes} }}\nduration = 3\nbody_radius = 0.1\nstats.power = 2\nitems.coin.count = 30
            state = {{ p = 'power', q = 'random * 4', r = 0 }}
            zones.left = [[-1, -1], [{ZONE_EDGE}, -1], [{ZONE_EDGE}, 99], [-1, 99]]\n{}",
            (0..4).map(team).collect::<String>(),
            rules.iter().enumerate().map(written).collect::<String>()
        );
        let mut game = Match::new(&scenario(&text), seed);
        while !game.is_over() {
            let next =
                Interpreter { game: &game, rules: &rules, before: Standing::of(&game) }.next();
            game.step();
            let Some((expected, fired)) = next else { continue };
            let found = Standing::of(&game);
            assert_eq!(
                (&found.people, &found.coins, found.has_pinged),
                (&expected.people, &expected.coins, expected.has_pinged),
                "{text}"
            );
            assert!(
                found.scores.iter().zip(&expected.scores).all(|(a, b)| (a - b).abs() < 1e-9),
                "{text}"
            );
            firings += fired;
        }
    }
    assert!(firings > 20_000, "{firings}");
}
