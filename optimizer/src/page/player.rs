//! Replays as the data that `player.js` reads. Lengths are whole centimetres, which are short as text.

use super::html::paragraph;
use dainte_sim::replay::{FormatError, Frame, Header, Replay};
use dainte_sim::{EventKind, Point, Role};
use serde::Serialize;
use std::io::{Read, Seek};

/// States of players and items in all the clips of a page, which keeps them to about 1.3 MB.
const MOST_STATES: usize = 60_000;
/// A large match loses frames until it has this many, and then players.
const LEAST_FRAMES: usize = 60;
const MOST_CORNERS: usize = 50_000;
const MOST_TAGS: usize = 500;

/// A polygon's rings, each as x, y, x, y and so on.
type Rings = Vec<Vec<i32>>;

#[derive(Serialize)]
pub(super) struct Clip {
    title: String,
    size: [i32; 2],
    radius: i32,
    walls: Vec<Rings>,
    zones: Vec<(String, Rings)>,
    teams: Vec<Team>,
    frames: Vec<Shot>,
    /// The time and the place of each.
    tags: Vec<(f32, [i32; 2])>,
    /// What has been left out.
    #[serde(skip)]
    thinning: Vec<String>,
}

#[derive(Serialize)]
struct Team {
    name: String,
    colour: [u8; 3],
    chases: bool,
    base: Rings,
}

#[derive(Serialize)]
struct Shot {
    time: f32,
    /// For each: its id, its team, x, y, its heading in degrees, and 1 if it is frozen.
    players: Vec<i32>,
    /// How many each team has, counting those that are left out.
    counts: Vec<usize>,
    items: Vec<[i32; 2]>,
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

impl Shot {
    /// Of the players, it keeps those whose ids are multiples of `one_in`.
    fn of(frame: &Frame, header: &Header, one_in: usize) -> Self {
        let (mut players, mut counts) = (Vec::new(), vec![0; header.teams.len()]);
        for player in &frame.players {
            counts[player.team] += usize::from(!player.frozen);
            if (player.id as usize).is_multiple_of(one_in) {
                let [x, y] = place(player.position);
                players.extend([
                    player.id as i32,
                    player.team as i32,
                    x,
                    y,
                    player.heading_degrees as i32,
                    player.frozen.into(),
                ]);
            }
        }
        let first_scores = header.board.iter().flat_map(|board| {
            board.sides.iter().zip(frame.scores.iter().step_by(board.scores.len()))
        });
        let score: Vec<_> = first_scores
            .map(|(side, score)| format!("{side} {}", (score * 10.0).round() / 10.0))
            .collect();
        let items = frame.items.iter().map(|item| place(item.position)).collect();
        let score = header
            .board
            .as_ref()
            .map_or(String::new(), |board| format!("{}: {}", board.scores[0], score.join(", ")));
        Self { time: seconds(frame.tick, header), players, counts, items, score }
    }
}

impl Clip {
    /// One of so many `clips` on a page.
    pub fn of<R: Read + Seek>(
        title: &str,
        mut replay: Replay<R>,
        clips: usize,
    ) -> Result<Self, FormatError> {
        let (header, stored, first) =
            (replay.header().clone(), replay.marks().len(), replay.frame(0)?);
        let (room, players) = (MOST_STATES / clips, first.players.len().max(1));
        let every = stored.div_ceil(
            (room / (players + first.items.len() + header.teams.len())).max(LEAST_FRAMES),
        );
        let one_in = (players * stored.div_ceil(every)).div_ceil(room);
        let kept = (0..stored).filter(|index| index % every == 0 || index + 1 == stored);
        let frames = kept
            .map(|index| Ok(Shot::of(&replay.frame(index)?, &header, one_in)))
            .collect::<Result<_, FormatError>>()?;
        let mut corners = 0;
        let walls = header.obstacles.iter().take_while(|polygon| {
            corners += polygon.iter().map(Vec::len).sum::<usize>();
            corners <= MOST_CORNERS
        });
        let walls: Vec<_> = walls.map(|polygon| rings(polygon)).collect();
        let tags: Vec<_> =
            replay.events().iter().filter(|event| event.kind == EventKind::Tag).collect();
        let tags_one_in = tags.len().div_ceil(MOST_TAGS).max(1);
        let shares = [(every, "frames"), (one_in, "players"), (tags_one_in, "tags")];
        let mut thinning: Vec<_> = shares
            .iter()
            .filter(|(one_in, _)| *one_in > 1)
            .map(|(one_in, what)| format!("one in {one_in} {what}"))
            .collect();
        thinning.extend(
            (walls.len() < header.obstacles.len())
                .then(|| format!("{} of {} obstacles", walls.len(), header.obstacles.len())),
        );
        let team = |team: &dainte_sim::replay::TeamInfo| Team {
            name: team.name.clone(),
            colour: team.colour,
            chases: team.role == Role::Tagger,
            base: rings(&team.base),
        };
        Ok(Self {
            title: title.to_owned(),
            size: place(header.size),
            radius: centimetres(header.body_radius),
            walls,
            zones: header
                .board
                .iter()
                .flat_map(|board| &board.zones)
                .map(|(name, outline)| (name.clone(), rings(outline)))
                .collect(),
            teams: header.teams.iter().map(team).collect(),
            frames,
            tags: tags
                .iter()
                .step_by(tags_one_in)
                .map(|tag| (seconds(tag.tick, &header), place(tag.position)))
                .collect(),
            thinning,
        })
    }
}

/// The player with its controls and its data. With no clip there is none.
pub(super) fn section(clips: &[Clip]) -> String {
    if clips.is_empty() {
        return String::new();
    }
    // Within a script, only a `<` can end it or start a comment.
    let data = serde_json::to_string(clips).expect("clips are plain data").replace('<', "\\u003c");
    let thinned = clips.iter().filter(|clip| !clip.thinning.is_empty());
    let notes: String = thinned
        .map(|clip| {
            paragraph(
                "note",
                &format!(
                    "{} is thinned to keep the page small: it shows {}.",
                    clip.title,
                    clip.thinning.join(", ")
                ),
            )
        })
        .collect();
    format!(
        r#"<div id="fields"></div>
<div id="controls">
<button id="play" type="button">Play</button>
<input id="seek" type="range" aria-label="Time" min="0" step="any" value="0">
<output id="time"></output>
<select id="speed" aria-label="Speed"><option value="0.25">0.25×</option><option value="1" selected>1×</option><option value="2">2×</option><option value="4">4×</option><option value="8">8×</option></select>
</div>
{notes}<script id="clips" type="application/json">{data}</script>
"#
    )
}
