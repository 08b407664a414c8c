//! Nothing overlaps, and nothing is cut off.

use crate::driver::Window;
use crate::*;
use eframe::egui::{LayerId, Rect, Role, ViewportId, WidgetRect, vec2};

/// Rounding to whole pixels may move an edge by this much.
const SLACK: f32 = 1.5;

/// What is wrong with the widgets of the last frame. Only content that has a scroll bar may be cut off along that.
fn faults(window: &Window) -> Vec<String> {
    let screen = window.ui.ctx.content_rect().expand(SLACK);
    let widgets: Vec<(WidgetRect, Role, String)> = window.ui.ctx.viewport(|viewport| {
        let all = &viewport.prev_pass.widgets;
        let described = all
            .get_layer(LayerId::background())
            .filter_map(|widget| Some((*widget, all.info(widget.id)?)));
        described
            .map(|(widget, info)| (widget, info.role, info.label.clone().unwrap_or_default()))
            .collect()
    });
    let bars: Vec<Rect> = widgets
        .iter()
        .filter(|widget| widget.1 == Role::ScrollBar)
        .map(|widget| widget.0.rect)
        .collect();
    let is_container = |role| {
        matches!(
            role,
            Role::ScrollBar | Role::Splitter | Role::Pane | Role::GenericContainer | Role::Unknown
        )
    };
    let leaves: Vec<_> = widgets
        .iter()
        .filter(|widget| !is_container(widget.1) && widget.0.interact_rect.is_positive())
        .collect();
    assert!(leaves.len() > 10);
    let mut faults = Vec::new();
    for (index, (WidgetRect { rect, interact_rect: seen, .. }, role, label)) in
        leaves.iter().enumerate()
    {
        let scrolls_down = bars.iter().any(|bar| {
            bar.height() > bar.width()
                && bar.right() > seen.left()
                && bar.y_range().expand(4.0).contains(seen.center().y)
        });
        let scrolls_across =
            bars.iter().any(|bar| bar.width() > bar.height() && bar.bottom() > seen.top());
        let lost = rect.size() - seen.size();
        if lost.x > SLACK && !scrolls_across
            || lost.y > SLACK && !scrolls_down
            || !screen.contains_rect(*seen)
        {
            faults.push(format!("{role:?} {label:?} at {rect:?} shows only in {seen:?}"));
        }
        for (other, _, other_label) in leaves[..index]
            .iter()
            .filter(|other| other.0.interact_rect.shrink(SLACK).intersects(seen.shrink(SLACK)))
        {
            faults.push(format!(
                "{role:?} {label:?} at {seen:?} overlaps {other_label:?} at {:?}",
                other.interact_rect
            ));
        }
    }
    faults
}

#[test]
fn every_widget_stays_in_its_panel_on_every_tab_at_each_size_with_six_teams_of_long_names() {
    let mut window = Window::new(|results| {
        let team = |number: usize| {
            let role = ["tagger", "runner"][number % 2];
            format!(
                "'the honourable company of the far northern marches, number {number}' = {{ role = '{role}', players = 2, brain = 'steering' }}\n"
            )
        };
        let file =
            results.join("an experiment whose file has a very long name indeed, as some do.toml");
        std::fs::write(&file, format!("[teams]\n{}", (0..6).map(team).collect::<String>()))
            .unwrap();
        let name = "name=a run whose name goes on and on, far beyond what any list has room for";
        let mut plan = dainte::internal::TournamentPlan::default();
        plan.entrants = ["evolve.budget=2", "game.duration=9", "game.duration=8"]
            .map(|change| {
                evolved(results, file.to_str().unwrap(), &[name, "evolve.generations=2", change])
            })
            .into();
        plan.game = Some(
            dainte::internal::RunData::read(&plan.entrants[0])
                .unwrap()
                .experiment(&Registry::default())
                .unwrap(),
        );
        let tournament = dainte::internal::Tournament::create(
            &plan,
            &Registry::default(),
            Destination::Under(results),
        )
        .unwrap();
        finished(tournament);
        vec![file, results.to_owned()]
    });
    window.click("Why it wins");
    window.until("Look closer");
    let tour = [
        "Why it wins",
        "In full",
        "Match",
        "Whole paths",
        "Where they go",
        "Where they are caught",
        "Progress",
        "Each stat",
        "Watch",
        "Champion",
        "Inspect a player",
        "Side by side",
        "Inspect a player",
        "Close",
        "Compare",
        "Curves",
        "Stats",
        "Styles and rivals",
        "Front",
        "Launch",
        "Audit",
        "Tune",
        "Ladder",
        "League",
        "Evolve",
        "Level",
        "Waypoint",
        "Watch",
        "Play against the champion",
        "Inspect a player",
        "Close",
    ];
    assert_nothing_overlaps(&mut window, &tour);
}

#[test]
fn every_widget_stays_in_its_panel_while_a_game_with_classes_and_actions_is_made() {
    let mut window = Window::new(|results| {
        let mut source = source("arena", &["game.duration=4", "classes.mage.stats.damage=80"]);
        source.set("name=audit").unwrap();
        let audit = dainte::internal::Audit::create(
            &source,
            &Registry::default(),
            Destination::Under(results),
        );
        finished(audit.unwrap());
        evolved(results, "arena", &["evolve.generations=1"]);
        std::fs::write(
            results.join("mine.toml"),
            dainte::internal::Preset::named("arena").unwrap().text,
        )
        .unwrap();
        vec![results.join("mine.toml"), results.to_owned()]
    });
    window.click("Level");
    window.until("Every team can get everywhere");
    window.retype("duration = ", "duration = 1");
    let path = window.folder.path().join("mine.toml");
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap() + "# A note.").unwrap();
    window.until("Keep both");
    let tour = [
        "Level",
        "Door",
        "Launch",
        "Tune",
        "Ladder",
        "Sandbox",
        "Inspect a player",
        "Close",
        "Why it wins",
        "audit-audit",
        "arena",
        "Watch",
        "Inspect a player",
        "Close",
    ];
    assert_nothing_overlaps(&mut window, &tour);
}

/// Clicks each label of a tour in turn, at each size.
fn assert_nothing_overlaps(window: &mut Window, tour: &[&str]) {
    // Only then does egui keep each widget's role and label.
    window.ui.ctx.all_styles_mut(|style| style.debug.show_interactive_widgets = true);
    let mut found = Vec::new();
    for (size, scale) in
        [(vec2(1280.0, 720.0), 1.0), (vec2(960.0, 600.0), 1.0), (vec2(960.0, 600.0), 2.0)]
    {
        // A dense display has the same points, and more pixels for each.
        let viewport = window.ui.input_mut().viewports.entry(ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(scale);
        window.ui.set_size(size).run_steps(3);
        assert_eq!(
            (window.ui.ctx.content_rect().size(), window.ui.ctx.pixels_per_point()),
            (size, scale)
        );
        for label in tour {
            window.click(label);
            window.ui.remove_cursor();
            window.settle();
            window.ui.run_steps(6);
            found.extend(
                faults(window)
                    .into_iter()
                    .map(|fault| format!("{size:?} at {scale}, after {label}: {fault}")),
            );
        }
    }
    assert!(
        found.is_empty(),
        "{} faults:\n{}",
        found.len(),
        found[..found.len().min(40)].join("\n")
    );
}
