//! A match and its tick: sense, decide, move, judge, observe.

mod batch;
mod command;
mod event;
mod hash;
mod rulings;

pub use command::{Command, CommandError};
pub use event::{Event, EventKind};

use crate::geometry::Point;
use crate::lanes::{Isa, LANES, Simd};
use crate::metric;
use crate::metrics::{Behaviour, Metrics, Outcome};
use crate::rules::{Playing, Referee, Ruling};
use crate::scenario::Scenario;
use crate::sense::sense;
use crate::settings::ValueError;
use crate::work::{Block, Memory, Noted, Work};
use crate::world::{Blocks, Pose, World};
use batch::Batch;

/// How to play a match. Only `behaviour` changes what comes out, and only by adding to it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The vector instructions to use.
    pub simd: Simd,
    /// Also measure how each team plays, as the metrics `TEAM.speed`, `TEAM.running`,
    /// `TEAM.near_edge`, `TEAM.paired` and `TEAM.switches`.
    pub behaviour: bool,
}

impl Options {
    /// The same with these vector instructions.
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// The same, measuring behaviour or not.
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
    rules: Box<dyn Playing>,
    /// The poses that a tick writes; after it, those of the frame before.
    next: Vec<Pose>,
    work: Vec<Work>,
    noted: Vec<Noted>,
    memory: Blocks<Memory>,
    rulings: Vec<Ruling>,
    events: Vec<Event>,
    /// The commands given since the last tick, and those given before that tick.
    commands: Vec<Command>,
    past_commands: Vec<Command>,
    /// Each player who is steered by hand, with its direction and whether it runs.
    hands: Vec<(u32, Point, bool)>,
    /// Empty unless behaviour is measured.
    behaviour: Vec<Behaviour>,
    tags: u64,
    edge_tags: u64,
    agent_steps: u64,
    over: bool,
}

impl std::fmt::Debug for Match {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (world, mut fields) = (&self.world, f.debug_struct("Match"));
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
    pub fn with_options(scenario: &Scenario, seed: u64, options: Options) -> Self {
        Self::try_new(scenario, seed, options).unwrap_or_else(|refusal| panic!("{refusal}"))
    }

    /// Spawns the players, unless the rules refuse the scenario's stats.
    pub fn try_new(scenario: &Scenario, seed: u64, options: Options) -> Result<Self, ValueError> {
        let mut new = Self {
            start: scenario.clone(),
            world: World::spawn(scenario, seed, Isa::new(options.simd)),
            rules: scenario.start_rules()?,
            next: Vec::new(),
            work: Vec::new(),
            noted: Vec::new(),
            memory: Blocks::new(1),
            rulings: Vec::new(),
            events: Vec::new(),
            commands: Vec::new(),
            past_commands: Vec::new(),
            hands: Vec::new(),
            behaviour: vec![
                Behaviour::default();
                if options.behaviour { scenario.teams().len() } else { 0 }
            ],
            tags: 0,
            edge_tags: 0,
            agent_steps: 0,
            over: false,
        };
        new.make_room();
        new.update_grid();
        Ok(new)
    }

    /// Takes now all the memory that ticks of the built-in brains and games can need.
    fn make_room(&mut self) {
        let (blocks, players) = (self.world.poses.len(), self.world.poses.len() * LANES);
        self.next.resize(blocks, Pose::default());
        self.work.resize(blocks, Work::default());
        self.noted.resize(blocks, Noted::default());
        self.memory.resize(blocks, self.world.grid.is_some());
        self.rulings.reserve(2 * players);
        self.events.reserve(2 * players);
        let calls =
            self.world.scenario.teams().iter().any(|team| team.stats.get("calling").is_some());
        if calls {
            self.world.mail.reserve(players);
            self.noted.iter_mut().for_each(|noted| noted.outbox.reserve(LANES));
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

    /// What happened in the last [`Self::step`]. What a [`Command`] does is no event.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub(crate) fn scenario_at_spawn(&self) -> &Scenario {
        &self.start
    }

    /// The commands that have been given since the last tick.
    pub(crate) fn pending_commands(&self) -> &[Command] {
        &self.commands
    }

    /// The commands that were given between the last tick and the one before it.
    pub(crate) fn past_commands(&self) -> &[Command] {
        &self.past_commands
    }

    /// Plays one tick, unless the match is over.
    pub fn step(&mut self) {
        Self::step_together(std::slice::from_mut(self));
    }

    /// Plays the rest of the match.
    pub fn run(&mut self) -> Outcome {
        while !self.over {
            self.step();
        }
        self.outcome()
    }

    /// Plays one tick of each match that is not over, with the same results as [`Self::step`].
    ///
    /// It is quicker for small matches of one scenario, about eight at a time.
    pub fn step_together(matches: &mut [Self]) {
        for alike in matches.chunk_by_mut(|a, b| a.world.scenario.is_clone_of(&b.world.scenario)) {
            let mut batch = Batch::default();
            for game in alike.iter_mut() {
                game.events.clear();
                if !game.over {
                    game.begin_tick();
                    batch.add(game);
                }
            }
            batch.play();
            drop(batch);
            for game in alike.iter_mut().filter(|game| !game.over) {
                game.end_tick();
            }
        }
    }

    #[inline(always)]
    fn begin_tick(&mut self) {
        if !self.commands.is_empty() || !self.past_commands.is_empty() {
            self.past_commands = std::mem::take(&mut self.commands);
            self.update_grid();
        }
        if !self.hands.is_empty() {
            self.apply_hands();
        }
        self.agent_steps += u64::from(self.world.census().players());
    }

    #[inline(always)]
    fn end_tick(&mut self) {
        let Self { world, work, noted, rulings, .. } = self;
        self.rules.judge(&mut Referee { world, work, noted, rulings });
        self.world.poses.swap(&mut self.next);
        self.world.tick += 1;
        self.world.remember_headings();
        self.world.mail.clear();
        if !self.rulings.is_empty() || self.noted.iter().any(Noted::has_news) {
            self.world.mail.deliver(self.noted.iter_mut().map(|noted| &mut noted.outbox));
            self.enforce();
        }
        if !self.behaviour.is_empty() {
            self.world.fit_grid();
            Behaviour::observe(&mut self.behaviour, &self.world, &self.next, &self.noted);
        }
        self.update_grid();
        self.over =
            self.rules.observe(&self.world) || self.world.tick >= self.world.scenario.game().ticks;
    }

    #[inline(always)]
    fn update_grid(&mut self) {
        if self.world.grid.is_some() {
            let in_parallel = self.in_parallel();
            self.world.update_grid(&mut self.memory, in_parallel);
        }
    }

    /// How the match has gone so far. Scores count the whole time limit.
    pub fn outcome(&self) -> Outcome {
        let (world, scenario) = (&self.world, &self.world.scenario);
        let mut metrics = Metrics::default();
        self.rules.measure(world, &mut metrics);
        metrics.record(&metric::DURATION, world.time());
        metrics.record(&metric::TAGS, self.tags as f64);
        if scenario.game().kind.tags {
            metrics.record(&metric::EDGE_TAGS, self.edge_tags as f64);
        }
        for (behaviour, team) in self.behaviour.iter().zip(scenario.teams()) {
            behaviour.measure(&team.name, scenario.game().tick, &mut metrics);
        }
        let fitness =
            (0..scenario.teams().len()).map(|team| self.rules.fitness(world, team)).collect();
        Outcome { metrics, fitness, agent_steps: self.agent_steps }
    }

    /// The named forces that will move a player in the next tick, if its brain reports any.
    pub fn forces(&self, id: u32) -> Vec<(&'static str, Point)> {
        let Some((block, lane)) = self.world.slot(id) else { return Vec::new() };
        let roster = &self.world.rosters[block];
        let mut forces = Vec::new();
        if !(roster.frozen | roster.by_hand).has(lane) {
            // The block thinks the tick through on copies, which leaves the match as it is.
            let world = &self.world;
            let alone = &mut [Block {
                world,
                index: block,
                pose: &world.poses[block],
                roster,
                body: &world.bodies[block],
                work: &mut Work::default(),
                noted: &mut Noted::default(),
                memory: &mut self.memory[block].clone(),
                next: &mut Pose::default(),
            }];
            sense(world, alone);
            let mind = roster.mind.0[lane];
            (world.scenario.minds()[mind as usize].brain.decide)(mind, alone, Some(&mut forces));
        }
        forces.into_iter().map(|(name, force)| (name, force.get(lane))).collect()
    }
}
