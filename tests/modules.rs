//! The modules form layers: none imports one that imports it, directly or through others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The top-level modules that a file or a folder names after `crate::`.
fn imports(path: &Path) -> BTreeSet<String> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|it| imports(&it.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap_or_default();
    let word = |rest: &str| rest.chars().take_while(|c| c.is_lowercase() || *c == '_').collect();
    text.split("crate::").skip(1).map(word).collect()
}

#[test]
fn no_module_imports_one_that_imports_it() {
    let entries = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap();
    let module =
        |path: &Path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), imports(path));
    let mut left: BTreeMap<_, _> = entries.map(|it| module(&it.unwrap().path())).collect();
    while !left.is_empty() {
        let is_lowest = |(name, imports): &(&String, &BTreeSet<String>)| {
            imports.iter().all(|other| other == *name || !left.contains_key(other))
        };
        let lowest = left.iter().find(is_lowest).unwrap_or_else(|| panic!("a cycle in {left:?}"));
        left.remove(&lowest.0.clone());
    }
}
