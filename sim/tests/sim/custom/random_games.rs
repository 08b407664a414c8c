//! The engine agrees with the plain interpreter on games that are made up at random.

use super::interpreter::{Effect, Formula, Interpreter, Rule, STATES, Standing, ZONE_EDGE};
use crate::*;

/// `near` is what the rule looks for, if anything.
fn number(dice: &mut Dice, near: Option<&str>, depth: u32) -> Formula {
    let has_other = near.is_some_and(|what| what != "coin");
    match dice.below(if depth == 0 { 8 } else { 14 }) {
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

fn rule(dice: &mut Dice) -> Rule {
    let near = dice.pick(&[None, None, Some("enemy"), Some("enemy"), Some("friend"), Some("coin")]);
    let effect = |dice: &mut Dice| {
        let of_other = near.is_some_and(|what| what != "coin") && dice.below(2) == 0;
        match dice.below(12) {
            0 if near.is_some() => {
                Effect::Act { on_other: of_other, verb: dice.pick(&["freeze", "thaw", "remove"]) }
            }
            1 | 2 => Effect::Score(modest_number(dice, near)),
            _ => Effect::Change {
                of_other,
                index: dice.below(STATES.len()),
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
    }
}

fn written(rule: &Rule) -> String {
    let effects: Vec<_> = rule.effects.iter().map(Effect::to_string).collect();
    let side = rule.side.map_or(String::new(), |side| format!("for = 'side{side}'\n"));
    let near = rule
        .near
        .map_or(String::new(), |(what, within)| format!("near = '{what}'\nwithin = {within}\n"));
    let zone = if rule.in_zone { "in = 'left'\n" } else { "" };
    format!("[[game.on]]\n{side}{near}{zone}if = '{}'\ndo = {effects:?}\n", rule.condition)
}

#[test]
fn the_rules_agree_with_a_plain_interpreter_on_random_games() {
    let mut firings = 0;
    for seed in 0..60 {
        let dice = &mut Dice::new(seed);
        let rules: Vec<_> = (0..2 + dice.below(5)).map(|_| rule(dice)).collect();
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
            [game]\nrules = 'custom'\nduration = 3\nbody_radius = 0.1\nstats.power = 2\nitems.coin.count = 30
            state = {{ p = 'power', q = 'random * 4', r = 0 }}
            zones.left = [[-1, -1], [{ZONE_EDGE}, -1], [{ZONE_EDGE}, 99], [-1, 99]]\n{}",
            (0..4).map(team).collect::<String>(),
            rules.iter().map(written).collect::<String>()
        );
        let mut game = Match::new(&scenario(&text), seed);
        while !game.is_over() {
            let next =
                Interpreter { game: &game, rules: &rules, before: Standing::of(&game) }.next();
            game.step();
            let Some((expected, fired)) = next else { continue };
            let found = Standing::of(&game);
            assert_eq!(
                (&found.people, &found.coins),
                (&expected.people, &expected.coins),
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
