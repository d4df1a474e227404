//! Compares whole terminal sessions, with their messages and exit codes, to the pages in `snapshots/`.
//! `UPDATE_SNAPSHOTS=1 cargo test --test cli` rewrites the pages, for review in the diff.

use std::{env, fs};

use crate::folder::{Folder, pages};
use crate::transcript::{Block, blocks};

#[test]
fn sessions_are_as_recorded() {
    let mut wrong = String::new();
    for page in pages("tests/cli/snapshots") {
        let name = page.file_name().unwrap().to_str().unwrap();
        let folder = Folder::new(&format!("snapshot-{name}"));
        let recorded = fs::read_to_string(&page).unwrap();
        let mut changes = Vec::new();
        for block in blocks(&recorded) {
            match block {
                Block::File { name, text } => _ = folder.write(&name, text),
                Block::Console(exchanges) => changes.extend(exchanges.into_iter().filter_map(|exchange| {
                    let (printed, code) = folder.terminal(&exchange.command);
                    let printed = if code == 0 { printed } else { format!("{printed}[exit {code}]\n") };
                    (!exchange.matches(&printed)).then_some((exchange, printed))
                })),
            }
        }
        if env::var_os("UPDATE_SNAPSHOTS").is_some() {
            let mut lines: Vec<_> = recorded.lines().collect();
            for (exchange, printed) in changes.iter().rev() {
                lines.splice(exchange.lines.clone(), printed.lines());
            }
            fs::write(&page, lines.join("\n") + "\n").unwrap();
        } else {
            for (exchange, printed) in changes {
                wrong += &format!("\n{name}:{}: {}\n{printed}", exchange.lines.start, exchange.command);
            }
        }
    }
    assert!(wrong.is_empty(), "these print something else:\n{wrong}");
}
