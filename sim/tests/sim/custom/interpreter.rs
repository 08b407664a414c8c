//! Custom rules as the manual states them, one player at a time and with no lanes.

use crate::twins::passing::passing;
use dainte_sim::{EventKind, Match, Point};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// The last of them is a timer.
pub const STATES: [&str; 4] = ["p", "q", "r", "t"];
pub const TIMER: usize = 3;
/// Timers and cooldowns are whole ticks, so none has a remainder.
pub const TICK: f32 = 0.125;
/// The one of the game's numbers.
pub const BONUS: f32 = 1.5;
/// The zone, which is the field to the left of this.
pub const ZONE_EDGE: f32 = 8.0;

/// The most by which two players close in during a tick, at the highest speed that evolves.
const CLOSING: f32 = 18.0 * TICK;
/// Reaches are this much shorter than they say.
const MARGIN: f32 = 0.001;

/// Each side has a zone `home` of this radius.
pub const HOME_RADIUS: f32 = 5.0;

pub fn home_of(side: usize) -> Point {
    Point::new(3.0 + 5.0 * side as f32, 9.0)
}

/// The name of the action that is the rule with this index.
pub fn name_of_action(index: usize) -> String {
    format!("a{index}")
}

/// A number, or a condition as 1 or 0.
pub enum Formula {
    Number(f32),
    State {
        of_other: bool,
        index: usize,
    },
    Stat,
    Distance,
    OwnScore,
    EnemyScore,
    EnemiesInZone,
    OtherIsFrozen,
    Bonus,
    /// What to count, round whom, and within how many metres.
    Count {
        what: &'static str,
        of_other: bool,
        radius: f32,
    },
    ToEnemy,
    SeesEnemy,
    FriendsNearerToCoin,
    InOwnZone,
    Happened,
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
            Self::Bonus => write!(f, "bonus"),
            Self::Count { what, of_other, radius } => {
                write!(f, "{}count({what}, {radius})", owner(*of_other))
            }
            Self::ToEnemy => write!(f, "min(distance(enemy), 9)"),
            Self::SeesEnemy => write!(f, "sees(enemy)"),
            Self::FriendsNearerToCoin => write!(f, "friends_nearer(coin)"),
            Self::InOwnZone => write!(f, "in(own.home)"),
            Self::Happened => write!(f, "happened(ping)"),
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
    /// It has `sees` in place of `near`.
    pub sees: bool,
    pub all: bool,
    /// In ticks.
    pub every: Option<u32>,
    /// For an action, its cooldown in seconds and its `use`. Actions come after the other rules.
    pub action: Option<(f32, Formula)>,
}

impl Rule {
    /// Whether an effect happens once for each thing in reach.
    fn repeats(&self, effect: &Effect) -> bool {
        let text = effect.to_string().replace("distance(", "");
        self.all && ["other.", "distance", "consume"].iter().any(|word| text.contains(word))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Person {
    pub side: usize,
    pub is_frozen: bool,
    pub states: Vec<f32>,
    /// By the names of its actions.
    pub cooldowns: BTreeMap<String, f32>,
}

/// All that the rules change.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub people: BTreeMap<u32, Person>,
    pub scores: Vec<f64>,
    pub coins: Vec<Point>,
    pub has_pinged: bool,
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
                    cooldowns: world
                        .cooldowns_of(player.id)
                        .map(|(name, left)| (name.to_owned(), left))
                        .collect(),
                },
            )
        };
        Self {
            people: world.players().map(person).collect(),
            scores: (0..scenario.sides().len())
                .flat_map(|side| world.scores_of(side))
                .map(|score| score.1)
                .collect(),
            has_pinged: game.events().iter().any(|event| event.kind == EventKind::Named),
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
    /// It is for the effects that happen once for each thing in reach.
    is_repeat: bool,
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

    /// Whether a player faces a point within its angle of view, which is 270 degrees.
    fn faces(&self, id: u32, point: Point) -> bool {
        let player = self.game.world().player(id).unwrap();
        player.heading.dot((point - player.position).unit()) >= -std::f32::consts::FRAC_1_SQRT_2
    }

    /// The coins, or the players other than `id` who are friends or enemies of a `side` and not frozen.
    fn places(&self, what: &str, side: usize, id: u32) -> Vec<Point> {
        let is_meant = |&(&other, person): &(&u32, &Person)| {
            other != id && !person.is_frozen && (person.side == side) == (what == "friend")
        };
        match what {
            "coin" => self.before.coins.clone(),
            _ => self
                .before
                .people
                .iter()
                .filter(is_meant)
                .map(|(&other, _)| self.position(other))
                .collect(),
        }
    }

    fn has_in_reach(&self, id: u32, there: Point, within: f32) -> bool {
        let here = self.position(id);
        let reach = within - MARGIN;
        (there - here).dot(there - here) < reach * reach
            && !self.game.world().scenario().arena().is_blocked(here, there)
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
            Formula::Bonus => BONUS,
            Formula::Count { what, of_other, radius } => {
                let id = if *of_other { firing.other } else { firing.own };
                self.places(what, side, id)
                    .into_iter()
                    .filter(|&there| self.has_in_reach(id, there, *radius))
                    .count() as f32
            }
            Formula::ToEnemy => {
                let enemies = self.places("enemy", side, firing.own);
                enemies
                    .into_iter()
                    .map(|there| there.distance(self.position(firing.own)))
                    .fold(9.0, f32::min)
            }
            Formula::SeesEnemy => {
                let is_seen = |there: Point| {
                    self.has_in_reach(firing.own, there, 25.0) && self.faces(firing.own, there)
                };
                self.places("enemy", side, firing.own).into_iter().any(is_seen).into()
            }
            Formula::FriendsNearerToCoin => {
                let here = self.position(firing.own);
                let coin = self
                    .before
                    .coins
                    .iter()
                    .min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)));
                let is_nearer = |friend: &Point| {
                    coin.is_some_and(|coin| coin.distance(*friend) < coin.distance(here) - MARGIN)
                };
                self.places("friend", side, firing.own).into_iter().filter(is_nearer).count() as f32
            }
            Formula::InOwnZone => (self.position(firing.own).distance(home_of(side))
                <= HOME_RADIUS
                || self.has_crossed_home(firing.own, side))
            .into(),
            Formula::Happened => self.before.has_pinged.into(),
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

    fn has_crossed_home(&self, id: u32, side: usize) -> bool {
        let player = self.game.world().player(id).unwrap();
        let from = player.position - player.velocity * TICK;
        let step = player.velocity * TICK + player.velocity.unit() * MARGIN;
        let share = ((home_of(side) - from).dot(step) / step.dot(step)).clamp(0.0, 1.0);
        from.distance(home_of(side)) > HOME_RADIUS
            && (from + step * share).distance(home_of(side)) <= HOME_RADIUS
    }

    /// The first is for the nearest thing, and any others are the repeats of a rule with `all`.
    fn firings(&self, index: usize, own: u32) -> Vec<Firing> {
        let rule = &self.rules[index];
        let person = &self.before.people[&own];
        let here = self.position(own);
        let is_for_it = rule.side.is_none_or(|side| side == person.side)
            && (!rule.in_zone || here.x < ZONE_EDGE);
        let is_due = rule.every.is_none_or(|ticks| self.game.world().tick().is_multiple_of(ticks));
        let is_ready = || !person.is_frozen && person.cooldowns[&name_of_action(index)] == 0.0;
        if !is_for_it || !is_due || rule.action.is_some() && !is_ready() {
            return Vec::new();
        }
        let conditions =
            || [&rule.condition].into_iter().chain(rule.action.as_ref().map(|action| &action.1));
        let holds =
            |firing: &Firing| conditions().all(|condition| self.value(condition, *firing) == 1.0);
        let Some((what, within)) = rule.near else {
            return Vec::from_iter(
                Some(Firing { rule: index, own, other: own, distance: 0.0, is_repeat: false })
                    .filter(holds),
            );
        };
        let asks_of_frost =
            conditions().any(|condition| condition.to_string().contains("other.frozen"));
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
            return Vec::new();
        }
        let meeting = |is_met: &dyn Fn(u32, Point) -> bool| {
            let met = things.iter().filter(|&&(other, there)| is_met(other, there));
            let firings = met.map(|&(other, there)| Firing {
                rule: index,
                own,
                other,
                distance: here.distance(there),
                is_repeat: false,
            });
            let mut firings: Vec<_> = firings.filter(holds).collect();
            firings.sort_by(|a, b| a.distance.total_cmp(&b.distance));
            firings
        };
        let in_reach = meeting(&|_, there| {
            self.has_in_reach(own, there, within) && (!rule.sees || self.faces(own, there))
        });
        let mut firings = Vec::from_iter(in_reach.first().copied());
        if rule.all {
            // Whom it reaches does not depend on why it was used.
            let reached = things.iter().filter(|&&(_, there)| {
                self.has_in_reach(own, there, within) && (!rule.sees || self.faces(own, there))
            });
            let repeats = reached.map(|&(other, there)| Firing {
                rule: index,
                own,
                other,
                distance: here.distance(there),
                is_repeat: true,
            });
            let is_free = |firing: &Firing| {
                what == "coin"
                    || !self.before.people[&firing.other].is_frozen
                    || rule.condition.to_string().contains("other.frozen")
            };
            firings.extend(repeats.filter(|firing| {
                !in_reach.is_empty()
                    && is_free(firing)
                    && self.value(&rule.condition, *firing) == 1.0
            }));
        } else if firings.is_empty()
            && !rule.sees
            && what != "coin"
            && CLOSING > 0.91 * 2.0 * within
        {
            let reach = within - MARGIN;
            let player = |id| self.game.world().player(id).unwrap();
            let was_passed = |other, _| {
                passing(&player(own), &player(other), TICK.into(), reach.into())
                    .is_some_and(|(_, [a, b])| !arena.is_blocked(a, b))
            };
            firings.extend(
                meeting(&was_passed).first().map(|&firing| Firing { distance: reach, ..firing }),
            );
        }
        firings
    }

    /// The effects that a firing is for, each with its index.
    fn effects(&self, firing: &Firing) -> Vec<(usize, &Effect)> {
        let rule = &self.rules[firing.rule];
        rule.effects
            .iter()
            .enumerate()
            .filter(|(_, effect)| rule.repeats(effect) == firing.is_repeat)
            .collect()
    }

    /// What only one firing can have in a tick: a coin, or one kind of deed to a player.
    fn prizes(&self, firing: &Firing) -> Vec<(&'static str, u32)> {
        let prize = |effect: &Effect| match *effect {
            Effect::Act { on_other, verb } if on_other || verb == "consume" => {
                Some((verb, firing.other))
            }
            _ => None,
        };
        self.effects(firing).into_iter().filter_map(|(_, effect)| prize(effect)).collect()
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
        let mut all = Vec::new();
        for &id in self.before.people.keys() {
            for (index, rule) in self.rules.iter().enumerate() {
                let firings = self.firings(index, id);
                let is_its_action = rule.action.is_some() && !firings.is_empty();
                all.extend(firings);
                if is_its_action {
                    break;
                }
            }
        }
        let takes = |firing: &Firing| self.prizes(firing).iter().any(|prize| prize.0 == "consume");
        let mut fired = self.granted(all.clone())?;
        fired.extend(all.iter().filter(|firing| self.prizes(firing).is_empty()));

        let (mut after, mut sets, mut sums) =
            (self.before.clone(), BTreeMap::new(), BTreeMap::new());
        let (mut acts, mut scored) = (Vec::new(), vec![0.0; after.scores.len()]);
        for &firing in &fired {
            let whom = |of_other: bool| if of_other { firing.other } else { firing.own };
            if let (Some((cooldown, _)), false) =
                (&self.rules[firing.rule].action, firing.is_repeat)
            {
                after
                    .people
                    .get_mut(&firing.own)
                    .unwrap()
                    .cooldowns
                    .insert(name_of_action(firing.rule), *cooldown);
            }
            for (step, effect) in self.effects(&firing) {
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
            for timer in person.cooldowns.values_mut().chain([&mut person.states[TIMER]]) {
                *timer = (*timer - TICK).max(0.0);
            }
        }
        after.has_pinged = acts.iter().any(|act| act.3 == "event(ping)");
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
