//! What the compiler does not hold of the structure that docs/architecture.md describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The crates inside src, each with those of them that it may use.
const CRATES: [(&str, &[&str]); 7] = [
    ("core", &[]),
    ("solve", &["core"]),
    ("lang", &["core"]),
    ("proof", &["core", "lang"]),
    ("prover", &["core", "lang", "proof"]),
    ("eval", &["core", "lang", "solve"]),
    (
        "search",
        &["core", "eval", "lang", "proof", "prover", "solve"],
    ),
];

/// For each file, as `crate/module/name`, the paths within its crate that it names outside its
/// comments and tests.
fn imports() -> BTreeMap<String, Vec<Vec<String>>> {
    let mut imports = BTreeMap::new();
    let mut folders = vec![Path::new("src").to_owned()];
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            let name = path
                .strip_prefix("src")
                .unwrap()
                .with_extension("")
                .to_string_lossy()
                .replace('\\', "/");
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().unwrap() == "rs"
                && !["tests", "lib", "main"].contains(&name.rsplit('/').next().unwrap())
            {
                let file = name.trim_end_matches("/mod").to_owned();
                imports.insert(
                    file.clone(),
                    paths(&file, &fs::read_to_string(path).unwrap()),
                );
            }
        }
    }
    imports
}

fn paths(file: &str, source: &str) -> Vec<Vec<String>> {
    let lines = source.lines().take_while(|line| *line != "#[cfg(test)]");
    let code: String = lines.map(|line| line.split("//").next().unwrap()).collect();
    let mut paths = Vec::new();
    for (start, root) in code
        .match_indices("crate::")
        .chain(code.match_indices("super::"))
    {
        let rest = &code[start + root.len()..];
        let (stem, after) = rest.split_at(
            rest.find(|c: char| !c.is_alphanumeric() && !"_:".contains(c))
                .unwrap(),
        );
        let names = after
            .strip_prefix('{')
            .filter(|_| stem.is_empty() || stem.ends_with(':'));
        let parent = match root {
            "super::" => file.rsplit_once('/').map_or("", |(parent, _)| parent),
            _ => CRATES
                .iter()
                .map(|it| it.0)
                .find(|it| *it == module(file))
                .unwrap_or(""),
        };
        for name in names
            .map_or("", |names| names.split('}').next().unwrap())
            .trim_end_matches([',', ' '])
            .split(',')
        {
            let path = format!("{parent}/{stem}{}", name.trim());
            paths.push(
                path.split([':', '/'])
                    .filter(|part| !part.is_empty())
                    .map(String::from)
                    .collect(),
            );
        }
    }
    paths.retain(|path: &Vec<String>| !path.is_empty());
    paths
}

fn module(file: &str) -> &str {
    file.split('/').next().unwrap()
}

#[test]
fn each_crate_uses_only_those_that_it_may() {
    for (name, allowed) in CRATES {
        let manifest = fs::read_to_string(format!("src/{name}/Cargo.toml")).unwrap();
        let lines = manifest.lines();
        let used = lines.filter_map(|it| it.strip_prefix("minimax-check-")?.split('.').next());
        assert_eq!(Vec::from_iter(used), allowed, "{name}");
        let is_trusted = !["solve", "prover", "search"].contains(&name);
        let (needs, _) = manifest
            .split_once("[dev-dependencies]")
            .unwrap_or((&manifest, ""));
        assert!(!(is_trusted && needs.contains("nalgebra")), "{name}");
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let imports = imports();
    let file_of = |path: &Vec<String>| {
        (1..=path.len())
            .rev()
            .map(|k| path[..k].join("/"))
            .find(|it| imports.contains_key(it))
    };
    let mut needs: BTreeMap<_, BTreeSet<String>> = BTreeMap::new();
    for (file, paths) in &imports {
        needs
            .entry(file.clone())
            .or_default()
            .extend(paths.iter().filter_map(file_of).filter(|it| it != file));
        // A module needs its files, so a file that imports through its own module closes a circle.
        if let Some((parent, _)) = file.rsplit_once('/') {
            needs.entry(parent.into()).or_default().insert(file.clone());
        }
    }
    while let Some(leaf) = needs
        .iter()
        .find(|(_, it)| it.iter().all(|file| !needs.contains_key(file)))
        .map(|it| it.0.clone())
    {
        needs.remove(&leaf);
    }
    assert!(
        imports.len() > 100 && needs.is_empty(),
        "in or above a circle: {:?}",
        needs.keys()
    );
}

#[test]
fn eval_names_the_solver_once_and_the_program_only_what_is_public() {
    let source = |file: &String| fs::read_to_string(format!("src/{file}.rs")).unwrap_or_default();
    for (file, paths) in imports() {
        let names_solver = module(&file) == "eval" && source(&file).contains("minimax_check_solve");
        assert_eq!(names_solver, file == "eval/given/solver", "{file}");
        let goes_around =
            paths.iter().any(|it| it[0] != "cli") || source(&file).contains("minimax_check_");
        assert!(module(&file) != "cli" || !goes_around, "{file}");
    }
}
