//! A place that names a zone, or that differs from side to side, becomes one shape.

use super::sides::Sides;
use crate::level::Arena;
use crate::spec::definition::{BaseDefinition, DefinitionError, Named};
use crate::spec::input::unknown_name;

pub(super) struct Places<'a> {
    pub zones: &'a Named<BaseDefinition>,
    pub sides: &'a Sides,
    pub arena: &'a Arena,
}

impl<'a> Places<'a> {
    /// The place itself, or that of a `side` if each has one.
    pub fn for_side<'p>(
        &self,
        place: &'p BaseDefinition,
        side: Option<usize>,
    ) -> Result<&'p BaseDefinition, DefinitionError> {
        let BaseDefinition::BySide(places) = place else { return Ok(place) };
        let sides = &self.sides.names;
        if let Some(stray) = places.names().find(|name| !sides.iter().any(|side| side == name)) {
            return Err(DefinitionError::new(unknown_name("side", stray, sides)).at(stray));
        }
        let Some(side) = side.map(|side| &sides[side]) else {
            return Err(DefinitionError::new(
                "this is one place for each side, and only one can stand here; name its side, as in red.goal",
            ));
        };
        places.get(side).ok_or_else(|| {
            DefinitionError::new(format!("each side needs a place here, and {side:?} has none"))
        })
    }

    /// The shape of the zone with a name such as `hill`, `own.half` or `red.half`, as a `side` means it.
    pub fn zone(
        &self,
        name: &str,
        side: Option<usize>,
    ) -> Result<Option<&'a BaseDefinition>, DefinitionError> {
        let (owner, bare) = name.rsplit_once('.').unwrap_or(("own", name));
        let Some(zone) = self.zones.get(bare) else { return Ok(None) };
        let owner = match self.sides.names.iter().position(|side| side == owner) {
            Some(named) => Some(named),
            None if owner == "own" => side,
            None if owner == "enemy" && self.sides.names.len() == 2 => side.map(|side| 1 - side),
            None => return Ok(None),
        };
        self.for_side(zone, owner).map(Some)
    }

    /// The shape of a base or a waypoint of a `side`. An object of the map comes before a zone of the same name.
    pub fn of_team<'p>(
        &self,
        place: &'p BaseDefinition,
        side: usize,
    ) -> Result<&'p BaseDefinition, DefinitionError>
    where
        'a: 'p,
    {
        let place = self.for_side(place, Some(side))?;
        let Some(name) = place.place_name() else { return Ok(place) };
        let is_object = self.arena.place_names().iter().any(|object| object == name);
        match self.zone(name, Some(side))? {
            Some(zone) if !is_object => Ok(zone),
            None if !is_object && !self.zones.is_empty() => {
                let known: Vec<_> = self
                    .zones
                    .names()
                    .chain(self.arena.place_names().iter().map(String::as_str))
                    .collect();
                Err(DefinitionError::new(unknown_name("zone or object of the map", name, &known)))
            }
            _ => Ok(place),
        }
    }
}
