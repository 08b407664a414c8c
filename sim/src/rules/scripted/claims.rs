//! One thing pays once: of the rules that reach for the same item or player in a tick, one fires.

use super::launch::piece_to_launch;
use crate::scenario::script::parts::{Effect, Part, Rule, Verb};
use crate::scenario::script::program::Party;
use crate::spec::limits;
use crate::world::Slot;
use crate::world::World;
use arrayvec::ArrayVec;

/// Claims within this many metres of each other are settled partly by lot. It is far more than
/// rounding can put between two players in mirrored places.
const NEAR_TIE: f32 = 0.01;

/// A rule that holds for a player, and that fires unless another claim takes what it needs.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub rule: usize,
    pub slot: Slot,
    /// The id of the player, or the index of the piece, that is near.
    pub other: u32,
    pub distance: f32,
    pub part: Part,
    /// The index of the piece that is near or has hit. It means nothing if the rule is about none.
    pub piece: u32,
}

/// What only one claim can have in a tick.
#[derive(Clone, Copy, PartialEq)]
enum Prize {
    Piece(usize),
    OfPlayer(u32, Fate),
}

/// What can befall a player once in a tick.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    PicksUp,
    Killed,
    Tagged,
    Converted,
    Frozen,
    Thawed,
}

const FATES: usize = 6;

#[derive(Clone, Default)]
pub(super) struct Claims {
    /// Each with its precedence, of which the lesser wins.
    open: Vec<((f32, u64), Claim)>,
    /// The pieces, and then each player's fates.
    taken: Vec<bool>,
}

impl Claims {
    pub fn with_room(claims: usize) -> Self {
        Self { open: Vec::with_capacity(claims), taken: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    pub fn clear(&mut self) {
        self.open.clear();
    }

    pub fn add(&mut self, world: &World, claim: Claim) {
        let Slot { block, lane } = claim.slot;
        let lot = world.lot(world.rosters[block].id[lane], claim.other);
        let handicap = NEAR_TIE * (lot as f32 / u64::MAX as f32);
        // An item that is at hand goes to whoever is nearest to it, whatever else the rule is near.
        let mut launches = world.scenario.script().rules[claim.rule].launches();
        let to_piece =
            launches.find_map(|launch| piece_to_launch(world, launch, claim.slot, claim.piece));
        let to_piece = to_piece.map(|piece| {
            world.board.pieces[piece].item.position.distance(world.poses[block].position.get(lane))
        });
        self.open.push(((to_piece.unwrap_or(claim.distance) + handicap, lot), claim));
    }

    /// The claims that get all that they reach for: the nearest first, and then the earlier rule.
    pub fn granted(&mut self, world: &World) -> impl Iterator<Item = Claim> {
        let game = world.scenario.script();
        let pieces = world.board.pieces.len();
        self.taken.clear();
        self.taken.resize(pieces + FATES * world.next_id() as usize, false);
        self.open.sort_unstable_by(|((near, lot), first), ((far, other_lot), second)| {
            near.total_cmp(far).then(lot.cmp(other_lot)).then(first.rule.cmp(&second.rule))
        });
        let index_of = move |prize: &Prize| match *prize {
            Prize::Piece(piece) => piece,
            Prize::OfPlayer(id, fate) => pieces + FATES * id as usize + fate as usize,
        };
        let taken = &mut self.taken;
        self.open.iter().map(|&(_, claim)| claim).filter(move |claim| {
            let prizes = prizes(world, &game.rules[claim.rule], claim);
            let is_granted = prizes.iter().all(|prize| !taken[index_of(prize)]);
            if is_granted {
                prizes.iter().for_each(|prize| taken[index_of(prize)] = true);
            }
            is_granted
        })
    }
}

fn fate_of_other(verb: Verb) -> Option<Fate> {
    match verb {
        Verb::Remove | Verb::Respawn | Verb::Teleport(_) => Some(Fate::Killed),
        Verb::Tag => Some(Fate::Tagged),
        Verb::Convert(_) => Some(Fate::Converted),
        Verb::Freeze => Some(Fate::Frozen),
        Verb::Thaw => Some(Fate::Thawed),
        _ => None,
    }
}

/// At most the piece that is near, the two that are carried, one of each kind that is at hand, and each fate.
fn prizes(
    world: &World,
    rule: &Rule,
    claim: &Claim,
) -> ArrayVec<Prize, { 3 + limits::NAMES + FATES }> {
    let Slot { block, lane } = claim.slot;
    let mut prizes = ArrayVec::new();
    let mut add = |prize: Prize| {
        if !prizes.contains(&prize) {
            prizes.push(prize);
        }
    };
    for (_, effect) in rule.effects_of(claim.part) {
        if let Effect::Launch(launch) = effect {
            piece_to_launch(world, launch, claim.slot, claim.piece)
                .into_iter()
                .for_each(|piece| add(Prize::Piece(piece)));
        }
        let Effect::Act(party, verb) = *effect else { continue };
        match (party, verb) {
            (_, Verb::Consume) => add(Prize::Piece(claim.piece as usize)),
            (_, Verb::PickUp) => {
                add(Prize::Piece(claim.piece as usize));
                add(Prize::OfPlayer(world.rosters[block].id[lane], Fate::PicksUp));
            }
            (_, Verb::ConsumeCarried) => {
                let carrier = match party {
                    Party::Own => Some(claim.slot),
                    Party::Other => world.slot(claim.other),
                };
                if let Some(piece) = carrier.and_then(|slot| world.board.carried(slot)) {
                    add(Prize::Piece(piece));
                }
            }
            (Party::Other, _) if let Some(fate) = fate_of_other(verb) => {
                add(Prize::OfPlayer(claim.other, fate));
            }
            _ => {}
        }
    }
    prizes
}
