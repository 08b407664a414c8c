//! No modules import each other in a circle.
//!
//! A module and those inside it are one unit, so a child may use what its parent defines. Among
//! the children of any one module, imports must run one way.

use crate::repository;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use syn::visit::{self, Visit};

/// The names that lead from a crate's root to a module or an item.
type Route = Vec<String>;

/// What one file mentions, as it is written there.
#[derive(Default)]
struct Module {
    /// By the name that they get in the file.
    imports: BTreeMap<String, Route>,
    mentions: Vec<Route>,
    children: Vec<String>,
}

impl Module {
    fn add_import(&mut self, mut route: Route, tree: &syn::UseTree) {
        let (last, name) = match tree {
            syn::UseTree::Path(path) => {
                route.push(path.ident.to_string());
                return self.add_import(route, &path.tree);
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.add_import(route.clone(), item));
            }
            syn::UseTree::Glob(_) => return self.mentions.push(route),
            syn::UseTree::Name(used) => (&used.ident, &used.ident),
            syn::UseTree::Rename(used) => (&used.ident, &used.rename),
        };
        route.extend((last != "self").then(|| last.to_string()));
        let name = if name == "self" { route.last().unwrap().clone() } else { name.to_string() };
        self.mentions.push(route.clone());
        self.imports.insert(name, route);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_import(Route::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.mentions.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    // A module that is written within a file holds tests or a helper of that file.
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.children.extend(item.content.is_none().then(|| item.ident.to_string()));
    }
}

#[derive(Default)]
struct Crate(BTreeMap<Route, Module>);

impl Crate {
    fn read(&mut self, source: &Path, route: Route) {
        let stem = source.join(route.join("/"));
        let files = [stem.join("lib.rs"), stem.join("mod.rs"), stem.with_extension("rs")];
        let text = files.iter().find_map(|file| std::fs::read_to_string(file).ok()).unwrap();
        let mut module = Module::default();
        module.visit_file(&syn::parse_file(&text).unwrap());
        for child in &module.children {
            self.read(source, [&route[..], std::slice::from_ref(child)].concat());
        }
        self.0.insert(route, module);
    }

    /// The module that defines what `mention` means in the module `from`, through any re-exports.
    fn home(&self, from: &Route, mention: &[String]) -> Route {
        let Some((first, rest)) = mention.split_first() else { return from.clone() };
        let module = &self.0[from];
        match first.as_str() {
            "crate" => self.home(&Route::new(), rest),
            "self" => self.home(from, rest),
            "super" => self.home(&from[..from.len() - 1].to_vec(), rest),
            _ if module.children.contains(first) => {
                self.home(&[&from[..], &mention[..1]].concat(), rest)
            }
            _ => match module.imports.get(first).filter(|route| route[0] != *first) {
                Some(route) => self.home(from, &[route, rest].concat()),
                None => from.clone(),
            },
        }
    }

    /// Pairs of modules with one parent, of which the first uses the second.
    fn uses(&self) -> BTreeSet<(String, String)> {
        let mut uses = BTreeSet::new();
        for (user, module) in &self.0 {
            for used in module.mentions.iter().map(|mention| self.home(user, mention)) {
                if let Some(fork) = user.iter().zip(&used).position(|(a, b)| a != b) {
                    uses.insert((user[..=fork].join("::"), used[..=fork].join("::")));
                }
            }
        }
        uses
    }
}

/// The uses that are left when all that lead into or out of a circle are taken away.
fn circles(source: &Path) -> BTreeSet<(String, String)> {
    let mut modules = Crate::default();
    modules.read(source, Route::new());
    let mut uses = modules.uses();
    assert!(!uses.is_empty());
    loop {
        let before = uses.clone();
        uses.retain(|(user, used)| {
            before.iter().any(|other| other.1 == *user)
                && before.iter().any(|other| other.0 == *used)
        });
        if uses == before {
            return uses;
        }
    }
}

#[test]
fn no_crate_has_a_circle_of_imports() {
    for name in ["sim", "optimizer", "viewer"] {
        let found = circles(&repository().join(name).join("src"));
        assert!(found.is_empty(), "in {name}: {found:#?}");
    }
}

#[test]
fn a_circle_is_found_through_a_re_export_and_an_inner_module() {
    let desk = crate::Desk::new();
    desk.write("lib.rs", "mod a; mod b; mod c; pub use a::A;");
    desk.write("a.rs", "use crate::b::{self, B}; use crate::c::C; pub struct A(B, C);");
    desk.write("b/mod.rs", "mod inner; pub struct B;");
    desk.write("c.rs", "pub struct C;");
    desk.write("b/inner.rs", "use super::B;");
    assert!(circles(desk.0.path()).is_empty());
    desk.write("b/inner.rs", "fn make() -> crate::A { todo!() }");
    let pair = |user: &str, used: &str| (user.to_owned(), used.to_owned());
    assert_eq!(circles(desk.0.path()), [pair("a", "b"), pair("b", "a")].into());
}
