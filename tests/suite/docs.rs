//! The docs do what they say. Their Rust blocks run as doctests, from src/lib.rs.

use crate::cli::PROGRAM;
use minimax_check::paper;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn pages() -> Vec<PathBuf> {
    let all = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path());
    all.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain(["README.md".into()])
        .collect()
}

/// Runs the `console` blocks of a page in a fresh folder. Each line shown must be printed, in
/// order, and `…` stands for any text. A `text` block that starts with `# NAME.txt` is that file.
fn follow(page: &Path) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let text = fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    let mut commands = 0;
    fs::create_dir_all(folder.path().join("examples/models")).unwrap();
    let files = ["examples", "examples/models"]
        .into_iter()
        .flat_map(|it| fs::read_dir(it).unwrap());
    for file in files.map(|it| it.unwrap().path()).filter(|it| it.is_file()) {
        fs::copy(&file, folder.path().join(&file)).unwrap();
    }
    for block in text.split("```").skip(1).step_by(2) {
        if let Some((name, _)) = block
            .strip_prefix("text\n# ")
            .and_then(|rest| rest.split_once(".txt\n"))
        {
            fs::write(
                folder.path().join(format!("{name}.txt")),
                &block["text\n".len()..],
            )
            .unwrap();
        }
        for transcript in block
            .strip_prefix("console")
            .unwrap_or("")
            .split("\n$ minimax-check ")
            .skip(1)
        {
            let (arguments, shown) = transcript.split_once('\n').unwrap_or((transcript, ""));
            let output = Command::new(PROGRAM)
                .current_dir(&folder)
                .args(arguments.split_whitespace())
                .output()
                .unwrap();
            let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            let mut lines = printed.lines();
            for line in shown
                .lines()
                .filter(|line| !line.trim_matches([' ', '…']).is_empty())
            {
                let found = lines
                    .any(|printed| line.split('…').all(|piece| printed.contains(piece.trim())));
                assert!(
                    found,
                    "{}: `{arguments}` does not print\n{line}\nbut\n{printed}",
                    page.display()
                );
            }
            assert!(
                output.status.code() != Some(2) || shown.contains("error:"),
                "{arguments}: {printed}"
            );
            commands += 1;
        }
    }
    commands
}

#[test]
#[ignore = "long"]
fn transcripts_are_what_the_program_prints() {
    assert!(pages().iter().map(|page| follow(page)).sum::<usize>() >= 15);
}

/// As GitHub makes them of the headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase();
        let kept = words.replace(|c: char| !c.is_alphanumeric() && !"- _".contains(c), "");
        kept.replace(' ', "-")
    };
    let text = fs::read_to_string(page).unwrap();
    let headings = text.lines().filter(|line| line.starts_with('#'));
    headings.map(anchor).collect()
}

#[test]
fn links_lead_somewhere() {
    for page in pages().into_iter().chain(["CHANGELOG.md".into()]) {
        for rest in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let (link, _) = rest.split_once(')').unwrap();
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.clone(),
                _ => page.with_file_name(file),
            };
            let is_found = match anchor {
                "" => target.exists(),
                _ => anchors(&target).iter().any(|it| it == anchor),
            };
            assert!(is_found, "{}: {link}", page.display());
        }
    }
}

#[test]
fn every_equation_and_every_claim_is_accounted_for() {
    let page = fs::read_to_string("docs/equations.md").unwrap();
    let cells = page
        .lines()
        .filter_map(|line| line.strip_prefix("| ("))
        .filter_map(|row| row.split('|').next());
    let numbers = |piece: &str| {
        piece
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|number| number.parse::<u32>().ok())
            .collect::<Vec<_>>()
    };
    let mut covered: Vec<_> = cells
        .flat_map(|cell| cell.split(','))
        .map(numbers)
        .filter(|ends| !ends.is_empty())
        .flat_map(|ends| ends[0]..=ends[ends.len() - 1])
        .collect();
    covered.sort_unstable();
    covered.dedup();
    assert_eq!(covered, (1..=115).collect::<Vec<_>>());
    paper::claims().iter().for_each(|claim| {
        assert!(
            page.contains(&format!("`{}`", claim.id())),
            "{}",
            claim.id()
        )
    });
}
