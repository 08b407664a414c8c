//! Replays as the data that `player.js` reads. Lengths are whole centimetres, which are short as text.

use super::palette::{hex, item_colour, zone_colour};
use crate::report::Example;
use crate::store::Pick;
use crate::words::{capitalised, does, listed, wins_text};
use crate::{Error, Registry};
use dainte_sim::internal::replay::{BoardInfo, FormatError, Frame, Header, Replay, TeamInfo};
use dainte_sim::{Event, EventKind, Point, Role};
use maud::{Markup, PreEscaped, html};
use serde::Serialize;
use std::io::{Read, Seek};

/// States of players and items in all the clips of a page, which keeps them to about 1.4 MB.
const MOST_STATES: usize = 60_000;
/// A large match loses frames until it has this many, and then players.
const LEAST_FRAMES: usize = 60;
const MOST_CORNERS: usize = 50_000;
const MOST_EVENTS: usize = 500;
const MOST_BLOWS: usize = 1_500;
const SPEEDS: [f32; 5] = [0.25, 1.0, 2.0, 4.0, 8.0];

/// A polygon's rings, each as x, y, x, y and so on.
type Rings = Vec<Vec<i32>>;

#[derive(Serialize)]
struct Clip {
    title: String,
    size: [i32; 2],
    radius: i32,
    walls: Vec<Rings>,
    zones: Vec<Thing>,
    items: Vec<Thing>,
    doors: Vec<Door>,
    /// The names of the actions.
    actions: Vec<String>,
    blows: Vec<Blow>,
    teams: Vec<Team>,
    /// The name of the state that is shown as a bar.
    bar: Option<String>,
    frames: Vec<Shot>,
    /// The time, the name and the place of each.
    events: Vec<(f32, String, [i32; 2])>,
    /// Who won, and when.
    outcome: String,
    /// What has been left out.
    #[serde(skip)]
    thinning: Vec<String>,
}

/// A zone, or a kind of item, which has no outline.
#[derive(Serialize)]
struct Thing {
    name: String,
    colour: String,
    outline: Rings,
    /// It is an item that is launched.
    flies: bool,
}

#[derive(Serialize)]
struct Door {
    clear: bool,
    outline: Rings,
}

/// An action that struck a player or an area, or a hit.
#[derive(Serialize)]
struct Blow {
    time: f32,
    place: [i32; 2],
    /// The id of whoever did it.
    by: u32,
    /// Whether that one reached over to the place, and did not launch something at it.
    direct: bool,
    /// The radius of an area, or 0.
    reach: i32,
}

impl Blow {
    fn of(event: &Event, header: &Header) -> Option<Self> {
        let is_blow = matches!(event.kind, EventKind::Act | EventKind::Hit)
            && (event.by.is_some() || event.reach > 0.0);
        is_blow.then(|| Self {
            time: seconds(event.tick, header),
            place: place(event.position),
            by: event.by.unwrap_or(event.player),
            direct: event.kind == EventKind::Act,
            reach: centimetres(event.reach),
        })
    }
}

#[derive(Serialize)]
struct Team {
    name: String,
    colour: String,
    chases: bool,
    base: Rings,
    /// The angle and the range of its sight, if that is narrow.
    cone: Option<[i32; 2]>,
}

#[derive(Serialize)]
struct Shot {
    time: f32,
    /// For each: its id, its team, x, y, its heading in degrees, 1 if it is frozen, its bar in
    /// percent, and a bit for each action that it has and for each that is ready.
    players: Vec<i32>,
    /// How many each team has, counting those that are left out.
    counts: Vec<usize>,
    /// For each: x, y, its kind, and the x and y that it comes to by the next shot.
    items: Vec<[i32; 5]>,
    /// For each door, the share of the players to whom it is open.
    doors: Vec<f32>,
    score: String,
}

fn centimetres(metres: f32) -> i32 {
    (metres * 100.0).round() as i32
}

fn place(point: Point) -> [i32; 2] {
    [point.x, point.y].map(centimetres)
}

fn rings(polygon: &[Vec<Point>]) -> Rings {
    polygon.iter().map(|ring| ring.iter().copied().flat_map(place).collect()).collect()
}

fn seconds(tick: u32, header: &Header) -> f32 {
    (f64::from(tick) * header.tick) as f32
}

/// How a match ended, such as `Zombies win at 13.2 s`.
pub fn outcome<R: Read + Seek>(replay: &Replay<R>) -> String {
    let end = seconds(replay.marks().last().map_or(0, |mark| mark.tick), replay.header());
    let metrics = replay.metrics();
    let shares: Vec<_> = metrics
        .iter()
        .filter_map(|(metric, share)| Some((metric.strip_suffix(".wins")?, *share)))
        .collect();
    let winners: Vec<_> =
        shares.iter().filter(|(_, share)| *share > 0.0).map(|(side, _)| *side).collect();
    let has_all_arrived =
        metrics.iter().any(|(metric, share)| metric == "arrived" && *share == 1.0);
    let result = match winners[..] {
        [only] => wins_text(only),
        [_, _, ..] if winners.len() == shares.len() => "A draw".to_owned(),
        [_, _, ..] => format!("{} the win", capitalised(&does(&listed(&winners), "share"))),
        [] if has_all_arrived => "All have arrived".to_owned(),
        [] => "The match ends".to_owned(),
    };
    format!("{result} at {end:.1} s")
}

/// The value of the state that is shown as a bar.
fn bar_of(frame: &Frame, header: &Header, player: u32) -> Option<f32> {
    frame.states_of(player).get(header.board.as_ref()?.bar?).copied()
}

impl Shot {
    /// Of the players, it keeps those whose ids are multiples of `one_in`. `full_bars` has a value for each team.
    fn of([frame, next]: [&Frame; 2], header: &Header, one_in: usize, full_bars: &[f32]) -> Self {
        let mut players = Vec::new();
        let mut counts = vec![0; header.teams.len()];
        for player in &frame.players {
            counts[player.team] += usize::from(!player.frozen);
            if (player.id as usize).is_multiple_of(one_in) {
                let [x, y] = place(player.position);
                let bar = bar_of(frame, header, player.id)
                    .map_or(0.0, |value| (value / full_bars[player.team]).clamp(0.0, 1.0));
                let percent = (100.0 * bar).round() as i32;
                let bits = |is_set: fn(&Option<f32>) -> bool| {
                    frame
                        .cooldowns_of(player.id)
                        .iter()
                        .rev()
                        .fold(0, |bits, left| bits << 1 | i32::from(is_set(left)))
                };
                players.extend([
                    player.id as i32,
                    player.team as i32,
                    x,
                    y,
                    player.heading_degrees as i32,
                    player.frozen.into(),
                    percent,
                    bits(Option::is_some),
                    bits(|left| *left == Some(0.0)),
                ]);
            }
        }
        let items = frame
            .ways_of_items(next, seconds(next.tick - frame.tick, header))
            .into_iter()
            .map(|(item, end)| {
                let [x, y] = place(item.position);
                let [end_x, end_y] = place(end);
                [x, y, item.kind as i32, end_x, end_y]
            });
        let score = header.board.as_ref().map_or(String::new(), |board| score_line(board, frame));
        Self {
            time: seconds(frame.tick, header),
            players,
            counts,
            items: items.collect(),
            doors: frame.doors.clone(),
            score,
        }
    }
}

/// Each side's first score.
fn score_line(board: &BoardInfo, frame: &Frame) -> String {
    let firsts = board.sides.iter().zip(frame.scores.iter().step_by(board.scores.len()));
    let scores: Vec<_> = firsts
        .map(|(side, score)| format!("{side} {}", (score * 10.0).round() / 10.0 + 0.0))
        .collect();
    format!("{}: {}", board.scores[0], scores.join(", "))
}

/// What the key calls an event. Arrivals and respawns are too many to mark.
fn event_name(event: &Event, header: &Header) -> Option<String> {
    match event.kind {
        EventKind::Tag => Some("tagged".to_owned()),
        EventKind::Thaw => Some("freed".to_owned()),
        EventKind::Named => header.name_of(event).map(str::to_owned),
        _ => None,
    }
}

impl Clip {
    /// One of so many `clips` on a page.
    fn of<R: Read + Seek>(
        title: &str,
        mut replay: Replay<R>,
        clips: usize,
    ) -> Result<Self, FormatError> {
        let header = replay.header().clone();
        let stored = replay.marks().len();
        let first = replay.frame(0)?;
        let room = MOST_STATES / clips;
        let players = replay
            .marks()
            .iter()
            .map(|mark| mark.census.players() as usize)
            .max()
            .unwrap_or(0)
            .max(1);
        let every = stored.div_ceil(
            (room / (players + first.items.len() + header.teams.len())).max(LEAST_FRAMES),
        );
        let one_in = (players * stored.div_ceil(every)).div_ceil(room);

        let mut full_bars = vec![f32::MIN_POSITIVE; header.teams.len()];
        let mut kept = (1..stored).filter(|index| index % every == 0 || index + 1 == stored);
        let mut frames = Vec::new();
        let mut upcoming = Some(first);
        while let Some(frame) = upcoming {
            upcoming = kept.next().map(|index| replay.frame(index)).transpose()?;
            // A bar is full at the most that a player of its team has had so far.
            for player in &frame.players {
                full_bars[player.team] =
                    full_bars[player.team].max(bar_of(&frame, &header, player.id).unwrap_or(0.0));
            }
            frames.push(Shot::of(
                [&frame, upcoming.as_ref().unwrap_or(&frame)],
                &header,
                one_in,
                &full_bars,
            ));
        }

        let mut corners = 0;
        let walls = header.obstacles.iter().take_while(|polygon| {
            corners += polygon.iter().map(Vec::len).sum::<usize>();
            corners <= MOST_CORNERS / clips
        });
        let walls: Vec<_> = walls.map(|polygon| rings(polygon)).collect();
        let named = |event: &Event| {
            Some((seconds(event.tick, &header), event_name(event, &header)?, place(event.position)))
        };
        let events: Vec<_> = replay.events().iter().filter_map(named).collect();
        let events_one_in = events.len().div_ceil(MOST_EVENTS).max(1);

        let blows: Vec<_> =
            replay.events().iter().filter_map(|event| Blow::of(event, &header)).collect();
        let blows_one_in = blows.len().div_ceil(MOST_BLOWS).max(1);
        let shares = [
            (every, "frames"),
            (one_in, "players"),
            (events_one_in, "events"),
            (blows_one_in, "blows"),
        ];
        let mut thinning: Vec<_> = shares
            .iter()
            .filter(|(one_in, _)| *one_in > 1)
            .map(|(one_in, what)| format!("one in {one_in} {what}"))
            .collect();
        if walls.len() < header.obstacles.len() {
            thinning.push(format!("{} of {} obstacles", walls.len(), header.obstacles.len()));
        }

        let team = |(index, team): (usize, &TeamInfo)| Team {
            cone: header
                .cone_of(index)
                .map(|(degrees, range)| [degrees as i32, centimetres(range)]),
            name: team.name.clone(),
            colour: hex(team.colour),
            chases: team.role == Role::Tagger,
            base: rings(&team.base),
        };
        let board = header.board.as_ref();
        let doors = header.action.iter().flat_map(|action| &action.doors);
        let zones = board.iter().flat_map(|board| &board.zones);
        let items = board.iter().flat_map(|board| &board.items).enumerate();
        Ok(Self {
            title: title.to_owned(),
            size: place(header.size),
            radius: centimetres(header.body_radius),
            walls,
            zones: zones
                .map(|(name, outline)| Thing {
                    name: name.clone(),
                    colour: hex(zone_colour(&header, name)),
                    outline: rings(outline),
                    flies: false,
                })
                .collect(),
            items: items
                .map(|(kind, name)| Thing {
                    name: name.clone(),
                    colour: hex(item_colour(&header, kind)),
                    outline: Vec::new(),
                    flies: header.launched_radius(kind).is_some(),
                })
                .collect(),
            doors: doors
                .map(|door| Door { clear: door.is_clear, outline: rings(&door.outline) })
                .collect(),
            actions: header.action.iter().flat_map(|action| action.actions.clone()).collect(),
            blows: blows.into_iter().step_by(blows_one_in).collect(),
            teams: header.teams.iter().enumerate().map(team).collect(),
            bar: board.and_then(|board| board.states.get(board.bar?)).cloned(),
            frames,
            events: events.into_iter().step_by(events_one_in).collect(),
            outcome: outcome(&replay),
            thinning,
        })
    }
}

#[derive(Serialize)]
struct Scene {
    clips: Vec<Clip>,
    /// Says what is left out of them.
    note: String,
}

/// The player with its controls and its data.
pub(super) fn player(examples: &[Example], registry: &Registry) -> Result<Markup, Error> {
    let total = examples.iter().map(|example| example.matches.len()).sum();
    let clip = |(title, pick): &(String, Pick)| {
        let replay = pick.recording(registry)?.open(title)?;
        let unsound =
            |error: FormatError| Error::input(&pick.saved().unwrap_or(title.into()), error);
        Clip::of(title, replay.verified().map_err(unsound)?, total).map_err(unsound)
    };
    let mut scenes = Vec::new();
    for example in examples {
        let clips: Vec<_> = example.matches.iter().map(clip).collect::<Result<_, _>>()?;
        let thinned = clips.iter().filter(|clip| !clip.thinning.is_empty());
        let notes: Vec<_> = thinned
            .map(|clip| {
                format!(
                    "{} is thinned to keep the page small: it shows {}.",
                    clip.title,
                    listed(&clip.thinning)
                )
            })
            .collect();
        scenes.push(Scene { clips, note: notes.join(" ") });
    }
    // Within a script, only a `<` can end it or start a comment.
    let data = serde_json::to_string(&scenes).map_err(Error::failed)?.replace('<', "\\u003c");
    Ok(html! {
        p #no-scripts { "The replay needs scripts, which are off here. Open this page in a browser, or in a notebook, trust the notebook." }
        div #player hidden {
            label #choice hidden[examples.iter().all(|example| example.name.is_empty())] {
                "Playing: "
                select #example autocomplete="off" { @for example in examples { option { (example.name) } } }
            }
            div #fields {}
            div #controls {
                button #play type="button" { "Play" }
                input #seek type="range" aria-label="Time" min="0" step="any" value="0" autocomplete="off";
                output #time {}
                select #speed aria-label="Speed" autocomplete="off" {
                    @for speed in SPEEDS { option value=(speed) selected[speed == 1.0] { (speed) "×" } }
                }
            }
            ul #key .key aria-label="Key" {}
            p #thinning .note {}
        }
        script #scenes type="application/json" { (PreEscaped(data)) }
    })
}
