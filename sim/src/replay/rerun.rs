//! Playing a replay's match again, for what its states do not hold: forces and personal stats.

use super::Replay;
use crate::engine::{Command, Match};
use crate::registry::Registry;
use crate::scenario::Scenario;
use crate::settings::Setting;
use crate::spec::input::InputError;

/// Why a replay's match cannot be played again. Its stored states are still good.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RerunError {
    /// It needs a brain or game that the registry lacks.
    #[error("this program cannot play the match: {}", .0.cause)]
    Unplayable(#[from] InputError),
    /// The match went otherwise by this tick, so its rules or brains have changed.
    #[error("the match plays differently now, by tick {0}")]
    Diverged(u32),
}

/// A replay's match, played again with its commands.
pub struct Rerun {
    scenario: Scenario,
    game: Match,
    commands: Vec<(u32, Command)>,
    hashes: Vec<(u32, u64)>,
    /// The match is known to agree with the replay up to this tick.
    agrees_until: Option<u32>,
}

impl Rerun {
    /// Reads the scenario in the replay.
    pub fn new<R>(replay: &Replay<R>, registry: &Registry) -> Result<Self, RerunError> {
        let header = replay.header();
        let map = |_: &str| Ok(header.map.clone().unwrap_or_default().into_bytes());
        let mut file = Setting::parse("replay", &header.scenario)?;
        file.migrate(map)?;
        let scenario = file.read_scenario(registry, map)?;
        let game = Match::new(&scenario, header.seed);
        Ok(Self {
            scenario,
            game,
            commands: replay.commands().to_vec(),
            hashes: replay.hashes(),
            agrees_until: None,
        })
    }

    /// The match at a tick, once the next stored hash has shown that it is the replay's.
    pub fn at(&mut self, tick: u32) -> Result<&Match, RerunError> {
        if self.agrees_until.is_none_or(|until| until < tick) {
            let next = self.hashes.iter().find(|hash| hash.0 >= tick);
            let &(checked, hash) = next.ok_or(RerunError::Diverged(tick))?;
            self.play_to(checked)?;
            if !self.comes_to(hash) {
                return Err(RerunError::Diverged(checked));
            }
            self.agrees_until = Some(checked);
        }
        self.play_to(tick)?;
        Ok(&self.game)
    }

    /// A frame may have been stored before, between or after the commands of its tick.
    fn comes_to(&self, hash: u64) -> bool {
        let has_hash = |game: &Match| game.world().state_hash() == hash;
        has_hash(&self.game) || {
            let mut game = self.game.clone();
            due(&self.commands, game.world().tick())
                .any(|command| game.command(command.clone()).is_ok() && has_hash(&game))
        }
    }

    fn play_to(&mut self, tick: u32) -> Result<(), RerunError> {
        if self.game.world().tick() > tick {
            self.game = Match::new(&self.scenario, self.game.world().seed());
        }
        for now in self.game.world().tick()..tick {
            for command in due(&self.commands, now) {
                self.game.command(command.clone()).map_err(|_| RerunError::Diverged(now))?;
            }
            if self.game.is_over() {
                return Err(RerunError::Diverged(now));
            }
            self.game.step();
        }
        Ok(())
    }
}

fn due(commands: &[(u32, Command)], tick: u32) -> impl Iterator<Item = &Command> {
    let later = &commands[commands.partition_point(|command| command.0 < tick)..];
    later.iter().take_while(move |command| command.0 == tick).map(|command| &command.1)
}
