//! The shape of a network: what goes in, what comes out, and how its weights are laid out.
//!
//! The layers are dense, with ReLU between them. Each has its weights, a row for each of its
//! units, and then its biases. That is the order of PyTorch's `Linear`.

use super::declaration::Stat;
use crate::math::geometry::Point;
use crate::math::random::Key;
use crate::spec::definition::NetworkDefinition;

/// What every network senses of itself. The first two are a reflex's choice of where to go.
const OWN_INPUTS: [&str; 6] = ["pull.forward", "pull.left", "speed", "stamina", "role", "time"];
const OF_PLACES: [&str; 3] = ["forward", "left", "near"];
const OF_PLAYERS: [&str; 5] = ["forward", "left", "near", "velocity.forward", "velocity.left"];
const MOVES: [&str; 3] = ["go.forward", "go.left", "run"];
/// The reflex runs when the nearest enemy is nearer than this, where 1 is touching and 0 out of range.
const PRESSED: f64 = 0.6;

/// The reflex uses each action whenever it can.
const EAGERNESS: f64 = 0.5;

/// What a custom game gives a network to sense and to decide.
#[derive(Debug, Default)]
pub(crate) struct GameSenses {
    pub wants: Vec<String>,
    pub states: Vec<String>,
    pub has_items: bool,
    pub actions: Vec<String>,
}

/// The shape of a `network` brain in some game.
#[derive(Debug, PartialEq)]
pub struct NetworkShape {
    pub(crate) given: NetworkDefinition,
    inputs: Vec<String>,
    outputs: Vec<String>,
    sizes: Vec<usize>,
    /// The direction of each ray, for a player who faces along +x.
    pub(crate) rays: Vec<Point>,
    /// How many of the last outputs are for the game's actions.
    actions: usize,
}

impl NetworkShape {
    pub(crate) fn new(given: &NetworkDefinition, game: &GameSenses) -> Self {
        let numbered = |name: &'static str, count: u32| {
            (1..=count).map(move |number| format!("{name}{number}"))
        };
        let mut inputs: Vec<String> = OWN_INPUTS.map(str::to_owned).into();
        for other in numbered("enemy", given.enemies).chain(numbered("mate", given.mates)) {
            inputs.extend(OF_PLAYERS.map(|part| format!("{other}.{part}")));
        }
        inputs.extend(numbered("ray", given.rays));
        if given.way {
            let wants = game.wants.iter().map(|want| format!("want.{want}"));
            for place in ["goal".to_owned()].into_iter().chain(wants) {
                inputs.extend(OF_PLACES.map(|part| format!("{place}.{part}")));
            }
        }
        if given.state {
            inputs.extend(game.states.iter().map(|state| format!("state.{state}")));
            inputs.extend(game.has_items.then(|| "carrying".to_owned()));
            inputs.extend(game.actions.iter().map(|action| format!("ready.{action}")));
        }
        inputs.extend(numbered("heard", given.signals).chain(numbered("memory", given.memory)));
        let mut outputs: Vec<String> = MOVES.map(str::to_owned).into();
        outputs.extend(numbered("signal", given.signals).chain(numbered("memory", given.memory)));
        outputs.extend(game.actions.iter().map(|action| format!("act.{action}")));
        let hidden = given.hidden.iter().map(|&units| units as usize);
        let ray = |index| Point::at_heading(360.0 * f64::from(index) / f64::from(given.rays));
        Self {
            sizes: [inputs.len()].into_iter().chain(hidden).chain([outputs.len()]).collect(),
            rays: (0..given.rays).map(ray).collect(),
            given: given.clone(),
            actions: game.actions.len(),
            inputs,
            outputs,
        }
    }

    /// The keys of the team's `network`.
    pub fn definition(&self) -> &NetworkDefinition {
        &self.given
    }

    /// The names of what it senses, in order.
    pub fn inputs(&self) -> &[String] {
        &self.inputs
    }

    /// The names of what it decides, in order.
    pub fn outputs(&self) -> &[String] {
        &self.outputs
    }

    /// How many inputs it has, then the units of each hidden layer, and then its outputs.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// The stat that holds its weights.
    pub(crate) fn weights(&self) -> Stat {
        Stat::array("weights", self.reflex(), -2.0, 2.0)
            .help("The network's weights and biases, layer by layer")
    }

    /// Weights that follow the pull, and run near an enemy. Three units of each layer carry that
    /// through, lifted by 1 so that ReLU cuts nothing off. The other units get random weights in
    /// and none out to the moves, so that they change nothing yet but a search finds a use for them.
    fn reflex(&self) -> Vec<f64> {
        let nearness = self.inputs.iter().position(|name| name == "enemy1.near");
        let mut weights = Vec::new();
        let last = self.sizes.len() - 2;
        let carried =
            self.given.hidden.iter().fold(MOVES.len(), |least, &units| least.min(units as usize));
        for (layer, &[inputs, units]) in self.sizes.array_windows().enumerate() {
            let mut biases = vec![0.0; units];
            for (unit, bias) in biases.iter_mut().enumerate() {
                let mut row = vec![0.0; inputs];
                if unit < carried {
                    let source = if layer == 0 && unit == 2 { nearness } else { Some(unit) };
                    source.into_iter().for_each(|input| row[input] = 1.0);
                    *bias = f64::from(layer == 0) - f64::from(layer == last);
                    *bias -= if layer == last && unit == 2 { PRESSED } else { 0.0 };
                } else if layer == last && unit >= units - self.actions {
                    *bias = EAGERNESS;
                } else if layer < last || unit >= MOVES.len() {
                    let key = Key::new(layer as u64).with(unit as u64);
                    let reach = (3.0 / inputs as f64).sqrt();
                    // Whole 256ths are short in a file.
                    let draw = |input| {
                        ((2.0 * key.with(input).uniform() - 1.0) * reach * 256.0).trunc() / 256.0
                            + 0.0
                    };
                    row = (0..inputs as u64).map(draw).collect();
                }
                weights.extend(row);
            }
            weights.extend(biases);
        }
        weights
    }
}
