//! Eyes and ears: whom a player chases or flees.

use super::{Other, Situation, Vector, faces};
use dainte_sim::{Message, Recipient};

#[derive(Clone, Copy)]
pub struct Target {
    pub id: u32,
    pub offset: Vector,
    pub velocity: Vector,
}

/// The nearest enemy that is seen or heard. Loyalty makes the last target count as nearer.
pub fn perceive(now: &Situation) -> Option<Target> {
    let (sight, hearing) = (now.stat("long_range"), now.stat("hearing_range"));
    let loyalty = now.stat("loyalty");
    let is_kept = |enemy: &Other| loyalty > 0.0 && now.me.target == Some(enemy.player.id);
    let is_heard = |enemy: &Other| now.doubt.at_most(enemy.distance, hearing);
    let is_seen = |enemy: &Other| {
        let (looked_at, in_sight) = (is_kept(enemy) || faces(now, enemy), now.in_sight(enemy));
        now.note_if(!looked_at && in_sight, "enemy in the blind angle");
        now.note_if(looked_at && !in_sight, "enemy behind a wall");
        looked_at && in_sight
    };
    let enemies = now.others_within(sight.max(hearing)).filter(|other| now.is_enemy(other.player));
    let noticed: Vec<_> = enemies.filter(|enemy| is_heard(enemy) || is_seen(enemy)).collect();
    let felt_distance =
        |enemy: &&Other| enemy.distance * if is_kept(enemy) { 1.0 - loyalty } else { 1.0 };
    let enemy = now.doubt.least(noticed.iter(), felt_distance)?;
    // An exact tie is settled by lot, which `fairness.rs` tests.
    let equals = noticed.iter().filter(|other| felt_distance(other) == felt_distance(&enemy));
    now.doubt.raise_if(equals.count() > 1);

    let another_is_nearer = noticed.iter().any(|other| other.distance < enemy.distance);
    now.note_if(another_is_nearer, "target kept though another is nearer");
    now.note_if(!is_kept(enemy) && !super::in_view(now, enemy), "target only heard");
    now.note_if(!is_heard(enemy) && !faces(now, enemy), "target followed into the blind angle");
    let velocity = enemy.player.velocity.into();
    Some(Target { id: enemy.player.id, offset: enemy.offset, velocity })
}

/// The nearest place called to its team, of someone who is still an enemy. A call tells no velocity.
pub fn listen(now: &Situation) -> Option<Target> {
    let calls = now.world.messages().iter().filter(|message| {
        message.kind == Message::SIGHTING && message.to == Recipient::Team(now.me.team)
    });
    let called = calls.filter_map(|call| {
        let enemy = now.world.player(call.about?).filter(|about| now.is_enemy(about))?;
        Some(Target { id: enemy.id, offset: now.offset_to(call.position), velocity: Vector::ZERO })
    });
    // Calls about one enemy differ by rounding, which is no reason for doubt.
    let mut called: Vec<_> = called.collect();
    called.sort_by_key(|target| target.id);
    called.dedup_by_key(|target| target.id);
    let target = now.doubt.least(called.into_iter(), |target| target.offset.length());
    now.note_if(target.is_some(), "target called by a team-mate");
    target
}
