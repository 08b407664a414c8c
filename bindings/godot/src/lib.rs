//! One match of Dainte as a class of Godot's, `DainteMatch`. The addon's scripts make a node and a resource of it.
//!
//! It speaks in Dainte's own terms: metres from the field's lower left corner, with y upwards.

mod values;

use dainte_sim::internal::replay::Header;
use dainte_sim::internal::{Options, StandardFloats};
use dainte_sim::{Command, Match, Registry, Scenario};
use godot::prelude::*;
use values::{point, vector};

struct Extension;

// SAFETY: it has no work of its own to do when Godot loads it.
#[gdextension]
unsafe impl ExtensionLibrary for Extension {}

struct Playing {
    game: Match,
    header: Header,
}

/// A call that can fail gives the reason, or an empty text if it did not.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
struct DainteMatch {
    playing: Option<Playing>,
}

fn start(
    experiment: &str,
    champion: &str,
    map: &[u8],
    seed: u64,
) -> Result<Playing, Box<dyn std::error::Error>> {
    let registry = Registry::default();
    let load_map = |_: &str| match map {
        [] => Err(std::io::Error::other("the resource does not hold it")),
        bytes => Ok(bytes.to_vec()),
    };
    let mut scenario = Scenario::from_toml_with_map("experiment", experiment, &registry, load_map)?;
    if !champion.is_empty() {
        scenario = scenario.with_stats_from("champion", champion, &registry)?;
    }
    scenario.warm_up();
    let mut game = Match::try_new(&scenario, seed, Options::default().with_one_thread(true))?;
    game.keep_wishes();
    Ok(Playing { header: Header::new(&scenario, seed), game })
}

impl DainteMatch {
    fn change<E: ToString>(&mut self, change: impl FnOnce(&mut Match) -> Result<(), E>) -> GString {
        let _floats = StandardFloats::set();
        let Some(Playing { game, .. }) = &mut self.playing else {
            return "no match has been started".into();
        };
        change(game).err().map(|error| error.to_string()).unwrap_or_default().as_str().into()
    }

    /// Before a match has been started, everything reads as empty.
    fn read<T: Default>(&self, read: impl FnOnce(&Match, &Header) -> T) -> T {
        let _floats = StandardFloats::set();
        self.playing
            .as_ref()
            .map(|playing| read(&playing.game, &playing.header))
            .unwrap_or_default()
    }
}

#[godot_api]
impl DainteMatch {
    /// With a seed of N, it is the match of `dainte play --seed N`. The champion and the map may be empty.
    #[func]
    fn start(
        &mut self,
        experiment: GString,
        champion: GString,
        map: PackedByteArray,
        seed: i64,
    ) -> GString {
        let _floats = StandardFloats::set();
        let Ok(seed) = u64::try_from(seed) else { return "a seed must be 0 or more".into() };
        match start(&experiment.to_string(), &champion.to_string(), map.as_slice(), seed) {
            Ok(playing) => {
                self.playing = Some(playing);
                GString::new()
            }
            Err(error) => error.to_string().as_str().into(),
        }
    }

    /// The map file that an experiment names, or an empty text.
    #[func]
    fn map_named_in(experiment: GString) -> GString {
        let named = std::cell::Cell::new(GString::new());
        let note_name = |name: &str| {
            named.set(name.into());
            Err(std::io::ErrorKind::NotFound.into())
        };
        // Any mistake in the experiment is reported by `start`.
        Scenario::from_toml_with_map("", &experiment.to_string(), &Registry::default(), note_name)
            .ok();
        named.into_inner()
    }

    #[func]
    fn step(&mut self) -> GString {
        self.change(|game| {
            game.step();
            game.is_over().then(|| game.outcome().fault).flatten().map_or(Ok(()), Err)
        })
    }

    #[func]
    fn steer(&mut self, player: u32, direction: Vector2, run: bool) -> GString {
        self.change(|game| {
            game.command(Command::Steer { player, direction: point(direction), run })
        })
    }

    /// With an aim that is not finite, whatever it launches goes where the action says.
    #[func]
    fn act(&mut self, player: u32, action: GString, aim: Vector2) -> GString {
        let aim = aim.is_finite().then(|| point(aim));
        self.change(|game| game.command(Command::Act { player, action: action.to_string(), aim }))
    }

    #[func]
    fn release(&mut self, player: u32) -> GString {
        self.change(|game| game.command(Command::Release(player)))
    }

    #[func]
    fn set_stat(&mut self, team: GString, stat: GString, value: f64) -> GString {
        self.change(|game| {
            let team = game
                .world()
                .scenario()
                .team_index(&team.to_string())
                .map_err(|error| error.to_string())?;
            game.command(Command::SetStat { team, stat: stat.to_string(), value })
                .map_err(|error| error.to_string())
        })
    }

    /// Says where Godot's physics has put a player.
    #[func]
    fn set_pose(
        &mut self,
        player: u32,
        position: Vector2,
        heading: Vector2,
        velocity: Vector2,
    ) -> GString {
        self.change(|game| game.overrule(player, point(position), point(heading), point(velocity)))
    }

    #[func]
    fn is_over(&self) -> bool {
        self.read(|game, _| game.is_over())
    }

    #[func]
    fn tick_seconds(&self) -> f64 {
        self.read(|_, header| header.tick)
    }

    #[func]
    fn field_size(&self) -> Vector2 {
        self.read(|_, header| vector(header.size))
    }

    /// The outline of each obstacle, and of each hole in one.
    #[func]
    fn walls(&self) -> Array<PackedVector2Array> {
        self.read(|_, header| {
            header
                .obstacles
                .iter()
                .flatten()
                .map(|ring| ring.iter().copied().map(vector).collect::<PackedVector2Array>())
                .collect()
        })
    }

    #[func]
    fn players(&self) -> Array<VarDictionary> {
        self.read(|game, _| {
            game.world().players().map(|player| values::player(game, &player)).collect()
        })
    }

    #[func]
    fn items(&self) -> Array<VarDictionary> {
        self.read(|game, header| {
            game.world().items().map(|item| values::item(header, &item)).collect()
        })
    }

    /// Those of the last tick.
    #[func]
    fn events(&self) -> Array<VarDictionary> {
        self.read(|game, header| {
            game.events().iter().map(|event| values::event(header, event)).collect()
        })
    }

    /// For each door, the share of the players to whom it is open.
    #[func]
    fn doors(&self) -> VarDictionary {
        self.read(|game, _| {
            let world = game.world();
            values::named(
                world.scenario().game().definition().doors.names().zip(world.openness_of_doors()),
            )
        })
    }

    /// Those of the match so far, such as `red.wins` and `red.score`.
    #[func]
    fn metrics(&self) -> VarDictionary {
        self.read(|game, _| values::named(game.outcome().metrics.iter()))
    }

    /// As `dainte play --hash` prints it.
    #[func]
    fn state_hash(&self) -> GString {
        self.read(|game, _| format!("{:016x}", game.state_hash()).as_str().into())
    }
}
