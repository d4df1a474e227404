//! Runs the examples in the README and the manual.

use std::fs;

use crate::folder::{Folder, pages};
use crate::transcript::{Block, Exchange, blocks};

/// Blocks that install or build are not examples of the command.
fn is_example(exchanges: &[Exchange]) -> bool {
    let others = ["cargo ", "cd ", "git ", "make ", "node ", "npm "];
    !exchanges.iter().any(|exchange| others.iter().any(|other| exchange.command.starts_with(other)))
}

#[test]
fn every_example_prints_what_its_page_says() {
    let (mut run, mut wrong) = (0, String::new());
    for page in [pages("."), pages("docs")].concat() {
        let name = page.file_name().unwrap().to_str().unwrap();
        let folder = Folder::new(&format!("manual-{name}"));
        for block in blocks(&fs::read_to_string(&page).unwrap()) {
            match block {
                Block::File { name, text } => _ = folder.write(&name, text),
                Block::Console(exchanges) if is_example(&exchanges) => {
                    for exchange in exchanges {
                        run += 1;
                        let command = exchange.command.replace("target/release/hornbook", "hornbook");
                        let (printed, code) = folder.terminal(&command);
                        // A page may leave out the messages, but not those of an error.
                        let matches_quietly = || code != 1 && exchange.matches(&folder.shell(&command).0);
                        if !exchange.matches(&printed) && !matches_quietly() {
                            let start: Vec<_> = printed.lines().take(40).collect();
                            wrong += &format!(
                                "\n{name}:{}: {command}\n{}\n",
                                exchange.lines.start,
                                start.join("\n")
                            );
                        }
                    }
                }
                Block::Console(_) => {}
            }
        }
    }
    assert!(wrong.is_empty(), "these print something else:\n{wrong}");
    assert!(run >= 10, "only {run} examples were found");
}
