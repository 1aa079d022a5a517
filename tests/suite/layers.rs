//! The structure that docs/architecture.md and docs/trust.md describe, held against the imports of
//! the source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// For each file, as `module/name`, the paths from the crate's root that it names outside its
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
                && !["tests", "oracle", "lib", "main"].contains(&name.rsplit('/').next().unwrap())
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
        let parent = file
            .rsplit_once('/')
            .filter(|_| root == "super::")
            .map_or("", |(parent, _)| parent);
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

/// The names in the first column of the table under a heading, row by row.
fn rows(page: &str, heading: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(page).unwrap();
    let section = text
        .split(heading)
        .nth(1)
        .unwrap()
        .split("\n## ")
        .next()
        .unwrap();
    let cells = section
        .lines()
        .filter(|line| line.starts_with("| `"))
        .map(|line| line.split('|').nth(1).unwrap());
    cells
        .map(|cell| {
            cell.split('`')
                .skip(1)
                .step_by(2)
                .map(String::from)
                .collect()
        })
        .collect()
}

#[test]
fn no_module_imports_from_a_later_layer() {
    let layers = rows("docs/architecture.md", "## Layers");
    let layer = |name: &str| {
        layers
            .iter()
            .position(|row| row.iter().any(|it| it == name))
            .unwrap_or_else(|| panic!("{name} is in no layer"))
    };
    for (file, paths) in imports() {
        for path in paths {
            assert!(
                module(&file) != "cli" || path[0] == "cli",
                "{file} goes around the public API"
            );
            assert!(
                layer(&path[0]) <= layer(module(&file)),
                "{file} imports {path:?}"
            );
        }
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
fn trusted_code_takes_only_candidates_from_the_rest() {
    let trusted = rows("docs/trust.md", "## What is trusted").concat();
    let is_trusted = |name: &str| trusted.iter().any(|it| it == name);
    assert!(is_trusted("certify") && !is_trusted("solve") && !is_trusted("explore"));
    for (file, paths) in imports()
        .into_iter()
        .filter(|(file, _)| is_trusted(module(file)))
    {
        for path in paths.into_iter().filter(|path| !is_trusted(&path[0])) {
            let is_plain_data =
                path[0] == "solve" && ["Settings", "Pair", "Assembled"].contains(&path[1].as_str());
            let asks_for_candidate = file == "minimax/inner"
                && ["maximize", "minimize", "saddle", "equilibrium"].contains(&path[1].as_str());
            assert!(
                is_plain_data || asks_for_candidate,
                "{file} imports {path:?}"
            );
        }
        let source = fs::read_to_string(format!("src/{file}.rs")).unwrap_or_default();
        assert!(!source.contains("nalgebra::"), "{file} uses nalgebra");
    }
}
