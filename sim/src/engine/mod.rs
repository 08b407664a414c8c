//! A match: its state, its tick, and commands from outside.

mod batch;
mod behaviour;
mod command;
mod controller;
mod hash;
mod host;
mod motion;
mod rulings;
mod tick;

pub use command::{Command, CommandError};
pub use controller::Controller;
pub use host::Wish;

use crate::brain::Report;
use crate::math::geometry::Point;
use crate::math::lanes::{Isa, LANES, Simd};
use crate::rules::{self, AnyRules, Ledger, Ruling};
use crate::scenario::Scenario;
use crate::spec::event::Event;
use crate::spec::input::ValueError;
use crate::spec::metric;
use crate::spec::outcome::{Metrics, Outcome};
use crate::world::Slot;
use crate::world::work::{Block, Noted, Work};
use crate::world::{Pose, World, no_number_from};
use crate::{brain, perception};
use batch::Workspace;
use behaviour::Behaviour;
use command::Outside;

/// How to play a match. Only `behaviour` changes what comes out, and only by adding to it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The vector instructions to use.
    pub simd: Simd,
    /// Also measure how each team plays, as metrics such as `TEAM.speed` and `TEAM.stuck`.
    pub behaviour: bool,
    /// Keep even a large match on the calling thread, and start no others.
    pub one_thread: bool,
}

impl Options {
    /// Chooses the vector instructions.
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// Chooses whether it stays on the calling thread.
    pub fn with_one_thread(self, one_thread: bool) -> Self {
        Self { one_thread, ..self }
    }

    /// Chooses whether behaviour is measured.
    pub fn with_behaviour(self, behaviour: bool) -> Self {
        Self { behaviour, ..self }
    }
}

/// One match. A scenario, a seed and any commands fix every bit of it.
///
/// A clone goes on exactly as the original does, so it serves as a snapshot. A large match shares
/// each tick between the threads of the current rayon pool.
#[derive(Clone)]
pub struct Match {
    /// The scenario at the spawn. Commands may have changed the stats in the world's since.
    start: Scenario,
    world: World,
    rules: Box<dyn AnyRules>,
    workspace: Workspace,
    outside: Outside,
    /// Empty between ticks, and kept only so that no tick allocates.
    rulings: Vec<Ruling>,
    ledger: Ledger,
    /// Those of the last tick.
    events: Vec<Event>,
    counts: Counts,
    /// By id, if a host has asked for them.
    wishes: Option<Vec<Wish>>,
    over: bool,
    /// The rules ended it, and not the clock.
    is_decided: bool,
}

/// What is measured of every game, summed over the ticks so far.
#[derive(Clone, Default)]
struct Counts {
    tags: u64,
    edge_tags: u64,
    agent_steps: u64,
    /// One for each team, if behaviour is measured.
    behaviour: Vec<Behaviour>,
}

impl std::fmt::Debug for Match {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let world = &self.world;
        let mut fields = f.debug_struct("Match");
        fields.field("seed", &world.seed()).field("tick", &world.tick()).finish_non_exhaustive()
    }
}

impl Match {
    /// Spawns the players.
    ///
    /// # Panics
    /// As [`Self::with_options`] does.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        Self::with_options(scenario, seed, Options::default())
    }

    /// Spawns the players, with a choice of how to play.
    ///
    /// # Panics
    /// If rules of one's own refuse stats that [`Scenario::with_stats`] brought in.
    /// [`Self::try_new`] gives an error instead.
    #[doc(hidden)]
    pub fn with_options(scenario: &Scenario, seed: u64, options: Options) -> Self {
        Self::try_new(scenario, seed, options).unwrap_or_else(|refusal| panic!("{refusal}"))
    }

    /// Spawns the players, unless the rules refuse the scenario's stats.
    #[doc(hidden)]
    pub fn try_new(scenario: &Scenario, seed: u64, options: Options) -> Result<Self, ValueError> {
        let start = scenario.clone();
        let scenario = &scenario.drawn(seed);
        scenario.check_numbers()?;
        let measured_teams = if options.behaviour { scenario.teams().len() } else { 0 };
        let mut new = Self {
            start,
            rules: rules::start(scenario)?,
            world: World::spawn(scenario, seed, Isa::new(options.simd)),
            workspace: Workspace::new(options.one_thread),
            outside: Outside::default(),
            rulings: Vec::new(),
            ledger: Ledger::default(),
            events: Vec::new(),
            counts: Counts {
                behaviour: vec![Behaviour::default(); measured_teams],
                ..Counts::default()
            },
            wishes: None,
            over: false,
            is_decided: false,
        };
        new.make_room();
        new.update_grid();
        Ok(new)
    }

    /// Takes now all the memory that ticks of the built-in brains and games can need.
    fn make_room(&mut self) {
        let players = self.world.poses.len() * LANES;
        let has_senders =
            self.world.scenario.brains().iter().any(|brain| brain.info.sends_messages);
        self.workspace.resize(&self.world, has_senders);
        if let Some(walls) = self.world.walls() {
            walls.make_room();
        }
        self.rulings.reserve(2 * players);
        self.ledger.make_room(&self.world);
        self.events.reserve(2 * players);
        if self.wishes.is_some() {
            self.keep_wishes();
        }
        if has_senders {
            self.world.mail.reserve(players);
        }
    }

    /// The present frame.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Whether the rules have ended the match, or its time is up.
    pub fn is_over(&self) -> bool {
        self.over
    }

    /// Whether its time ran out before the rules ended it.
    #[doc(hidden)]
    pub fn is_timed_out(&self) -> bool {
        self.over && !self.is_decided
    }

    /// A team's fitness in the [`Self::outcome`] so far, without the work of the rest of that.
    ///
    /// # Panics
    /// If there is no team with that index.
    #[doc(hidden)]
    pub fn fitness(&self, team: usize) -> Option<f64> {
        self.rules.fitness(&self.world, team)
    }

    /// What happened in the last [`Self::step`]. What a [`Command`] does is no event.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The scenario that it was started with.
    #[doc(hidden)]
    pub fn scenario_at_spawn(&self) -> &Scenario {
        &self.start
    }

    /// The commands that have been given since the last tick.
    pub(crate) fn pending_commands(&self) -> &[Command] {
        &self.outside.pending
    }

    /// The commands that were given between the last tick and the one before it.
    pub(crate) fn past_commands(&self) -> &[Command] {
        &self.outside.past
    }

    /// Plays the rest of the match.
    pub fn run(&mut self) -> Outcome {
        while !self.over {
            self.step();
        }
        self.outcome()
    }

    #[inline(always)]
    fn update_grid(&mut self) {
        if self.world.grid.is_some() {
            let in_parallel = self.workspace.is_for_several_threads();
            self.world.update_grid(&mut self.workspace.memory, in_parallel);
        }
    }

    /// How the match has gone so far. Scores count the whole time limit.
    pub fn outcome(&self) -> Outcome {
        let world = &self.world;
        let scenario = &self.world.scenario;
        let mut metrics = Metrics::default();
        for (name, value) in scenario.script().names.figures.iter().zip(world.figures()) {
            metrics.add_shared(name, None, value);
        }
        self.rules.measure(world, &mut metrics);
        metrics.record(&metric::DURATION, world.time());
        metrics.record(&metric::TAGS, self.counts.tags as f64);
        if scenario.game().info.tags {
            metrics.record(&metric::EDGE_TAGS, self.counts.edge_tags as f64);
        }
        for (index, behaviour) in self.counts.behaviour.iter().enumerate() {
            behaviour.measure(
                &scenario.teams()[index].name,
                world.entered()[index],
                scenario.game().tick,
                &mut metrics,
            );
        }
        for (side, name) in scenario.sides().iter().enumerate() {
            if let Some(share) = self.rules.wins(world, side) {
                metrics.record_of(name, &metric::WINS, share);
            }
        }
        if !world.board.is_empty() {
            for (name, census) in
                scenario.script().names.head_counts.iter().zip(world.team_census())
            {
                metrics.add_shared(name, Some(&metric::PLAYERS), census.players().into());
            }
            for (name, &times) in scenario.script().tallies.iter().zip(&world.board.tallies) {
                name.iter()
                    .for_each(|name| metrics.add_shared(name, Some(&metric::TIMES), times.into()));
            }
        }
        let fault =
            world.fault().or_else(|| self.rules.fault(world).map(|place| no_number_from(&place)));
        let fault = fault.map(|cause| format!("{cause}, by tick {}", world.tick()));
        let fitness_of =
            |team| if fault.is_some() { Some(f64::NAN) } else { self.rules.fitness(world, team) };
        let fitness = (0..scenario.teams().len()).map(fitness_of).collect();
        Outcome { metrics, fitness, agent_steps: self.counts.agent_steps, fault }
    }

    /// The named forces that will move a player in the next tick, if its brain reports any.
    #[doc(hidden)]
    pub fn forces(&self, id: u32) -> Vec<(&'static str, Point)> {
        let Some((report, lane)) = self.report_on(id) else { return Vec::new() };
        report.forces.into_iter().map(|(name, force)| (name, force.get(lane))).collect()
    }

    /// The path that a player means to take, from where it stands, if its brain reports one.
    pub fn path(&self, id: u32) -> Vec<Point> {
        self.report_on(id)
            .map(|(mut report, lane)| std::mem::take(&mut report.paths[lane]))
            .unwrap_or_default()
    }

    /// Each want of a navigator with how hard it pulls now, or with nothing if its `if` does not hold.
    /// The one that it follows is first, if any pulls.
    #[doc(hidden)]
    pub fn wants(&self, id: u32) -> Vec<(&str, Option<f32>)> {
        let Some((report, lane)) = self.report_on(id) else { return Vec::new() };
        let names = &self.world.scenario.script().names.wants;
        let own = report.wants.iter().filter(|weighing| weighing.lanes.has(lane));
        let mut wants: Vec<_> = own
            .map(|weighing| {
                (
                    names[weighing.want].as_str(),
                    weighing.holds.has(lane).then(|| weighing.pulls[lane]),
                )
            })
            .collect();
        wants.sort_by(|a, b| b.1.unwrap_or(-1.0).total_cmp(&a.1.unwrap_or(-1.0)));
        wants
    }

    /// What a player's network senses now and then what it decides, each with its name.
    /// It is empty for any other brain.
    #[doc(hidden)]
    pub fn network_values(&self, id: u32) -> Vec<(&str, f32)> {
        let Some(((report, lane), Slot { block, .. })) =
            self.report_on(id).zip(self.world.slot(id))
        else {
            return Vec::new();
        };
        let brain = &self.world.scenario.brains()[self.world.rosters[block].brain[lane] as usize];
        let names =
            brain.info.shape.iter().flat_map(|shape| shape.inputs().iter().chain(shape.outputs()));
        names.zip(report.values).map(|(name, values)| (name.as_str(), values[lane])).collect()
    }

    /// A player's block thinks the next tick through on copies, which leaves the match as it is.
    /// This gives what its brain reports, and its lane.
    fn report_on(&self, id: u32) -> Option<(Report, usize)> {
        let world = &self.world;
        let mut report = Report::default();
        let Slot { block, lane } = world.slot(id)?;
        let roster = &world.rosters[block];
        if !(roster.frozen | roster.by_hand).has(lane) {
            let alone = &mut [Block {
                world,
                index: block,
                pose: &world.poses[block],
                roster,
                body: &world.bodies[block],
                work: &mut Work::default(),
                noted: &mut Noted::default(),
                memory: &mut self.workspace.memory[block].clone(),
                next: &mut Pose::default(),
            }];
            perception::sense(world, alone);
            brain::decide_with(world, roster.brain[lane], alone, Some(&mut report));
        }
        Some((report, lane))
    }
}
