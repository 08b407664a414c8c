//! Custom rules as the manual states them, one player at a time and with no lanes.

use crate::twins::passing::passing;
use dainte_sim::{Match, Point};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

pub const STATES: [&str; 3] = ["p", "q", "r"];
/// The zone, which is the field to the left of this.
pub const ZONE_EDGE: f32 = 8.0;

/// The most by which two players close in during a tick, at the highest speed that evolves.
const CLOSING: f32 = 1.8;
/// Reaches are this much shorter than they say.
const MARGIN: f32 = 0.001;

/// A number, or a condition as 1 or 0.
pub enum Formula {
    Number(f32),
    State { of_other: bool, index: usize },
    Stat,
    Distance,
    OwnScore,
    EnemyScore,
    EnemiesInZone,
    OtherIsFrozen,
    Not(Box<Formula>),
    Of(&'static str, Box<[Formula; 2]>),
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::State { of_other, index } => write!(f, "{}{}", owner(*of_other), STATES[*index]),
            Self::Stat => write!(f, "power"),
            Self::Distance => write!(f, "distance"),
            Self::OwnScore => write!(f, "side.score"),
            Self::EnemyScore => write!(f, "enemy.score"),
            Self::EnemiesInZone => write!(f, "enemies_in(left)"),
            Self::OtherIsFrozen => write!(f, "other.frozen"),
            Self::Not(inner) => write!(f, "not {inner}"),
            Self::Of(name @ ("min" | "max"), both) => write!(f, "{name}({}, {})", both[0], both[1]),
            Self::Of(sign, both) => write!(f, "({} {sign} {})", both[0], both[1]),
        }
    }
}

fn owner(of_other: bool) -> &'static str {
    if of_other { "other." } else { "" }
}

pub enum Effect {
    Change { of_other: bool, index: usize, sign: &'static str, value: Formula },
    Score(Formula),
    Act { on_other: bool, verb: &'static str },
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Change { of_other, index, sign, value } => {
                write!(f, "{}{} {sign} {value}", owner(*of_other), STATES[*index])
            }
            Self::Score(value) => write!(f, "side.score += {value}"),
            Self::Act { on_other, verb } => write!(f, "{}{verb}", owner(*on_other)),
        }
    }
}

pub struct Rule {
    pub side: Option<usize>,
    pub in_zone: bool,
    /// `enemy`, `friend` or `coin`, and within how many metres.
    pub near: Option<(&'static str, f32)>,
    pub condition: Formula,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Person {
    pub side: usize,
    pub is_frozen: bool,
    pub states: Vec<f32>,
}

/// All that the rules change.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub people: BTreeMap<u32, Person>,
    pub scores: Vec<f64>,
    pub coins: Vec<Point>,
}

impl Standing {
    pub fn of(game: &Match) -> Self {
        let (world, scenario) = (game.world(), game.world().scenario());
        let person = |player: dainte_sim::Player| {
            let states = world.state_of(player.id).map(|state| state.1).collect();
            (
                player.id,
                Person {
                    side: scenario.teams()[player.team].side,
                    is_frozen: player.frozen,
                    states,
                },
            )
        };
        Self {
            people: world.players().map(person).collect(),
            scores: (0..scenario.sides().len())
                .flat_map(|side| world.scores_of(side))
                .map(|score| score.1)
                .collect(),
            coins: world.items().map(|item| item.position).collect(),
        }
    }
}

/// A rule that fires for a player, with the player or the coin that is near.
#[derive(Clone, Copy)]
struct Firing {
    rule: usize,
    own: u32,
    other: u32,
    distance: f32,
}

pub struct Interpreter<'a> {
    pub game: &'a Match,
    pub rules: &'a [Rule],
    pub before: Standing,
}

impl Interpreter<'_> {
    fn position(&self, id: u32) -> Point {
        self.game.world().player(id).unwrap().position
    }

    fn value(&self, formula: &Formula, firing: Firing) -> f32 {
        let Standing { people, scores, .. } = &self.before;
        let side = people[&firing.own].side;
        match formula {
            Formula::Number(number) => *number,
            Formula::State { of_other, index } => {
                people[if *of_other { &firing.other } else { &firing.own }].states[*index]
            }
            Formula::Stat => {
                self.game.world().stats_of(firing.own).find(|stat| stat.0 == "power").unwrap().1
            }
            Formula::Distance => firing.distance,
            Formula::OwnScore => scores[side] as f32,
            Formula::EnemyScore => (0..scores.len())
                .filter(|&other| other != side)
                .map(|other| scores[other] as f32)
                .fold(f32::MIN, f32::max),
            Formula::EnemiesInZone => {
                let counts = |&(&id, person): &(&u32, &Person)| {
                    person.side != side && !person.is_frozen && self.position(id).x < ZONE_EDGE
                };
                people.iter().filter(counts).count() as f32
            }
            Formula::OtherIsFrozen => people[&firing.other].is_frozen.into(),
            Formula::Not(inner) => 1.0 - self.value(inner, firing),
            Formula::Of(name, both) => {
                let (a, b) = (self.value(&both[0], firing), self.value(&both[1], firing));
                match *name {
                    "+" => a + b,
                    "-" => a - b,
                    "*" => a * b,
                    "min" | "and" => a.min(b),
                    "max" | "or" => a.max(b),
                    "<" => (a < b).into(),
                    ">=" => (a >= b).into(),
                    _ => (a != b).into(),
                }
            }
        }
    }

    fn firing(&self, index: usize, own: u32) -> Option<Firing> {
        let (rule, person, here) =
            (&self.rules[index], &self.before.people[&own], self.position(own));
        if rule.side.is_some_and(|side| side != person.side) || rule.in_zone && here.x >= ZONE_EDGE
        {
            return None;
        }
        let holds = |firing: &Firing| self.value(&rule.condition, *firing) == 1.0;
        let Some((what, within)) = rule.near else {
            return Some(Firing { rule: index, own, other: own, distance: 0.0 }).filter(holds);
        };
        let asks_of_frost = rule.condition.to_string().contains("other.frozen");
        let is_meant = |&(&id, other): &(&u32, &Person)| {
            id != own
                && (other.side == person.side) == (what == "friend")
                && (asks_of_frost || !other.is_frozen)
        };
        let things: Vec<(u32, Point)> = match what {
            "coin" => (0..).zip(self.before.coins.iter().copied()).collect(),
            _ => self
                .before
                .people
                .iter()
                .filter(is_meant)
                .map(|(&id, _)| (id, self.position(id)))
                .collect(),
        };
        let arena = self.game.world().scenario().arena();
        if person.is_frozen {
            return None;
        }
        let reach = within - MARGIN;
        let nearest = |is_met: &dyn Fn(u32, Point) -> bool| {
            let met = things.iter().filter(|&&(other, there)| is_met(other, there));
            let firings = met.map(|&(other, there)| Firing {
                rule: index,
                own,
                other,
                distance: here.distance(there),
            });
            firings.filter(holds).min_by(|a, b| a.distance.total_cmp(&b.distance))
        };
        let is_in_reach = |_, there: Point| {
            (there - here).dot(there - here) < reach * reach && !arena.is_blocked(here, there)
        };
        nearest(&is_in_reach).or_else(|| {
            let is_swept = what != "coin" && CLOSING > 0.91 * 2.0 * within;
            let player = |id| self.game.world().player(id).unwrap();
            let was_passed = |other, _| {
                is_swept
                    && passing(&player(own), &player(other), 0.1, reach.into())
                        .is_some_and(|(_, [a, b])| !arena.is_blocked(a, b))
            };
            Some(Firing { distance: reach, ..nearest(&was_passed)? })
        })
    }

    /// What only one firing can have in a tick: a coin, or one kind of deed to a player.
    fn prizes(&self, firing: &Firing) -> Vec<(&'static str, u32)> {
        let prize = |effect: &Effect| match *effect {
            Effect::Act { on_other, verb } if on_other || verb == "consume" => {
                Some((verb, firing.other))
            }
            _ => None,
        };
        self.rules[firing.rule].effects.iter().filter_map(prize).collect()
    }

    /// Those who get all that they reach for, the nearest first. Nothing if a lot decides any.
    fn granted(&self, mut all: Vec<Firing>) -> Option<Vec<Firing>> {
        all.sort_by(|a, b| a.distance.total_cmp(&b.distance).then(a.rule.cmp(&b.rule)));
        all.retain(|firing| !self.prizes(firing).is_empty());
        for (index, first) in all.iter().enumerate() {
            let near_ties =
                all[index..].iter().take_while(|second| second.distance < first.distance + 0.011);
            let mut rivals = near_ties.filter(|second| second.own != first.own);
            if rivals.any(|second| {
                self.prizes(second).iter().any(|prize| self.prizes(first).contains(prize))
            }) {
                return None;
            }
        }
        let mut taken = BTreeSet::new();
        all.retain(|firing| {
            let is_free = self.prizes(firing).iter().all(|prize| !taken.contains(prize));
            if is_free {
                taken.extend(self.prizes(firing));
            }
            is_free
        });
        Some(all)
    }

    /// The standing after the next tick, and how many rules fired in it. Nothing if a lot decides it.
    pub fn next(&self) -> Option<(Standing, usize)> {
        let ids = || self.before.people.keys();
        let all: Vec<_> = (0..self.rules.len())
            .flat_map(|rule| ids().filter_map(move |&id| self.firing(rule, id)))
            .collect();
        let takes =
            |firing: &Firing| self.rules[firing.rule].near.is_some_and(|near| near.0 == "coin");
        let mut fired = self.granted(all.clone())?;
        fired.extend(all.iter().filter(|firing| self.prizes(firing).is_empty()));

        let (mut after, mut sets, mut sums) =
            (self.before.clone(), BTreeMap::new(), BTreeMap::new());
        let (mut acts, mut scored) = (Vec::new(), vec![0.0; after.scores.len()]);
        for &firing in &fired {
            let whom = |of_other: bool| if of_other { firing.other } else { firing.own };
            for (step, effect) in self.rules[firing.rule].effects.iter().enumerate() {
                match effect {
                    Effect::Change { of_other, index, sign: "=", value } => {
                        let new = (firing.rule, step, self.value(value, firing));
                        let old = sets.entry((whom(*of_other), *index)).or_insert(new);
                        *old = if new > *old { new } else { *old };
                    }
                    Effect::Change { of_other, index, sign, value } => {
                        let way = if *sign == "+=" { 1.0 } else { -1.0 };
                        *sums.entry((whom(*of_other), *index)).or_insert(0.0) +=
                            way * f64::from(self.value(value, firing));
                    }
                    Effect::Score(value) => {
                        scored[after.people[&firing.own].side] +=
                            f64::from(self.value(value, firing))
                    }
                    Effect::Act { on_other, verb } => {
                        acts.push((firing.rule, step, whom(*on_other), *verb))
                    }
                }
            }
        }
        for (&id, person) in &mut after.people {
            for (index, state) in person.states.iter_mut().enumerate() {
                let start = sets.get(&(id, index)).map_or(*state, |set| set.2);
                *state = (f64::from(start) + sums.get(&(id, index)).unwrap_or(&0.0)) as f32;
            }
        }
        after.scores.iter_mut().zip(scored).for_each(|(score, more)| *score += more);
        acts.sort_unstable();
        for (.., id, verb) in acts {
            match (verb, after.people.get_mut(&id)) {
                ("remove", _) => drop(after.people.remove(&id)),
                ("freeze", Some(person)) => person.is_frozen = true,
                ("thaw", Some(person)) if self.before.people[&id].is_frozen => {
                    person.is_frozen = false
                }
                _ => {}
            }
        }
        let is_taken = |coin: &Point| {
            fired
                .iter()
                .any(|firing| takes(firing) && self.before.coins[firing.other as usize] == *coin)
        };
        after.coins.retain(|coin| !is_taken(coin));
        Some((after, fired.len()))
    }
}
