//! One thing pays once: of the rules that reach for the same item or player in a tick, one fires.

use crate::scenario::script::program::{Action, Effect, Party, Rule};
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
        self.open.push(((claim.distance + handicap, lot), claim));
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

fn actions(rule: &Rule) -> impl Iterator<Item = (Party, Action)> {
    rule.effects.iter().filter_map(|effect| match *effect {
        Effect::Act(party, action) => Some((party, action)),
        _ => None,
    })
}

fn fate_of_other(action: Action) -> Option<Fate> {
    match action {
        Action::Remove | Action::Respawn => Some(Fate::Killed),
        Action::Tag => Some(Fate::Tagged),
        Action::Convert(_) => Some(Fate::Converted),
        Action::Freeze => Some(Fate::Frozen),
        Action::Thaw => Some(Fate::Thawed),
        _ => None,
    }
}

/// At most the piece that is near, the two that are carried, and each fate.
fn prizes(world: &World, rule: &Rule, claim: &Claim) -> ArrayVec<Prize, { 3 + FATES }> {
    let Slot { block, lane } = claim.slot;
    let mut prizes = ArrayVec::new();
    let mut add = |prize: Prize| {
        if !prizes.contains(&prize) {
            prizes.push(prize);
        }
    };
    for (party, action) in actions(rule) {
        match (party, action) {
            (_, Action::Consume) => add(Prize::Piece(claim.other as usize)),
            (_, Action::PickUp) => {
                add(Prize::Piece(claim.other as usize));
                add(Prize::OfPlayer(world.rosters[block].id[lane], Fate::PicksUp));
            }
            (_, Action::ConsumeCarried) => {
                let carrier = match party {
                    Party::Own => Some(claim.slot),
                    Party::Other => world.slot(claim.other),
                };
                if let Some(piece) = carrier.and_then(|slot| world.board.carried(slot)) {
                    add(Prize::Piece(piece));
                }
            }
            (Party::Other, _) if let Some(fate) = fate_of_other(action) => {
                add(Prize::OfPlayer(claim.other, fate));
            }
            _ => {}
        }
    }
    prizes
}
