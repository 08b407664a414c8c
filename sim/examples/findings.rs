//! Measures what the Dainte paper observed, and prints the table of `docs/findings.md`:
//!
//!     cargo run --release -p dainte-sim --example findings -- 1000

use dainte_sim::{EventKind, Match, Player, Point, Registry, Role, Scenario};
use rayon::prelude::*;

const STEERING: &str = "teams = { taggers.brain = 'steering', runners.brain = 'steering' }";
const VARIANTS: [(&str, &str); 3] =
    [("classic", ""), ("respawn", "arena.edge = 'respawn'"), ("steering", STEERING)];
/// Metres within which two team-mates are a pair, and seconds that count as a match's start.
const PAIR: f32 = 3.0;
const EARLY: f64 = 2.0;

/// The figures of one match. Each is a ratio of two sums, and absent if the lower is 0.
#[derive(Default)]
struct Figures(Vec<(&'static str, f64, f64)>);

impl Figures {
    fn add(&mut self, name: &'static str, upper: impl Into<f64>, lower: impl Into<f64>) {
        let index = self.0.iter().position(|figure| figure.0 == name).unwrap_or_else(|| {
            self.0.push((name, 0.0, 0.0));
            self.0.len() - 1
        });
        self.0[index].1 += upper.into();
        self.0[index].2 += lower.into();
    }

    fn add_if(&mut self, counts: bool, name: &'static str, value: impl Into<f64>) {
        self.add(name, if counts { value.into() } else { 0.0 }, counts);
    }
}

fn observe(figures: &mut Figures, before: &[Player], game: &Match) {
    let (world, now) = (game.world(), game.world().players().collect::<Vec<_>>());
    let (tick, arena) = (world.scenario().game().tick, world.scenario().arena());
    let apart = |a: &Player, b: &Player| (a.position - b.position).length();
    let tags = || game.events().iter().filter(|event| event.kind == EventKind::Tag);
    let at_edge = tags().filter(|tag| arena.distance_to_edge(tag.position) <= 2.5).count();
    figures.add("Share of tags within 2.5 m of an edge", at_edge as f64, tags().count() as f64);
    let runners = before.iter().filter(|player| player.role == Role::Runner).count() as f64;
    for (name, counts) in [
        ("Tags a minute for each free runner, with 21 to 28 free", runners > 20.0),
        ("The same with 13 to 20 free", (13.0..=20.0).contains(&runners)),
        ("The same with 1 to 12 free", runners < 13.0),
    ] {
        figures.add(
            name,
            f64::from(counts) * tags().count() as f64,
            f64::from(counts) * runners * tick / 60.0,
        );
    }
    let (early, late) = (world.time() <= EARLY, world.time() > 20.0);
    for (me, was) in now.iter().zip(before) {
        let mates = || now.iter().filter(|other| other.team == me.team && other.id != me.id);
        let (paired, is_tagger) =
            (mates().any(|other| apart(me, other) < PAIR), me.role == Role::Tagger);
        figures.add_if(
            early && !is_tagger,
            "Share of runners within 3 m of a team-mate, first 2 s",
            paired,
        );
        figures.add_if(late && !is_tagger, "The same after 20 s", paired);
        figures.add_if(paired, "Speed with a team-mate within 3 m (m/s)", me.velocity.length());
        figures.add_if(!paired, "Speed without (m/s)", me.velocity.length());
        let switched = was
            .target
            .zip(me.target)
            .is_some_and(|(old, new)| old != new && before[old as usize].role.opposes(was.role));
        figures.add(
            "Switches a minute from one enemy to another, for each player",
            switched,
            tick / 60.0,
        );
        let unseen = me.target.is_some_and(|target| apart(was, &before[target as usize]) > 25.001);
        figures.add_if(me.target.is_some(), "Share of targets beyond `long_range`", unseen);
        let nearby = mates().filter(|other| apart(me, other) < 10.0);
        let (sum, count) = nearby
            .fold((Point::ZERO, 0.0), |(sum, count), other| (sum + other.heading, count + 1.0));
        let agreement = me.heading.dot(sum) / f32::max(count, 1.0);
        figures.add_if(
            is_tagger && count > 0.0 && world.tick() == 1,
            "Taggers' mean cosine with team-mates within 10 m, first tick",
            agreement,
        );
        figures.add_if(is_tagger && count > 0.0 && late, "The same cosine after 20 s", agreement);
    }
}

fn measure(scenario: &Scenario, seed: u64) -> Figures {
    let (mut game, mut figures) = (Match::new(scenario, seed), Figures::default());
    while !game.is_over() {
        let before: Vec<_> = game.world().players().collect();
        game.step();
        observe(&mut figures, &before, &game);
    }
    figures.add("`survival`", game.outcome().metrics.get("survival").unwrap_or_default(), 1.0);
    figures
}

/// The ratio of the sums over all matches, with a 95% interval from how the matches vary.
fn estimate(matches: &[Figures], index: usize) -> String {
    let each = || matches.iter().map(|figures| (figures.0[index].1, figures.0[index].2));
    let (upper, lower) = each().fold((0.0, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    let margin =
        1.96 * each().map(|(a, b)| (a - upper / lower * b).powi(2)).sum::<f64>().sqrt() / lower;
    if lower > 0.0 { format!("{:.3} ± {margin:.3}", upper / lower) } else { "never".into() }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let count: u64 = std::env::args().nth(1).map_or(Ok(1000), |text| text.parse())?;
    let mut columns = Vec::new();
    for (_, text) in VARIANTS {
        let scenario = Scenario::from_toml(text, &Registry::default())?;
        columns.push(
            (0..count.max(1))
                .into_par_iter()
                .map(|seed| measure(&scenario, seed))
                .collect::<Vec<_>>(),
        );
    }
    println!("| Figure | {} |\n|---|---|---|---|", VARIANTS.map(|variant| variant.0).join(" | "));
    for (index, (name, ..)) in columns[0][0].0.iter().enumerate() {
        println!(
            "| {name} | {} |",
            columns.iter().map(|matches| estimate(matches, index)).collect::<Vec<_>>().join(" | ")
        );
    }
    Ok(())
}
