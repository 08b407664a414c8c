//! What a game puts on the field: its items and its doors.

use super::check::{not_negative, number, positive, whole};
use super::custom::{Formula, moderate};
use super::shapes::BaseDefinition;
use crate::spec::definition::check::both;
use crate::spec::limits;

crate::definition! {
    /// A kind of thing that lies on the field, to be used up, carried or launched.
    pub struct ItemDefinition {
        /// How many there are. With none, each `launch` makes a new one.
        count: u32 = 1, where whole(0..=limits::ITEMS.into());
        /// Where each appears: a place as for a base, or the name of a zone.
        at: BaseDefinition = BaseDefinition::Anywhere;
        /// Seconds after which one that was used up, or dropped and left, appears again. By default it never does.
        returns: Option<f64> = None, where not_negative();
        /// The metres a second at which it is launched.
        speed: Option<f64> = None, where both(not_negative(), moderate());
        /// The metres after which a launched one is gone. Such a one is also gone where it stops.
        range: Option<f64> = None, where both(positive(), moderate());
        /// The metres a second that it loses in a second.
        friction: Option<f64> = None, where both(not_negative(), moderate());
        /// The share of its speed into a wall or a body that it comes back with. By default it stops there.
        bounce: Option<f64> = None, where number(|share| (0.0..=1.0).contains(&share), "from 0 to 1");
        /// The metres within which it touches a body. By default it is 0.2.
        radius: Option<f64> = None, where both(not_negative(), moderate());
        /// The degrees by which a launch may go wrong either way, however skilled the player.
        scatter: Option<f64> = None, where number(|angle| (0.0..=180.0).contains(&angle), "from 0 to 180");
        /// The players whom it passes through, such as `friend`.
        through: Option<String> = None;
    }
}

crate::definition! {
    /// A wall, except to whoever meets a condition.
    pub struct DoorDefinition {
        /// Its shape: a polygon, a circle, or the name of a zone or of an object of the map.
        at: BaseDefinition = BaseDefinition::Anywhere;
        /// To whom it is open. By default it is open to nobody.
        open: Option<Formula> = None;
        /// Sight and launched items pass it even while it is shut, as they do a fence.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        clear: bool = false;
    }
}
