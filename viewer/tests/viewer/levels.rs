//! Editing a level in the window.

use crate::driver::Window;
use crate::*;

const LEVEL: &str = "# My yard.
[arena]
width = 40   # metres
height = 40
obstacles = [
    [[2, 2], [4, 2], [4, 4], [2, 4]],   # the shed
]

[game]
rules = \"custom\"

[teams.blue]   # they start on the left
players = 2
brain = \"navigator\"
base = { x = 8, y = 20, radius = 3 }   # by the gate
";

fn editing() -> Window {
    editing_text(LEVEL)
}

fn editing_text(level: &str) -> Window {
    let mut window = Window::new(|results| {
        std::fs::write(results.join("yard.toml"), level).unwrap();
        vec![results.join("yard.toml")]
    });

    window.until("Every team can get everywhere");
    window
}

/// Where a place of the level is in the field's widget, which it fills but for a margin.
fn share(window: &Window, [x, y]: [f32; 2]) -> [f32; 2] {
    use egui_kittest::kittest::Queryable;
    let size = window.ui.get_by_label("Field").rect().size();
    let scale = (size.min_elem() - 28.0) / 40.0;
    [0.5 + (x - 20.0) * scale / size.x, 0.5 - (y - 20.0) * scale / size.y]
}

fn drag(window: &mut Window, tool: &str, from: [f32; 2], to: [f32; 2]) {
    window.click(tool);
    window.drag_in("Field", share(window, from), share(window, to));
}

#[test]
fn what_is_drawn_and_dragged_is_saved_with_every_comment_and_undo_gives_back_every_byte() {
    let mut window = editing();
    drag(&mut window, "Wall", [20.0, 10.0], [22.0, 30.0]);
    drag(&mut window, "Move", [8.0, 20.0], [10.0, 30.0]);
    drag(&mut window, "Waypoint", [35.0, 20.0], [37.0, 20.0]);
    drag(&mut window, "Zone", [30.0, 30.0], [36.0, 36.0]);
    drag(&mut window, "Item", [30.0, 6.0], [33.0, 6.0]);
    window.click("Erase");
    click_at(&mut window, [3.0, 3.0]);
    let path = window.save("Save as…", "edited.toml");
    let text = std::fs::read_to_string(&path).unwrap();
    assert!(
        LEVEL.split('#').skip(1).all(|rest| text.contains(rest.lines().next().unwrap())),
        "{text}"
    );
    let saved = serde_json::to_value(Source::open(&path).unwrap().definition().unwrap()).unwrap();
    let found = [
        "/arena/obstacles",
        "/teams/blue/base/y",
        "/teams/blue/route/0/radius",
        "/game/zones/zone_1/2",
        "/game/items/item_1/at/x",
    ];
    assert_eq!(
        found.map(|key| saved.pointer(key).unwrap().to_string()),
        [
            "[[[20.0,10.0],[22.0,10.0],[22.0,30.0],[20.0,30.0]]]",
            "30.0",
            "2.0",
            "[36.0,36.0]",
            "30.0"
        ]
    );
    (0..6).for_each(|_| window.click("Undo"));
    assert_eq!(std::fs::read_to_string(window.save("Save as…", "undone.toml")).unwrap(), LEVEL);
}

fn click_at(window: &mut Window, place: [f32; 2]) {
    let [x, y] = share(window, place);
    window.click_in("Field", x, y);
}

fn written(window: &Window, key: &str) -> serde_json::Value {
    let definition = Source::from_text("level", &window.text()).unwrap().definition().unwrap();
    serde_json::to_value(definition).unwrap().pointer(key).unwrap().clone()
}

/// The least and the most x of each wall, from left to right.
fn extents_of_walls(window: &Window) -> Vec<[f64; 2]> {
    let walls: Vec<Vec<[f64; 2]>> =
        serde_json::from_value(written(window, "/arena/obstacles")).unwrap();
    let extent = |wall: &Vec<[f64; 2]>| {
        [f64::min, f64::max].map(|pick| wall.iter().map(|corner| corner[0]).reduce(pick).unwrap())
    };
    let mut extents: Vec<_> = walls.iter().map(extent).collect();
    extents.sort_by(|a, b| a[0].total_cmp(&b[0]));
    extents
}

#[test]
fn a_mirror_gives_each_wall_its_image_and_a_door_and_a_patrol_are_drawn() {
    let mut window = editing();
    window.click("Mirror");
    window.click("Mirror left and right");
    drag(&mut window, "Wall", [14.0, 10.0], [16.0, 14.0]);
    assert_eq!(extents_of_walls(&window), [[2.0, 4.0], [14.0, 16.0], [24.0, 26.0]]);
    window.click("Copy the left half");
    assert_eq!(extents_of_walls(&window), [[2.0, 4.0], [14.0, 16.0], [24.0, 26.0], [36.0, 38.0]]);

    drag(&mut window, "Door", [16.0, 11.0], [24.0, 13.0]);
    assert_eq!(written(&window, "/game/doors/door_1/at/2").to_string(), "[24.0,13.0]");
    window.click("Patrol");
    click_at(&mut window, [10.0, 32.0]);
    click_at(&mut window, [30.0, 32.0]);
    assert_eq!(written(&window, "/teams/blue/route/1/x"), 30.0);
    assert_eq!(written(&window, "/teams/blue/patrol"), true);
}

#[test]
fn the_cells_of_a_grid_are_painted_and_erased() {
    let rows = r##"["#...", "....", "....", "...."]"##;
    let mut window = editing_text(&format!("arena = {{ scale = 10, grid = {rows} }}"));
    drag(&mut window, "Wall", [25.0, 5.0], [35.0, 5.0]);
    window.click("Erase");
    click_at(&mut window, [5.0, 35.0]);
    assert_eq!(written(&window, "/arena/grid").to_string(), r###"["....","....","....","..##"]"###);
}

#[test]
fn a_wall_right_across_is_said_to_cut_off_a_waypoint() {
    let mut window = editing();
    drag(&mut window, "Waypoint", [35.0, 20.0], [37.0, 20.0]);
    drag(&mut window, "Wall", [20.0, -0.6], [22.0, 40.6]);
    window.until("cannot reach waypoint 1");
    assert!(window.shows("Red ground is cut off"));
    window.click("Undo");
    window.until("Every team can get everywhere");
}

#[test]
fn a_new_level_is_drawn_evolved_and_explained_in_the_window_alone() {
    let mut window = Window::new(|_| Vec::new());
    window.click("Level");
    window.click("New level");
    window.until("Every team can get everywhere");
    window.click("Wall");
    window.drag_in("Field", [0.5, 0.4], [0.52, 0.6]);
    window.click("Launch");
    window.fill(eframe::egui::Role::SpinButton, "Generations", "2");
    window.press(eframe::egui::Key::Enter);
    window.click("Start");
    window.until("Finished");
    window.click("See the champion");
    window.until("runners stay free for");
    let run = dainte::internal::RunData::read(&window.folder.path().join("level")).unwrap();
    assert_eq!(run.definition.arena.obstacles.len(), 1);
}

#[test]
fn launch_starts_the_file_as_it_is_now() {
    let text = |runners: u32| {
        format!(
            "name = 'yard'\nteams = {{ taggers = {{}}, runners.players = {runners} }}\nevolve = {{ generations = 1, population = 4, test = 8 }}"
        )
    };
    let mut window = Window::new(|results| {
        std::fs::write(results.join("yard.toml"), text(5)).unwrap();
        vec![results.join("yard.toml")]
    });
    window.click("Launch");
    std::fs::write(window.folder.path().join("yard.toml"), text(12)).unwrap();
    window.ui.step();
    window.click("Start");
    window.until("Finished");
    let run = dainte::internal::RunData::read(&window.folder.path().join("yard")).unwrap();
    assert_eq!(run.settings.get("teams.runners.players"), Some("12"));
}
