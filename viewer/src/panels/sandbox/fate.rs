//! What to tell someone who plays: that they were caught, and who won.

use crate::live::Live;
use dainte::internal::wins_text;
use dainte_sim::EventKind;

/// Seconds for which something that passes is told.
const TOLD_FOR: f64 = 3.0;

pub struct Fate {
    pub text: String,
    /// Their part in the match as they began it is over.
    pub is_final: bool,
}

pub fn of_player(live: &Live, id: u32) -> Option<Fate> {
    let world = live.game.world();
    let header = &live.stage.header;
    let last = live.events().iter().rev().find(|event| {
        let is_routine = matches!(event.kind, EventKind::Act | EventKind::Hit);
        event.player == id && !is_routine || event.kind == EventKind::Tag && event.by == Some(id)
    });
    let named = last.and_then(|event| header.name_of(event));
    let lasting = |text: String| Some(Fate { text, is_final: true });
    let Some(player) = world.player(id) else {
        return lasting(match last.map(|event| event.kind) {
            Some(EventKind::Arrive) => "You got there!".to_owned(),
            _ => format!(
                "You have left the field{}.",
                named.map_or(String::new(), |name| format!(": {name}"))
            ),
        });
    };
    if player.team != player.origin {
        return lasting(format!(
            "You were caught, and now play for {}.",
            header.teams[player.team].name
        ));
    } else if player.frozen {
        return Some(Fate { text: "You were caught, and are frozen.".to_owned(), is_final: false });
    }
    let event =
        last.filter(|event| world.time() - f64::from(event.tick) * header.tick < TOLD_FOR)?;
    let text = match event.kind {
        EventKind::Tag if event.player == id => "You were caught!",
        EventKind::Tag => "You caught one!",
        EventKind::Thaw => "You are free again.",
        EventKind::Respawn => "Back to your base.",
        _ => named?,
    };
    Some(Fate { text: text.to_owned(), is_final: false })
}

/// For a match that is over. `team` is the one that the user began on, if they played.
pub fn of_match(live: &Live, team: Option<usize>) -> String {
    let outcome = live.game.outcome();
    let scenario = live.game.world().scenario();
    let share = |side: &String| outcome.metrics.get(&format!("{side}.wins")).unwrap_or(0.0);
    let winners: Vec<_> = scenario.sides().iter().filter(|side| share(side) > 0.0).collect();
    let own_side = team.map(|team| &scenario.sides()[scenario.teams()[team].side]);
    match (&outcome.fault, &winners[..], own_side) {
        (Some(fault), ..) => fault.clone(),
        (_, [], _) => format!("The match is over, after {:.1} s.", live.game.world().time()),
        (_, &[winner], Some(own)) => format!(
            "{}. Your side {}",
            wins_text(winner),
            if own == winner { "won!" } else { "lost." }
        ),
        (_, [winner], None) => format!("{}.", wins_text(winner)),
        _ => "It is a draw.".to_owned(),
    }
}
