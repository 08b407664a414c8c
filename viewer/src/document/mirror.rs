//! Making one half of a level the image of the other, so that two sides have the same ground.

use super::things::{Figure, Place, grid_of};
use super::{Edit, Game, Step, Thing};
use serde_json::Value as Json;

/// Corners within this many metres of each other are the same.
const SAME: f64 = 1e-3;

#[derive(Clone, Copy, PartialEq)]
pub enum Mirror {
    /// Left and right change places.
    Across,
    /// Top and bottom do too, as if the level were turned half round.
    Turned,
}

impl Mirror {
    pub fn place(self, game: &Game, [x, y]: Place) -> Place {
        let arena = game.experiment.scenario().arena();
        let [low, high] =
            [dainte_sim::Point::ZERO, arena.size()].map(|corner| arena.to_map(corner));
        [low[0] + high[0] - x, if self == Self::Turned { low[1] + high[1] - y } else { y }]
    }

    pub fn figure(self, game: &Game, figure: &Figure) -> Figure {
        figure.moved(|place| self.place(game, place))
    }

    /// The image of a figure, unless it is its own.
    pub fn twin(self, game: &Game, figure: &Figure) -> Option<Figure> {
        let image = self.figure(game, figure);
        let has = |place: &Place| {
            figure.places().iter().any(|own| (own[0] - place[0]).hypot(own[1] - place[1]) < SAME)
        };
        (!image.places().iter().all(has)).then_some(image)
    }

    /// The edits that make the right half the image of the left: its walls, and all that a side has one of.
    pub fn left_half(self, game: &Game) -> Vec<Edit> {
        let middle = self.place(game, [0.0; 2])[0] / 2.0;
        let is_left = |figure: &Figure| {
            figure.places().iter().map(|place| place[0] - middle).sum::<f64>() < -SAME
        };
        let free = || game.things.iter().filter(|thing| !thing.is_bound);
        let walls =
            || free().filter(|thing| thing.path.starts_with(&["arena".into(), "obstacles".into()]));
        let mut edits = self.grid(&game.written);
        let is_replaced =
            |wall: &&Thing| !is_left(&wall.figure) && self.twin(game, &wall.figure).is_some();
        edits.extend(
            walls()
                .filter(is_replaced)
                .map(|wall| Edit::Remove(wall.path.clone()))
                .collect::<Vec<_>>()
                .into_iter()
                .rev(),
        );
        for wall in walls().filter(|wall| is_left(&wall.figure)) {
            edits.push(Edit::Append(
                vec!["arena".into(), "obstacles".into()],
                self.figure(game, &wall.figure).to_json(),
            ));
        }
        for thing in free().filter(|thing| is_left(&thing.figure)) {
            let twin = free().find(|other| {
                Some(&other.path) == counterpart(game, &thing.path).as_ref()
                    && !is_left(&other.figure)
            });
            edits.extend(twin.map(|twin| {
                Edit::Set(twin.path.clone(), self.figure(game, &thing.figure).to_json())
            }));
        }
        edits
    }

    fn grid(self, written: &Json) -> Vec<Edit> {
        let Some(before) = grid_of(written) else { return Vec::new() };
        let mut rows = before.clone();
        for (index, row) in rows.iter_mut().enumerate() {
            let model =
                &before[if self == Self::Turned { before.len() - 1 - index } else { index }];
            let width = row.len();
            row.iter_mut()
                .rev()
                .take(width / 2)
                .zip(model)
                .for_each(|(cell, model)| *cell = *model);
        }
        vec![Edit::Set(
            vec!["arena".into(), "grid".into()],
            rows.iter().map(String::from_iter).collect(),
        )]
    }
}

/// The path of what the other of two sides has in place of this.
fn counterpart(game: &Game, path: &[Step]) -> Option<Vec<Step>> {
    let scenario = game.experiment.scenario();
    let [first, second] = scenario.sides() else { return None };
    let mut path = path.to_vec();
    match &mut path[..] {
        [Step::Key(table), Step::Key(name), ..] if table == "teams" => {
            let team = scenario.team_index(name).ok()?;
            *name = scenario.teams()
                [scenario.counterpart(team, 1 - scenario.teams()[team].side)?]
            .name
            .clone();
        }
        [.., Step::Key(side)] if side == first => *side = second.clone(),
        [.., Step::Key(side)] if side == second => *side = first.clone(),
        _ => return None,
    }
    Some(path)
}
