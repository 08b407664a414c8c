//! What a word in a formula reads: of a player, of an item, of a side or of the match.

use super::formulas::{Compiler, Kind, Scope, Subject, check_arguments, party};
use super::names::{NEWER_WORDS, VOCABULARY, index_of};
use super::parse::{Mistake, Name, Term};
use super::program::{
    Detail, FIRST_STATE, Kin, Party, Reading, Spatial, Spot, Teams, Thing, Which, Whom, Whose, Zone,
};
use crate::spec::input::unknown_name;
use crate::spec::stats::BodyStats;

impl Compiler<'_> {
    pub fn reading(&mut self, term: &Term, scope: Scope<'_>) -> Result<(Reading, Kind), Mistake> {
        let Term { owner, name, arguments } = term;
        if let Some(owner) = owner
            && owner.text != "other"
            && index_of(&self.names.items, &owner.text).is_none()
        {
            check_arguments(term, 0)?;
            return Ok((self.of_group(owner, name)?, Kind::Number));
        }
        let is_bare = owner.is_none() && arguments.is_empty();
        let reading = match name.text.as_str() {
            "time" if is_bare => Reading::Time,
            "distance" if is_bare && scope.near.is_some() => Reading::Distance,
            "distance" if is_bare => {
                let cause = "there is a distance only in the if and do of a rule with near, or the if of a want; elsewhere say to what, as in distance(enemy)";
                return Err(Mistake::new(name.at, cause));
            }
            word if is_bare && let Some(number) = index_of(&self.names.numbers, word) => {
                Reading::Number(number)
            }
            word @ ("friends_in" | "enemies_in") if owner.is_none() => {
                self.speaks_of_kin = true;
                Reading::Occupants {
                    zone: self.named(term, Self::listed_zone)?,
                    are_friends: word == "friends_in",
                }
            }
            "happened" if !arguments.is_empty() => {
                Reading::Happened(self.named(term, Self::event)?)
            }
            _ => self.of_somebody(term, scope)?,
        };
        let kind = match reading {
            Reading::Happened(_)
            | Reading::Spatial(_, Spatial::In(_) | Spatial::Sees(_))
            | Reading::Of(
                _,
                Detail::Frozen | Detail::Carrying(_) | Detail::In(_) | Detail::On(_),
            ) => Kind::Condition,
            _ => Kind::Number,
        };
        Ok((reading, kind))
    }

    fn of_group(&mut self, owner: &Name, name: &Name) -> Result<Reading, Mistake> {
        let everyone = Teams::all(self.names.teams.len());
        let (whose, whom) = match self.kin(&owner.text) {
            Some(kin @ Kin::Enemies) => (Some(Whose::BestEnemy), Whom { kin, teams: everyone }),
            Some(kin) => (Some(Whose::OwnSide), Whom { kin, teams: everyone }),
            None => {
                let advice = "; before a dot stands other, own, enemy, or the name of a side, a team or an item";
                let teams = self
                    .teams_called(&owner.text)
                    .map_err(|cause| Mistake::new(owner.at, cause + advice))?;
                (
                    index_of(&self.sides.names, &owner.text).map(Whose::Side),
                    Whom { kin: Kin::Anyone, teams },
                )
            }
        };
        match (index_of(&self.names.scores, &name.text), whose) {
            (Some(score), Some(whose)) => Ok(Reading::Score(whose, score)),
            (Some(_), None) => Err(Mistake::new(
                owner.at,
                "a score belongs to a side, and not to one of its teams",
            )),
            _ if name.text == "players" => Ok(Reading::Players(whom)),
            _ if self.column_called(&name.text).is_some() => {
                let cause = format!(
                    "{0} is each player's own, and a side has only scores and players; write {0}, or other.{0} for that of the one who is near, or count in a score of game.scores",
                    name.text
                );
                Err(Mistake::new(owner.at, cause))
            }
            _ => {
                let known = [&self.names.scores[..], &["players".to_owned()]].concat();
                Err(Mistake::new(name.at, unknown_name("score", &name.text, &known)))
            }
        }
    }

    /// A state, a timer or a stat of the game.
    fn column_called(&self, name: &str) -> Option<usize> {
        let names = &self.names;
        let state = index_of(&names.states, name).map(|state| FIRST_STATE + state);
        state.or(index_of(&names.stats, name).map(|stat| names.first_stat() + stat))
    }

    fn of_somebody(&mut self, term: &Term, scope: Scope<'_>) -> Result<Reading, Mistake> {
        let is_declared =
            self.column_called(&term.name.text).is_some() && term.arguments.is_empty();
        let spatial = if is_declared { None } else { self.spatial(term, scope)? };
        let Some(spatial) = spatial else {
            let detail = self.detail(term)?;
            let party = party(term, scope)?;
            return Ok(Reading::Of(party, self.as_seen_by(party, detail, term, scope)?));
        };
        let spot = self.spot(term, scope)?;
        let (party, detail) = match (spot, &spatial) {
            (Spot::Player(party), Spatial::X) => (party, Detail::X),
            (Spot::Player(party), Spatial::Y) => (party, Detail::Y),
            (Spot::Player(party), Spatial::Speed) => (party, Detail::Speed),
            (Spot::Player(party), Spatial::In(zone)) => (party, Detail::In(*zone)),
            (Spot::NearItem | Spot::Item(_), Spatial::In(Zone::Base))
                if scope.subject != Subject::Player =>
            {
                return Err(Mistake::new(term.name.at, "only a player has a base; name a zone"));
            }
            (Spot::Player(Party::Own), _) => return Ok(Reading::Spatial(spot, spatial)),
            (_, Spatial::Sees(_) | Spatial::FriendsNearer(_)) => {
                let cause = format!("{} can be asked only of the player itself", term.name.text);
                return Err(Mistake::new(term.name.at, cause));
            }
            _ => return Ok(Reading::Spatial(spot, spatial)),
        };
        Ok(Reading::Of(party, self.as_seen_by(party, detail, term, scope)?))
    }

    fn spatial(&mut self, term: &Term, scope: Scope<'_>) -> Result<Option<Spatial>, Mistake> {
        let plain = match term.name.text.as_str() {
            "x" => Spatial::X,
            "y" => Spatial::Y,
            "speed" => Spatial::Speed,
            "heading" => Spatial::Heading,
            "angle" if matches!(scope.near, Some(Thing::Players(_) | Thing::Items(_))) => {
                Spatial::Angle
            }
            "angle" => {
                return Err(Mistake::new(
                    term.name.at,
                    "there is an angle only to a player or an item that is near",
                ));
            }
            "in" => return Ok(Some(Spatial::In(self.named(term, Self::zone)?))),
            "distance" => {
                return Ok(Some(Spatial::DistanceTo(
                    self.named(term, |own, name| own.located(name, scope))?,
                )));
            }
            "sees" => return Ok(Some(Spatial::Sees(self.named(term, Self::countable)?))),
            "friends_nearer" => {
                return Ok(Some(Spatial::FriendsNearer(self.named(term, Self::thing)?)));
            }
            _ => return Ok(None),
        };
        check_arguments(term, 0).map(|()| Some(plain))
    }

    /// Anything but a base where there is no player to have one.
    fn located(&mut self, name: &str, scope: Scope<'_>) -> Result<Thing, String> {
        match self.thing(name)? {
            Thing::Zone(Zone::Base) if scope.subject != Subject::Player => {
                Err("only a player has a base; name a zone".to_owned())
            }
            thing => Ok(thing),
        }
    }

    /// Players, or a kind of item.
    pub fn countable(&mut self, name: &str) -> Result<Thing, String> {
        match self.thing(name)? {
            Thing::Zone(_) => {
                Err(format!("{name} is a zone, and only players and items can stand here"))
            }
            thing => Ok(thing),
        }
    }

    fn detail(&mut self, term: &Term) -> Result<Detail, Mistake> {
        let name = term.name.text.as_str();
        let detail = match name {
            "frozen" => Detail::Frozen,
            "carrying" if term.arguments.is_empty() => Detail::Carrying(None),
            "carrying" => return Ok(Detail::Carrying(Some(self.named(term, Self::item)?))),
            "is" => return Ok(Detail::On(self.named(term, Self::teams_called)?)),
            _ if let Some(column) = self.column_called(name) => Detail::Column(column),
            _ if let Some(stat) = BodyStats::NAMES.iter().position(|stat| *stat == name) => {
                Detail::BodyStat(stat)
            }
            _ => return Err(Mistake::new(term.name.at, self.why_unknown(name))),
        };
        check_arguments(term, 0).map(|()| detail)
    }

    /// A formula's `own` and `enemy` are always the asker's, but a detail is read as its party sees things.
    fn as_seen_by(
        &self,
        party: Party,
        mut detail: Detail,
        term: &Term,
        scope: Scope<'_>,
    ) -> Result<Detail, Mistake> {
        let (Party::Other, Detail::In(Zone::Named(which)) | Detail::Carrying(Some(which))) =
            (party, &mut detail)
        else {
            return Ok(detail);
        };
        let kin = match scope.near {
            Some(Thing::Players(whom)) => whom.kin,
            _ => Kin::Anyone,
        };
        *which = match (*which, kin) {
            (Which::Fixed(_), _) | (_, Kin::Friends) => *which,
            (Which::Own(first), Kin::Enemies) if self.sides.names.len() == 2 => Which::Enemy(first),
            (Which::Enemy(first), Kin::Enemies) => Which::Own(first),
            _ => {
                let cause = "own and enemy can be asked of the other only where that is a friend, or an enemy in a game of two sides; name the side";
                return Err(Mistake::new(term.name.at, cause));
            }
        };
        Ok(detail)
    }

    /// Whose place a term is about.
    pub fn spot(&mut self, term: &Term, scope: Scope<'_>) -> Result<Spot, Mistake> {
        let is_near_item = matches!(scope.near, Some(Thing::Items(_)));
        match &term.owner {
            None if scope.subject == Subject::Item => Ok(Spot::NearItem),
            Some(owner) if owner.text == "other" && is_near_item => Ok(Spot::NearItem),
            Some(owner) if let Some(kind) = index_of(&self.names.items, &owner.text) => {
                if self.items[kind].pieces.len() != 1 {
                    let cause = format!(
                        "only an item with a count of 1 can stand before a dot, and {} has another",
                        owner.text
                    );
                    return Err(Mistake::new(owner.at, cause));
                }
                Ok(Spot::Item(kind))
            }
            _ => party(term, scope).map(Spot::Player),
        }
    }

    pub fn why_unknown(&self, name: &str) -> String {
        let names = &self.names;
        let is_among = |list: &Vec<String>| index_of(list, name).is_some();
        if is_among(&names.scores) || name == "players" {
            format!("say whose {name} is meant, as in side.{name}")
        } else if is_among(&names.zones) {
            format!("{name} is a zone; ask in({name}), friends_in({name}) or enemies_in({name})")
        } else if is_among(&names.items) {
            format!("{name} is an item; ask carrying({name}) or distance({name})")
        } else if is_among(&names.teams)
            || is_among(&self.sides.names)
            || self.class_called(name).is_some()
        {
            format!("{name} are players; ask is({name}) or {name}.players")
        } else if is_among(&names.numbers) {
            format!(
                "{name} is one number for the whole game, so nothing stands before it or after it"
            )
        } else if VOCABULARY.contains(&name) || NEWER_WORDS.contains(&name) {
            format!("{name} cannot stand here")
        } else {
            let own =
                names.states.iter().chain(&names.stats).chain(&names.numbers).map(String::as_str);
            let known: Vec<_> = own
                .chain(BodyStats::NAMES.iter().copied())
                .chain(VOCABULARY)
                .chain(NEWER_WORDS)
                .collect();
            unknown_name("name", name, &known)
        }
    }
}
