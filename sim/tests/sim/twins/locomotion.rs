//! How an intent becomes a step on an empty field, whatever the brain.

use super::doubt::Doubt;
use super::vector::Vector;
use dainte_sim::{Player, Point, Scenario};

/// What a player wants to do. The default is to stand.
#[derive(Default)]
pub struct Intent {
    /// Zero keeps the heading.
    pub aim: Vector,
    /// The share of full speed.
    pub pace: f64,
    pub run: bool,
    pub sidestep: bool,
    pub rest: bool,
}

#[derive(Debug)]
pub struct Step {
    pub position: Vector,
    /// In degrees.
    pub heading: f64,
    pub stamina: f64,
    /// How far it would go at full pace.
    pub full_stride: f64,
    pub left_field: bool,
}

pub fn step(
    scenario: &Scenario,
    me: &Player,
    stat: impl Fn(&'static str) -> f64,
    intent: &Intent,
    doubt: &Doubt,
) -> Step {
    let game = scenario.game();

    // Turn.
    let (start, limit) = (Vector::from(me.heading).heading(), stat("turn_rate") * game.tick);
    let mut heading = start;
    if intent.aim != Vector::ZERO {
        let change = Vector::from(me.heading).angle_to(intent.aim);
        doubt.raise_if(limit < 180.0 && change.abs() > 179.99);
        heading += change.clamp(-limit, limit);
    }

    // Pace and stamina.
    let mut stamina = f64::from(me.stamina);
    let runs = intent.run && !intent.sidestep && !doubt.less(stamina, game.tick);
    if runs {
        stamina -= game.tick;
    } else if intent.rest {
        stamina = (stamina + stat("recovery") * game.tick).min(stat("stamina"));
    }
    let full_stride = game.tick * stat(if runs { "run_speed" } else { "walk_speed" });
    let stride = full_stride * intent.pace;
    let way = Vector::at_heading(heading + if intent.sidestep { 90.0 } else { 0.0 });
    let mut position = Vector::from(me.position) + way * stride;

    // Edges. They are rounded as positions are, so that a player on one is exactly on it.
    let margin = Point::new(game.body_radius as f32, game.body_radius as f32);
    let (low, high) = (f64::from(margin.x), Vector::from(scenario.arena().size() - margin));
    let mut left_field = false;
    for (at, high) in [(&mut position.x, high.x), (&mut position.y, high.y)] {
        left_field |= doubt.less(*at, low) | doubt.less(high, *at);
        doubt.raise_if(stride > 0.0 && (*at == low || *at == high));
        *at = at.clamp(low, high);
    }
    if left_field {
        heading = start + limit;
    }
    Step { position, heading, stamina, full_stride, left_field }
}
