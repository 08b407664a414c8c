//! A team's `network`: the shape of its brain.

use super::check::{Checked, whole};
use super::error::DefinitionError;
use crate::spec::limits;

crate::definition! {
    /// What a `network` brain senses, and the layers that it decides with.
    pub struct NetworkDefinition {
        /// The units in each hidden layer.
        hidden: Vec<u32> = vec![16], where |layers: &Vec<u32>| check_layers(layers);
        /// Numbers that it keeps from one tick to the next.
        memory: u32 = 0, where whole(0..=limits::NETWORK_MEMORY as u64);
        /// How many of the nearest enemies in sight it senses.
        enemies: u32 = 3, where whole(0..=limits::NETWORK_OTHERS as u64);
        /// How many of the nearest team-mates in sight it senses.
        mates: u32 = 2, where whole(0..=limits::NETWORK_OTHERS as u64);
        /// Rays all round it that feel for walls and edges.
        rays: u32 = 8, where whole(0..=limits::NETWORK_RAYS);
        /// Numbers that its team-mates hear on the next tick.
        signals: u32 = 0, where whole(0..=limits::NETWORK_MEMORY as u64);
        /// Whether it knows the way by path to its goal, and to each want of a custom game.
        way: bool = true;
        /// Whether it senses its own states in a custom game, and whether it carries an item.
        state: bool = true;
    }
}

fn check_layers(layers: &[u32]) -> Checked {
    if layers.len() > limits::NETWORK_LAYERS {
        let most = limits::NETWORK_LAYERS;
        return Err(DefinitionError::new(format!("a network has at most {most} hidden layers")));
    }
    layers.iter().try_for_each(whole(1..=limits::NETWORK_UNITS))
}

/// Memory and signals share the slots that a player has.
pub(super) fn check_slots(network: &Option<NetworkDefinition>) -> Checked {
    let slots = network.as_ref().map_or(0, |given| given.memory + given.signals);
    let most = limits::NETWORK_MEMORY;
    if slots as usize > most {
        return Err(DefinitionError::new(format!(
            "memory and signals come to {slots}, over the limit of {most}"
        )));
    }
    Ok(())
}
