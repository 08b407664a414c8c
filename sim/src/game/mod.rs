//! A match and its tick: sense, decide, move, judge, observe.

mod command;
mod event;
mod rulings;

pub use command::{Command, CommandError};
pub use event::{Event, EventKind};

use crate::geometry::Point;
use crate::lanes::{Isa, LANES, Simd};
use crate::metrics::{Behaviour, Metrics, Outcome};
use crate::rules::{Playing, Referee, Ruling};
use crate::scenario::Scenario;
use crate::sense::{Needs, sense};
use crate::work::{Memory, Noted, PART_BLOCKS, Part, Work};
use crate::world::{Blocks, Message, Pose, World};
use rayon::prelude::*;

/// From this many parts on, sharing a tick between threads gains more than it costs.
const PARALLEL_PARTS: usize = 3;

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
    /// How many metrics `behaviour` adds for each team, after all the others.
    pub const BEHAVIOURS: usize = 5;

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
/// A large match shares each tick between the threads of the current rayon pool.
pub struct Match {
    world: World,
    rules: Box<dyn Playing>,
    needs: Needs,
    /// The poses that a tick writes; after it, those of the frame before.
    next: Vec<Pose>,
    work: Vec<Work>,
    noted: Vec<Noted>,
    memory: Blocks<Memory>,
    /// One for each part of a tick.
    outboxes: Vec<Vec<Message>>,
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

impl Match {
    /// Spawns the players.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        Self::with_options(scenario, seed, Options::default())
    }

    /// Spawns the players, with a choice of how to play.
    pub fn with_options(scenario: &Scenario, seed: u64, options: Options) -> Self {
        let game = scenario.game();
        let mut new = Self {
            world: World::spawn(scenario, seed, Isa::new(options.simd)),
            rules: (game.kind.start)(scenario)
                .expect("the rules accepted this scenario when it was read"),
            needs: Needs {
                sight: scenario.minds().iter().any(|mind| mind.brain.uses_nearest),
                reach: game.kind.tags.then_some(game.tag_reach as f32),
            },
            next: Vec::new(),
            work: Vec::new(),
            noted: Vec::new(),
            memory: Blocks::new(1),
            outboxes: Vec::new(),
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
        new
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
        let messages = if calls { players } else { 0 };
        self.world.mail.reserve(messages);
        let outbox = || Vec::with_capacity(messages.min(PART_BLOCKS * LANES));
        self.outboxes.resize_with(blocks.div_ceil(PART_BLOCKS).max(1), outbox);
    }

    /// The present frame.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Whether the rules have ended the match, or its time is up.
    pub fn is_over(&self) -> bool {
        self.over
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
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
    /// It is quicker for a few small matches: one alone keeps the processor waiting on its own
    /// last result, while several fill each other's gaps.
    pub fn step_together(matches: &mut [Self]) {
        for game in matches.iter_mut().filter(|game| !game.over) {
            game.begin_tick();
            match game.outboxes.len() {
                1 => game.on_whole(sense),
                _ => game.play_parts(),
            }
        }
        let is_small = |game: &&mut Self| !game.over && game.outboxes.len() == 1;
        matches
            .iter_mut()
            .filter(is_small)
            .for_each(|game| game.on_whole(|world, _, part| decide(world, part)));
        matches
            .iter_mut()
            .filter(is_small)
            .for_each(|game| game.on_whole(|world, _, part| crate::motion::advance(world, part)));
        matches.iter_mut().filter(|game| !game.over).for_each(Self::end_tick);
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
        self.events.clear();
        self.agent_steps += u64::from(self.world.census().players());
    }

    /// Runs a stage on a match that is a single part.
    #[inline(always)]
    fn on_whole(&mut self, stage: impl Fn(&World, Needs, &mut Part<'_>)) {
        let Self { world, needs, work, noted, memory, next, outboxes, .. } = self;
        stage(
            world,
            *needs,
            &mut Part { first: 0, work, noted, memory, next, outbox: &mut outboxes[0] },
        );
    }

    /// Senses, decides and moves. Parts read only the frame before, so their order is free.
    fn play_parts(&mut self) {
        let in_parallel = self.in_parallel();
        let Self { world, needs, work, noted, memory, next, outboxes, .. } = self;
        let play = |(index, ((((work, noted), memory), next), outbox))| {
            let part = &mut Part { first: index * PART_BLOCKS, work, noted, memory, next, outbox };
            sense(world, *needs, part);
            decide(world, part);
            crate::motion::advance(world, part);
        };
        macro_rules! each_part {
            ($chunks:ident) => {
                (work
                    .$chunks(PART_BLOCKS)
                    .zip(noted.$chunks(PART_BLOCKS))
                    .zip(memory.$chunks(PART_BLOCKS)))
                .zip(next.$chunks(PART_BLOCKS))
                .zip(outboxes)
                .enumerate()
                .for_each(play)
            };
        }
        if in_parallel { each_part!(par_chunks_mut) } else { each_part!(chunks_mut) }
    }

    #[inline(always)]
    fn end_tick(&mut self) {
        let Self { world, work, noted, rulings, .. } = self;
        self.rules.judge(&mut Referee { world, work, noted, rulings });
        self.world.poses.swap(&mut self.next);
        self.world.tick += 1;
        self.world.remember_headings();
        self.world.mail.deliver(&mut self.outboxes);
        if !self.rulings.is_empty()
            || self.noted.iter().any(|noted| (noted.at_goal | noted.strayed).any())
        {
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

    fn in_parallel(&self) -> bool {
        self.outboxes.len() >= PARALLEL_PARTS && rayon::current_num_threads() > 1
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
        metrics.add("duration", world.time());
        metrics.add("tags", self.tags as f64);
        if scenario.game().kind.tags {
            metrics.add("edge_tags", self.edge_tags as f64);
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
            let part = &mut Part {
                first: block,
                work: &mut [Work::default()],
                noted: &mut [Noted::default()],
                memory: &mut [self.memory[block].clone()],
                next: &mut [],
                outbox: &mut Vec::new(),
            };
            sense(&self.world, self.needs, part);
            let mind = roster.mind.0[lane];
            (self.world.scenario.minds()[mind as usize].brain.decide)(
                &self.world,
                mind,
                part,
                Some(&mut forces),
            );
        }
        forces.into_iter().map(|(name, force)| (name, force.get(lane))).collect()
    }
}

#[inline(always)]
fn decide(world: &World, part: &mut Part<'_>) {
    for (index, mind) in world.scenario.minds().iter().enumerate() {
        (mind.brain.decide)(world, index as u32, part, None);
    }
}
