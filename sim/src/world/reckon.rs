//! Working out a custom game's formulas, for sixteen players at a time.
//!
//! A result that is not finite becomes NaN, which every later step passes on. Only `and` and `or`
//! drop it, from a right side that cannot matter. So one test at the end finds every fault.

use super::Slot;
use super::{NOBODY, World};
use crate::math::lanes::{Column, Flags, Floats, InstructionSet, IntColumn, LANES, Mask, dispatch};
use crate::scenario::script::parse::Operator;
use crate::scenario::script::program::{
    Detail, Party, Program, Reading, SIDE, STACK, Step, Whom, Whose,
};

/// A formula gave something that is not a finite number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NoNumber;

/// Whom a formula is worked out for.
#[derive(Clone, Copy)]
pub(crate) struct Viewpoint {
    /// With no block of players, each lane is the side with that index.
    pub block: Option<usize>,
    pub lanes: Flags,
    /// For each lane, the id of the player or the index of the piece that is near.
    pub others: IntColumn,
    pub distances: Column,
}

impl Viewpoint {
    pub fn new(block: Option<usize>, lanes: Flags) -> Self {
        Self { block, lanes, others: IntColumn([NOBODY; LANES]), distances: Column::default() }
    }
}

impl World {
    /// A number for each of the viewpoint's lanes.
    pub(crate) fn work_out(&self, program: &Program, view: &Viewpoint) -> Result<Column, NoNumber> {
        if let [Step::Number(number)] = program.0[..] {
            return Ok(Column([number; LANES]));
        }
        dispatch!(self.isa, simd => {
            let values = self.run(simd, program, view);
            let sound = values.abs().at_most(f32::MAX).flags();
            if (view.lanes & !sound).any() { Err(NoNumber) } else { Ok(values.column()) }
        })
    }

    /// Those of the viewpoint's lanes for which a condition holds.
    pub(crate) fn test(&self, condition: &Program, view: &Viewpoint) -> Result<Flags, NoNumber> {
        let truths = self.work_out(condition, view)?;
        Ok(view.lanes.only(|lane| truths.0[lane] > 0.0))
    }

    #[inline(always)]
    fn run<S: InstructionSet>(&self, simd: S, program: &Program, view: &Viewpoint) -> Floats<S> {
        let mut top = Floats::splat(simd, 0.0);
        let mut below = arrayvec::ArrayVec::<_, STACK>::new();
        for step in &program.0 {
            top = match step {
                Step::Number(number) => {
                    below.push(top);
                    Floats::splat(simd, *number)
                }
                Step::Read(reading) => {
                    below.push(top);
                    self.read(reading, view).load(simd)
                }
                Step::Negate => -top,
                Step::Not => -top + 1.0,
                Step::Abs => top.abs(),
                Step::Apply(operator) => apply(*operator, below.pop().unwrap_or(top), top),
            };
        }
        top
    }

    fn read(&self, reading: &Reading, view: &Viewpoint) -> Column {
        match (reading, view.block) {
            (Reading::Of(Party::Own, Detail::Column(column)), Some(block)) => {
                self.board().1.columns.of_block(block)[*column]
            }
            (Reading::Time, _) => Column([self.time() as f32; LANES]),
            (Reading::Distance, _) => view.distances,
            _ => {
                let mut values = Column::default();
                view.lanes
                    .into_iter()
                    .for_each(|lane| values.0[lane] = self.read_lane(reading, view, lane));
                values
            }
        }
    }

    fn read_lane(&self, reading: &Reading, view: &Viewpoint, lane: usize) -> f32 {
        let ((game, board), sides) = (self.board(), self.scenario.sides().len());
        let own = view.block.map(|block| Slot { block, lane });
        let side = own.map_or(lane, |slot| board.get(slot, SIDE) as usize);
        let enemies = (0..sides).filter(|&other| other != side);
        match reading {
            Reading::Of(party, detail) => {
                let slot = if *party == Party::Own { own } else { self.slot(view.others.0[lane]) };
                self.detail(detail, slot.expect("a formula names only the players that it has"))
            }
            Reading::Time => self.time() as f32,
            Reading::Distance => view.distances.0[lane],
            Reading::Random(draw) => {
                let who =
                    own.map_or(lane as u32, |Slot { block, .. }| self.rosters[block].id.0[lane]);
                self.key.purpose("rule").with(self.tick.into()).with((*draw).into()).for_player(who)
            }
            Reading::Score(whose, score) => {
                let of = |side: usize| board.scores[side * game.names.scores.len() + score];
                match whose {
                    Whose::OwnSide => of(side) as f32,
                    Whose::Side(side) => of(*side) as f32,
                    Whose::BestEnemy => {
                        enemies.map(of).max_by(f64::total_cmp).unwrap_or(0.0) as f32
                    }
                }
            }
            Reading::Players(whom) => {
                let counted = self
                    .team_census
                    .iter()
                    .enumerate()
                    .filter(|(team, _)| self.is_among(*team, whom, side));
                counted.map(|(_, census)| census.players() - census.frozen).sum::<u32>() as f32
            }
            Reading::Occupants { zone, are_friends: true } => {
                board.occupants[zone * sides + side] as f32
            }
            Reading::Occupants { zone, .. } => {
                enemies.map(|side| board.occupants[zone * sides + side]).sum::<u32>() as f32
            }
        }
    }

    /// Whether a team is among those whom a player of this side means.
    fn is_among(&self, team: usize, whom: &Whom, side: usize) -> bool {
        match whom {
            Whom::Friends => self.scenario.teams()[team].side == side,
            Whom::Enemies => self.scenario.teams()[team].side != side,
            Whom::Teams(teams) => teams.contains(&team),
        }
    }

    pub(crate) fn detail(&self, detail: &Detail, slot @ Slot { block, lane }: Slot) -> f32 {
        let ((game, board), pose, roster) =
            (self.board(), &self.poses[block], &self.rosters[block]);
        let (position, team) = (pose.position.get(lane), roster.team.0[lane] as usize);
        match detail {
            Detail::Column(column) => board.get(slot, *column),
            Detail::BodyStat(stat) => self.bodies[block].stats.lane(lane)[*stat],
            Detail::X => self.scenario.arena().to_map(position)[0] as f32,
            Detail::Y => self.scenario.arena().to_map(position)[1] as f32,
            Detail::Speed => pose.velocity.get(lane).length(),
            Detail::Frozen => roster.frozen.has(lane).into(),
            Detail::Carrying(kind) => {
                let is_wanted =
                    |piece: usize| kind.is_none_or(|kind| board.pieces[piece].item.kind == kind);
                board.carried(slot).is_some_and(is_wanted).into()
            }
            Detail::In(zone) => {
                game.area(*zone, team).is_some_and(|area| self.is_in(slot, area)).into()
            }
            Detail::On(teams) => teams.contains(&team).into(),
        }
    }
}

#[inline(always)]
fn apply<S: InstructionSet>(operator: Operator, left: Floats<S>, right: Floats<S>) -> Floats<S> {
    let value = match operator {
        Operator::And => return (left * right).only(!left.is(0.0)),
        Operator::Or => return left.when(left.is(1.0), left + right),
        Operator::Below => truth(left.below(right), left),
        Operator::AtMost => truth(left.at_most(right), left),
        Operator::Above => truth(left.above(right), left),
        Operator::AtLeast => truth(left.at_least(right), left),
        Operator::Equal => truth(left.is(right), left),
        Operator::Unequal => truth(!left.is(right), left),
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Divide => left / right,
        Operator::Min => left.min(right),
        Operator::Max => left.max(right),
    };
    value.when(left.is(left) & right.is(right) & value.abs().at_most(f32::MAX), f32::NAN)
}

/// 1 where it `holds`, and 0 in the other lanes of something `like` it.
#[inline(always)]
fn truth<S: InstructionSet>(holds: Mask<S>, like: Floats<S>) -> Floats<S> {
    Floats::splat(like.simd(), 1.0).only(holds)
}
