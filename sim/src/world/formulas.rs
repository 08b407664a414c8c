//! Evaluating a game's formulas, for sixteen players at a time.
//!
//! A result that is not finite stays so through every later step. Only `and` and `or` drop it, from
//! a right side that cannot matter. So one test at the end finds every fault.

use super::items::BySide;
use super::{Slot, World};
use crate::math::lanes::{
    Column, Flags, Floats, InstructionSet, IntColumn, Ints, LANES, Mask, dispatch,
};
use crate::scenario::script::parse::Operator;
use crate::scenario::script::parts::Clause;
use crate::scenario::script::per_tick;
use crate::scenario::script::program::{
    CARRIED, Detail, Party, Program, Reading, STACK, Step, Whose,
};
use arrayvec::ArrayVec;

/// A formula gave something that is not a finite number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NoNumber;

/// What each lane has near it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Nearby {
    /// The id of a player, or the index of an item.
    pub others: IntColumn,
    pub distances: Column,
    pub are_items: bool,
}

/// Whom a formula is evaluated for.
#[derive(Clone, Copy)]
pub(crate) struct Viewpoint<'a> {
    pub world: &'a World,
    /// With no block of players, each lane is the side with that index.
    pub block: Option<usize>,
    /// That block's on the board.
    columns: &'a [Column],
    pub nearby: Option<&'a Nearby>,
}

impl<'a> Viewpoint<'a> {
    #[inline(always)]
    pub fn of_block(world: &'a World, block: usize) -> Self {
        Self {
            world,
            block: Some(block),
            columns: world.board.columns.of_block(block),
            nearby: None,
        }
    }

    #[inline(always)]
    pub fn of_sides(world: &'a World) -> Self {
        Self { world, block: None, columns: &[], nearby: None }
    }

    #[inline(always)]
    pub fn near(self, nearby: &'a Nearby) -> Self {
        Self { nearby: Some(nearby), ..self }
    }

    /// A number for each of some `lanes`.
    #[inline(always)]
    pub fn value<S: InstructionSet>(
        &self,
        simd: S,
        program: &Program,
        lanes: Flags,
    ) -> Result<Floats<S>, NoNumber> {
        match program.0[..] {
            [Step::Number(number)] => Ok(Floats::splat(simd, number)),
            [Step::Read(Reading::Of(Party::Own, Detail::Column(column)))] => {
                Ok(self.columns[column].load(simd))
            }
            [Step::Read(Reading::Number(number))] => {
                Ok(Floats::splat(simd, self.world.scenario.number(number)))
            }
            [
                Step::Read(Reading::Of(Party::Own, Detail::Column(column))),
                Step::Number(factor),
                Step::Apply(Operator::Multiply),
            ] if factor.abs() <= 1.0 => {
                // A column is finite, and so is any share of it.
                Ok(self.columns[column].load(simd) * factor)
            }
            _ => {
                let mut values = Column::default();
                let unsound = self.run(simd, program, lanes, &mut values);
                if unsound.any() { Err(NoNumber) } else { Ok(values.load(simd)) }
            }
        }
    }

    /// Those of some `lanes` for which a condition holds.
    #[inline(always)]
    pub fn holds<S: InstructionSet>(
        &self,
        simd: S,
        condition: &Program,
        lanes: Flags,
    ) -> Result<Flags, NoNumber> {
        Ok(lanes & self.value(simd, condition, lanes)?.above(0.0).flags())
    }

    /// Those of some `lanes` for which each of the `clauses` holds.
    #[inline(always)]
    pub fn all_hold<S: InstructionSet>(
        &self,
        simd: S,
        clauses: &[Clause],
        mut lanes: Flags,
    ) -> Result<Flags, NoNumber> {
        for clause in clauses {
            if !lanes.any() {
                break;
            }
            lanes = match *clause {
                Clause::Within { column, less, least, most } => {
                    let mut value = self.columns[column].load(simd);
                    if let Some(less) = less {
                        value = value - self.columns[less].load(simd);
                    }
                    lanes & (value.at_least(least) & value.at_most(most)).flags()
                }
                Clause::On(ref teams) => {
                    lanes & self.world.rosters[self.block.unwrap_or_default()].on_teams(simd, teams)
                }
                Clause::In(zone) => {
                    self.world.are_in_zone(simd, self.block.unwrap_or_default(), lanes, zone)
                }
                _ => self.test(simd, clause, lanes)?,
            };
        }
        Ok(lanes)
    }

    /// Those of some `lanes` for which a clause of one of the slower kinds holds.
    #[inline(never)]
    fn test<S: InstructionSet>(
        &self,
        simd: S,
        clause: &Clause,
        lanes: Flags,
    ) -> Result<Flags, NoNumber> {
        dispatch!(@on simd, match clause {
            Clause::Either(choices) => {
                let by_first = self.all_hold(simd, &choices[0], lanes)?;
                Ok(by_first | self.all_hold(simd, &choices[1], lanes & !by_first)?)
            }
            Clause::Any(condition) => self.holds(simd, condition, lanes),
            _ => unreachable!("the quick kinds are tested in line"),
        })
    }

    /// Writes the `values`, and gives those of the `lanes` that have no number.
    #[inline(never)]
    fn run<S: InstructionSet>(
        &self,
        simd: S,
        program: &Program,
        lanes: Flags,
        values: &mut Column,
    ) -> Flags {
        dispatch!(@on simd, {
            let mut top = Floats::splat(simd, 0.0);
            let mut below = ArrayVec::<_, STACK>::new();
            let mut steps = &program.0[..];
            while let Some(step) = steps.split_off_first() {
                let operand = match step {
                    Step::Number(number) => Floats::splat(simd, *number),
                    Step::Read(reading) => self.read(simd, reading, lanes),
                    Step::Negate => {
                        top = -top;
                        continue;
                    }
                    Step::Not => {
                        top = -top + 1.0;
                        continue;
                    }
                    Step::Abs => {
                        top = top.abs();
                        continue;
                    }
                    Step::PerTick => {
                        top = chances_per_tick(&top.column(), self.world.physics.tick).load(simd);
                        continue;
                    }
                    Step::Count(spot, thing) => {
                        top = self.count(simd, *spot, thing, &top.column(), lanes).load(simd);
                        continue;
                    }
                    Step::Apply(operator) => {
                        top = apply(*operator, below.pop().unwrap_or(top), top);
                        continue;
                    }
                };
                // An operand that is used at once need not go on the stack.
                if let [Step::Apply(operator), rest @ ..] = steps {
                    steps = rest;
                    top = apply(*operator, top, operand);
                } else {
                    below.push(top);
                    top = operand;
                }
            }
            *values = top.column();
            lanes & !top.abs().at_most(f32::MAX).flags()
        })
    }

    /// The side of each lane.
    #[inline(always)]
    fn sides<S: InstructionSet>(&self, simd: S) -> Ints<S> {
        match self.block {
            Some(block) => self.world.rosters[block].side.load(simd),
            None => Ints::lane_numbers(simd),
        }
    }

    #[inline(always)]
    fn read<S: InstructionSet>(&self, simd: S, reading: &Reading, lanes: Flags) -> Floats<S> {
        let world = self.world;
        let block = self.block.unwrap_or_default();
        let nearby = || self.nearby.expect("a formula names only what it has near");
        match reading {
            // These two are read most often, so they are spared the call to `detail`.
            Reading::Of(Party::Own, Detail::Column(column)) => self.columns[*column].load(simd),
            Reading::Of(Party::Own, Detail::Speed) => {
                world.poses[block].velocity.load(simd).length()
            }
            Reading::Of(Party::Own, detail) => world.detail(simd, detail, block).load(simd),
            Reading::Of(Party::Other, detail) => {
                let others = nearby().others.load(simd);
                let [values] = world.gather(
                    others,
                    lanes,
                    #[inline(always)]
                    |block| [world.detail(simd, detail, block).load(simd)],
                );
                values
            }
            Reading::Spatial(spot, spatial) => self.spatial(simd, *spot, spatial, lanes).load(simd),
            Reading::Number(number) => Floats::splat(simd, world.scenario.number(*number)),
            Reading::Happened(event) => {
                Floats::splat(simd, (world.board.happened >> event & 1) as f32)
            }
            Reading::Time => Floats::splat(simd, world.time() as f32),
            Reading::Distance => nearby().distances.load(simd),
            Reading::Random(draw) => {
                let who = match (self.block, self.nearby) {
                    (Some(block), _) => world.rosters[block].id.load(simd),
                    // A rule for an item draws anew for each one.
                    (None, Some(item)) => {
                        Ints::lane_numbers(simd) + item.others.load(simd) * LANES as u32
                    }
                    (None, None) => Ints::lane_numbers(simd),
                };
                world
                    .key
                    .purpose("rule")
                    .with(world.tick.into())
                    .with((*draw).into())
                    .for_players(who)
            }
            Reading::Occupants { zone, are_friends } => {
                let sides = self.sides(simd).column();
                let mut counts = Floats::splat(simd, 0.0);
                for (zone, alike) in (BySide { which: *zone, sides: &sides, lanes }) {
                    let occupants = &world.board.occupants[zone];
                    let friends = occupants.by_side.load(simd).of_lanes(sides.load(simd));
                    counts = (if *are_friends { friends } else { -friends + occupants.all })
                        .when(alike.load(simd), counts);
                }
                counts
            }
            Reading::Score(..) | Reading::Players(_) => {
                let sides = self.sides(simd);
                let mut values = Floats::splat(simd, 0.0);
                for side in 0..world.scenario.sides().len() {
                    let value = Floats::splat(simd, world.figure_of_side(reading, side));
                    values = value.when(sides.is(side as u32), values);
                }
                values
            }
        }
    }
}

impl World {
    /// A reading that is the same for all the players of a side.
    #[inline(always)]
    fn figure_of_side(&self, reading: &Reading, side: usize) -> f32 {
        let sides = self.scenario.sides().len();
        let enemies = (0..sides).filter(|&other| other != side);
        match reading {
            Reading::Score(whose, score) => {
                let scores = self.scenario.script().names.scores.len();
                let of = |side: usize| self.board.scores[side * scores + score];
                match whose {
                    Whose::OwnSide => of(side) as f32,
                    Whose::Side(side) => of(*side) as f32,
                    Whose::BestEnemy => {
                        enemies.map(of).max_by(f64::total_cmp).unwrap_or(0.0) as f32
                    }
                }
            }
            Reading::Players(whom) => {
                let side_of = &self.scenario.game().sides.of_team;
                let meant = whom.teams.iter().filter(|&&team| whom.kin.holds(side, side_of[team]));
                meant.map(|&team| self.team_census[team].unfrozen()).sum::<u32>() as f32
            }

            _ => unreachable!("any other reading differs from player to player"),
        }
    }

    /// What a formula reads of each player of a block.
    #[inline(never)]
    fn detail<S: InstructionSet>(&self, simd: S, detail: &Detail, block: usize) -> Column {
        dispatch!(@on simd, {
            let pose = &self.poses[block];
            let roster = &self.rosters[block];
            let columns = self.board.columns.of_block(block);
            let ([left, bottom], _) = self.scenario.arena().frame();
            let on_map = |along: &Column, origin: f64| {
                Column(along.0.map(|metres| (origin + f64::from(metres)) as f32))
            };
            let holds = match detail {
                Detail::Column(column) => return columns[*column],
                Detail::BodyStat(stat) => return *self.bodies[block].stats.column(*stat),
                Detail::X => return on_map(&pose.position.x, left),
                Detail::Y => return on_map(&pose.position.y, bottom),
                Detail::Speed => return pose.velocity.load(simd).length().column(),
                Detail::Frozen => roster.frozen.load(simd),
                Detail::Carrying(None) => columns[CARRIED].load(simd).above(0.0),
                Detail::Carrying(Some(kind)) => {
                    let carriers = columns[CARRIED].load(simd).above(0.0).flags();
                    let carried = |lane| self.board.carried(Slot { block, lane }).map(|piece| self.board.pieces[piece].item.kind);
                    carriers.only(|lane| carried(lane) == Some(kind.for_side(roster.side[lane] as usize))).load(simd)
                }
                Detail::In(zone) => self.are_in_zone(simd, block, roster.present, *zone).load(simd),
                Detail::On(teams) => roster.on_teams(simd, teams).load(simd),
            };
            Floats::splat(simd, 1.0).only(holds).column()
        })
    }
}

/// A chance that is no number stays none.
#[inline(never)]
fn chances_per_tick(per_second: &Column, tick: f32) -> Column {
    Column(per_second.0.map(|chance| per_tick(chance, tick) + chance * 0.0))
}

#[inline(always)]
fn apply<S: InstructionSet>(operator: Operator, left: Floats<S>, right: Floats<S>) -> Floats<S> {
    let value = match operator {
        Operator::Add => return left + right,
        Operator::Subtract => return left - right,
        Operator::Multiply => return left * right,
        Operator::And => return (left * right).only(!left.is(0.0)),
        Operator::Or => return left.when(left.is(1.0), left + right),
        Operator::Divide => left / right,
        Operator::Min => left.min(right),
        Operator::Max => left.max(right),
        _ => Floats::splat(left.simd(), 1.0).only(compare(operator, left, right)),
    };
    // These could hide an operand that is not finite. Times 0, such a one is NaN, and any other is 0.
    value + (left * 0.0 + right * 0.0)
}

#[inline(always)]
fn compare<S: InstructionSet>(operator: Operator, left: Floats<S>, right: Floats<S>) -> Mask<S> {
    match operator {
        Operator::Below => left.below(right),
        Operator::AtMost => left.at_most(right),
        Operator::Above => left.above(right),
        Operator::AtLeast => left.at_least(right),
        Operator::Equal => left.is(right),
        _ => !left.is(right),
    }
}
