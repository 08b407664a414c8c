//! What has happened, in words and with a colour for each kind.

use super::{Stage, TAG, colour};
use dainte_sim::brain::NOBODY;
use dainte_sim::{Event, EventKind};
use eframe::egui::Color32;

impl Stage {
    /// Such as `red_mage`, or `runners 4` where a team has several players.
    pub fn player_title(&self, id: u32) -> String {
        if let Some(name) = self.header.player_name(id) {
            return name.to_owned();
        }
        let mut place = id;
        for team in &self.header.teams {
            match place.checked_sub(team.players) {
                Some(beyond) => place = beyond,
                None if team.players == 1 => return team.name.clone(),
                None => return format!("{} {}", team.name, place + 1),
            }
        }
        format!("player {id}")
    }

    /// Such as `12.3 s: taggers 2 tags runners 4`.
    pub fn told(&self, event: &Event) -> String {
        let player = self.player_title(event.player);
        let named = self.header.name_of(event).unwrap_or("an event");
        let what = match (event.kind, event.by.map(|by| self.player_title(by))) {
            (EventKind::Tag, Some(by)) => format!("{by} tags {player}"),
            (EventKind::Thaw, Some(by)) => format!("{by} frees {player}"),
            (EventKind::Thaw, None) => format!("{player} is freed"),
            (EventKind::Arrive, _) => format!("{player} arrives"),
            (EventKind::Respawn, _) => format!("{player} respawns"),
            (EventKind::Act, Some(by)) => format!("{by} uses {named} on {player}"),
            (EventKind::Act, None) => format!("{player} uses {named}"),
            (EventKind::Hit, Some(by)) => format!("the {named} of {by} hits {player}"),
            _ if event.player == NOBODY => named.to_owned(),
            (_, Some(by)) => format!("{player}: {named}, with {by}"),
            (_, None) => format!("{player}: {named}"),
        };
        format!("{:.1} s: {what}", f64::from(event.tick) * self.header.tick)
    }

    /// Each of a game's own events, actions and items that hit has a colour of its own.
    pub fn event_colour(&self, event: &Event) -> Color32 {
        let events = self.header.board.as_ref().map_or(0, |board| board.events.len());
        let actions = self.header.action.as_ref().map_or(0, |action| action.actions.len());
        let name = event.name.unwrap_or(0) as usize;
        match event.kind {
            EventKind::Tag => TAG,
            EventKind::Respawn => super::BASELINE,
            EventKind::Named => colour(2 + name),
            EventKind::Act => colour(2 + events + name),
            EventKind::Hit => colour(2 + events + actions + name),
            _ => super::EVENT,
        }
    }
}
