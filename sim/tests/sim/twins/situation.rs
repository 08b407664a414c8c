//! One player in one frame: all that a twin may know, and the questions that both twins ask.

use super::doubt::Doubt;
use super::trial::Trial;
use super::vector::Vector;
use dainte_sim::random::Key;
use dainte_sim::{Player, Point, Role, World};
use std::cell::RefCell;

pub struct Situation<'a> {
    pub trial: &'a Trial,
    pub world: &'a World,
    pub me: &'a Player,
    pub position: Vector,
    pub heading: Vector,
    pub doubt: Doubt,
    /// The cases of the rules that came up, so that a test can show that it met them all.
    pub cases: RefCell<Vec<&'static str>>,
    players: &'a [Player],
    stats: Vec<(&'static str, f32)>,
}

/// Someone else, as seen from the player.
#[derive(Clone, Copy)]
pub struct Other<'a> {
    pub player: &'a Player,
    pub offset: Vector,
    pub distance: f64,
}

pub struct Goal {
    pub offset: Vector,
    pub radius: f64,
    pub is_last: bool,
}

impl<'a> Situation<'a> {
    pub fn new(trial: &'a Trial, world: &'a World, players: &'a [Player], me: &'a Player) -> Self {
        let (position, heading) = (me.position.into(), me.heading.into());
        let (doubt, cases) = Default::default();
        let stats = world.stats_of(me.id).collect();
        Self { trial, world, me, position, heading, doubt, cases, players, stats }
    }

    pub fn stat(&self, name: &str) -> f64 {
        self.stats.iter().find(|stat| stat.0 == name).expect(name).1.into()
    }

    /// The player's random number for this tick, from 0 up to 1.
    pub fn random(&self, purpose: &str) -> f64 {
        let key = Key::new(self.world.seed()).purpose(purpose).with(self.world.tick().into());
        key.for_player(self.me.id).into()
    }

    pub fn note(&self, case: &'static str) {
        self.cases.borrow_mut().push(case);
    }

    pub fn note_if(&self, happened: bool, case: &'static str) {
        if happened {
            self.note(case);
        }
    }

    pub fn offset_to(&self, point: Point) -> Vector {
        Vector::from(point) - self.position
    }

    /// In order of their ids.
    pub fn others_within(&self, range: f64) -> impl Iterator<Item = Other<'a>> {
        let others = self.players.iter().filter(|player| player.id != self.me.id);
        let located = others.map(|player| {
            let offset = self.offset_to(player.position);
            Other { player, offset, distance: offset.length() }
        });
        located.filter(move |other| self.doubt.at_most(other.distance, range))
    }

    /// Whether no obstacle stands between the two.
    pub fn in_sight(&self, other: &Other) -> bool {
        let mut sides = self.trial.sides.iter();
        sides.all(|side| side.crossing(self.position, other.offset, &self.doubt).is_none())
    }

    pub fn is_enemy(&self, other: &Player) -> bool {
        let roles = (self.me.role, other.role);
        !other.frozen
            && matches!(roles, (Role::Tagger, Role::Runner) | (Role::Runner, Role::Tagger))
    }

    pub fn is_on_mission(&self) -> bool {
        self.trial.missions.iter().any(|&(player, _)| player == self.me.id)
    }

    pub fn goal(&self) -> Option<Goal> {
        let waypoint = self.world.goal_of(self.me.id)?;
        let ends_route = self.trial.routes[self.me.team].last() == Some(&waypoint);
        Some(Goal {
            offset: self.offset_to(waypoint.position),
            radius: waypoint.radius.into(),
            is_last: ends_route || self.is_on_mission(),
        })
    }
}
