//! What a name in a custom game stands for: players, a zone, or a kind of item.

use super::formulas::Compiler;
use super::names::{index_of, of_side};
use super::parse::{Expression, Form, Mistake, Term};
use super::program::{Group, Kin, Teams, Thing, Which, Whom, Zone};
use crate::spec::input::unknown_name;
use crate::spec::limits;
use std::collections::BTreeSet;

impl Compiler<'_> {
    /// Whether a word before a dot means the asker's own side or its enemies.
    pub fn kin(&mut self, word: &str) -> Option<Kin> {
        let kin = match word {
            "own" if index_of(&self.names.teams, word).is_some() => return None,
            "own" | "side" | "friend" => Kin::Friends,
            "enemy" => Kin::Enemies,
            _ => return None,
        };
        self.speaks_of_kin = true;
        Some(kin)
    }

    /// The teams of the side with this name, or else the team, or else those of the class.
    pub fn teams_called(&mut self, name: &str) -> Result<Teams, String> {
        if let Some(side) = index_of(&self.sides.names, name) {
            self.names_a_side = true;
            return Ok(Teams {
                group: Group::Side(side as u32),
                indices: self.sides.teams_of(side).collect(),
            });
        }
        if let Some(team) = index_of(&self.names.teams, name) {
            self.names_a_side = true;
            return Ok(Teams { group: Group::Team(team as u32), indices: [team].into() });
        }
        if name == "anyone" {
            return Ok(Teams::all(self.names.teams.len()));
        }
        self.class_called(name).ok_or_else(|| {
            let kind =
                if self.names.classes.is_empty() { "team or side" } else { "team, side or class" };
            unknown_name(kind, name, &Vec::from_iter(self.names_of_players()))
        })
    }

    pub fn class_called(&self, name: &str) -> Option<Teams> {
        let (_, teams) = self.names.classes.iter().find(|(class, _)| class == name)?;
        Some(Teams { group: Group::Class, indices: teams.clone() })
    }

    fn names_of_players(&self) -> BTreeSet<String> {
        let classes = self.names.classes.iter().map(|(class, _)| class);
        self.names.teams.iter().chain(&self.sides.names).chain(classes).cloned().collect()
    }

    /// Nothing if the zones or items have no such name.
    fn which(&mut self, name: &str, listed: &[String]) -> Result<Option<Which>, String> {
        let first_of = |bare: &str| index_of(listed, &of_side(&self.sides.names[0], bare));
        if first_of(name).is_some() {
            return Err(format!(
                "each side has its {name}; say whose, as in own.{name} or enemy.{name}"
            ));
        }
        if let Some(index) = index_of(listed, name) {
            self.names_a_side |= name.contains('.');
            return Ok(Some(Which::Fixed(index)));
        }
        let Some((owner, bare)) = name.split_once('.') else { return Ok(None) };
        let Some(first) = first_of(bare) else { return Ok(None) };
        match self.kin(owner) {
            Some(Kin::Enemies) => self.check_two_sides(name).map(|()| Some(Which::Enemy(first))),
            Some(_) => Ok(Some(Which::Own(first))),
            None => Ok(None),
        }
    }

    pub fn check_two_sides(&self, name: &str) -> Result<(), String> {
        match self.sides.names.len() {
            2 => Ok(()),
            sides => Err(format!(
                "{name} needs a game of two sides, and this has {sides}; name the side"
            )),
        }
    }

    /// The ways to name some zones or items.
    fn spellings(&self, listed: &[String]) -> BTreeSet<String> {
        let bare = listed.iter().filter_map(|name| Some(name.rsplit_once('.')?.1));
        let by_kin = bare.flat_map(|name| [of_side("own", name), of_side("enemy", name)]);
        listed.iter().cloned().chain(by_kin).collect()
    }

    pub fn item(&mut self, name: &str) -> Result<Which, String> {
        let items = self.names.items.clone();
        self.which(name, &items)?
            .ok_or_else(|| unknown_name("item", name, &Vec::from_iter(self.spellings(&items))))
    }

    pub fn zone(&mut self, name: &str) -> Result<Zone, String> {
        let zones = self.names.zones.clone();
        match self.which(name, &zones)? {
            Some(zone) => Ok(Zone::Named(zone)),
            None if name == "base" || name == "own.base" => Ok(Zone::Base),
            None => {
                let known = self.spellings(&zones).into_iter().chain(["base".to_owned()]);
                Err(unknown_name("zone", name, &Vec::from_iter(known)))
            }
        }
    }

    /// One of `game.zones`.
    pub fn listed_zone(&mut self, name: &str) -> Result<Which, String> {
        match self.zone(name)? {
            Zone::Named(zone) => Ok(zone),
            Zone::Base => {
                Err("only a zone of game.zones can stand here, and not a base".to_owned())
            }
        }
    }

    pub fn players(&mut self, name: &str) -> Result<Whom, String> {
        let everyone = Teams::all(self.names.teams.len());
        if let ("enemy" | "friend", Some(kin)) = (name, self.kin(name)) {
            return Ok(Whom { kin, teams: everyone });
        }
        if let Some((owner, class)) = name.split_once('.')
            && let Some(teams) = self.class_called(class)
            && let Some(kin) = self.kin(owner)
        {
            return Ok(Whom { kin, teams });
        }
        Ok(Whom { kin: Kin::Anyone, teams: self.teams_called(name)? })
    }

    pub fn thing(&mut self, name: &str) -> Result<Thing, String> {
        let items = self.names.items.clone();
        let zones = self.names.zones.clone();
        if let Some(kind) = self.which(name, &items)? {
            return Ok(Thing::Items(kind));
        }
        self.which(name, &zones)?;
        if let Ok(zone) = self.zone(name) {
            return Ok(Thing::Zone(zone));
        }
        self.players(name).map(Thing::Players).map_err(|_| {
            let mut known = self.names_of_players();
            known.extend(self.spellings(&items).into_iter().chain(self.spellings(&zones)));
            known.extend(["enemy", "friend", "anyone", "base"].map(str::to_owned));
            unknown_name("item, zone, team or side", name, &Vec::from_iter(known))
        })
    }

    /// The index of an event, which is added if it is new.
    pub fn event(&mut self, name: &str) -> Result<u32, String> {
        let events = &mut self.names.events;
        if index_of(events, name).is_none() {
            events.push(name.to_owned());
        }
        let index = index_of(events, name).filter(|&index| index < limits::NAMES);
        index
            .map(|index| index as u32)
            .ok_or_else(|| format!("a game may have {} events", limits::NAMES))
    }

    /// What the name at an `index` in a term's brackets stands for.
    pub fn argument<T>(
        &mut self,
        term: &Term,
        index: usize,
        look_up: impl FnOnce(&mut Self, &str) -> Result<T, String>,
    ) -> Result<T, Mistake> {
        match term.arguments.get(index) {
            Some(Expression { at, form: Form::Term(Term { owner, name, arguments }) })
                if arguments.is_empty() =>
            {
                let whole = owner
                    .as_ref()
                    .map_or(name.text.clone(), |owner| of_side(&owner.text, &name.text));
                look_up(self, &whole).map_err(|cause| Mistake::new(*at, cause))
            }
            _ => {
                let cause = format!(
                    "{} takes one name in brackets; put one with spaces or hyphens in 'quotes'",
                    term.name.text
                );
                Err(Mistake::new(term.name.at, cause))
            }
        }
    }

    /// What the only name in a term's brackets stands for.
    pub fn named<T>(
        &mut self,
        term: &Term,
        look_up: impl FnOnce(&mut Self, &str) -> Result<T, String>,
    ) -> Result<T, Mistake> {
        let index = if term.arguments.len() == 1 { 0 } else { usize::MAX };
        self.argument(term, index, look_up)
    }
}
