//! The manual, followed page by page as a reader would.
//!
//! A page's commands are its indented lines that start with one of our programs, and they run in
//! order in one empty folder. A fenced block with `title="NAME"` is added to the file of that name.

use crate::*;
use std::io::Write;

/// Names a checkout of an earlier release, whose manual is then followed in place of today's.
const RELEASED: &str = "DAINTE_MANUAL";

fn pages() -> Vec<PathBuf> {
    let root = std::env::var_os(RELEASED).map_or_else(repository, PathBuf::from);
    let docs = std::fs::read_dir(root.join("docs")).unwrap();
    let docs = docs.map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    docs.chain([root.join("README.md")]).collect()
}

/// Whether a command of an earlier manual is among the breaks that the changelog quotes.
fn is_withdrawn(command: &str) -> bool {
    let changelog = std::fs::read_to_string(repository().join("CHANGELOG.md")).unwrap();
    std::env::var_os(RELEASED).is_some() && changelog.contains(&format!("`{command}`"))
}

/// Flags that make a command take a moment, and change nothing else about it.
fn brevity(words: &[String]) -> String {
    let has = |start: &str| words.iter().any(|word| word.starts_with(start));
    match words[1].as_str() {
        // The page goes on to check what this has tuned.
        "evolve" if has("results/tuned") => String::new(),
        "evolve" if has("--generations") || has("evolve.generations") => SMALL.to_owned(),
        "evolve" => format!("{SMALL} --generations 2"),
        // A shorter game would miss its targets.
        "play" if has("--check") => String::new(),
        "play" => "--set game.duration=2".to_owned(),
        "render" if words.iter().any(|word| word.ends_with(".gif")) => "--length 0.3".to_owned(),
        _ => String::new(),
    }
}

fn obey(desk: &Desk, line: &str) {
    let (typed, printed_to) = line.split_once(" > ").map_or((line, None), |(a, b)| (a, Some(b)));
    let words = shlex::split(typed).unwrap();
    if words[0] == "dainte-viewer" && words.get(1).is_none_or(|word| word != "render") {
        // The window needs a display, and has tests of its own.
        assert!(words[1..].iter().all(|path| desk.path(path).exists()), "{line}");
        return;
    }
    let mut command = desk.command(Path::new(PROGRAM).with_file_name(&words[0]), "");
    command.args(&words[1..]).args(brevity(&words).split_whitespace());
    let output = finish(command.spawn().expect("a plain `cargo test` builds both programs"));
    assert_eq!(output.status, Some(0), "{line}\n{}", output.err);
    if let Some(name) = printed_to {
        desk.write(name, output.out);
    }
}

/// Gives how many commands the page has.
fn follow(page: &Path) -> usize {
    let (desk, mut file, mut commands) = (Desk::new(), None, 0);
    for line in std::fs::read_to_string(page).unwrap().lines() {
        if line.starts_with("```") {
            file = line.split('"').nth(1).map(|name| {
                std::fs::File::options().create(true).append(true).open(desk.path(name)).unwrap()
            });
        } else if let Some(file) = &mut file {
            writeln!(file, "{line}").unwrap();
        } else if line.starts_with("    dainte") && is_withdrawn(line.trim()) {
            continue;
        } else if line.starts_with("    dainte ") || line.starts_with("    dainte-viewer") {
            obey(&desk, line.trim());
            commands += 1;
        }
    }
    commands
}

/// Makes a test for each page, and one that no page with commands is forgotten.
macro_rules! follow_pages {
    ($($page:ident),*) => {
        $(#[test]
        fn $page() {
            let is_it = |path: &PathBuf| path.file_stem().unwrap().eq_ignore_ascii_case(stringify!($page));
            assert!(follow(&pages().into_iter().find(is_it).unwrap()) > 0);
        })*

        #[test]
        fn every_other_page() {
            // The commands of python.md go on from its Python, so the package's tests follow it.
            let elsewhere = [$(stringify!($page),)* "python", "architecture"];
            for page in pages() {
                if !elsewhere.iter().any(|name| page.file_stem().unwrap().eq_ignore_ascii_case(name)) {
                    follow(&page);
                }
            }
        }
    };
}

mod every_command_works_in {
    use super::*;

    follow_pages!(
        readme, tutorial, evolution, robustness, games, levels, reference, viewer, formats, brains
    );
}

/// The part of a link that leads to a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&letter| letter.is_alphanumeric() || letter == '-').collect()
}

#[test]
fn every_link_of_the_manual_leads_somewhere() {
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted)
            };
            assert!(target.exists() && (wanted.is_empty() || has_heading()), "{page:?}: {link}");
        }
    }
}
