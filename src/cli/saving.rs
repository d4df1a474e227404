//! What becomes of the files that a program has written. The program may be a stranger's, and chose their names.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use crate::console::Console;
use crate::failure::Failure;
use crate::files::reason;
use crate::reach::Reach;

const NAMES_SHOWN: usize = 5;

/// Saves the files below `folder`, or else says that they are lost. One that cannot be saved does not stop the rest.
pub fn settle<'a>(
    files: impl Iterator<Item = (&'a str, &'a [u8])>,
    folder: Option<&Path>,
    console: &Console,
) -> Result<(), Failure> {
    let files = Vec::from_iter(files);
    if files.is_empty() {
        return Ok(());
    }
    let Some(folder) = folder else {
        console.message(&unsaved(&files));
        return Ok(());
    };
    let root = fs::create_dir_all(folder)
        .and_then(|()| folder.canonicalize())
        .map_err(|error| Failure::Usage(format!("--save-files {}: {}", folder.display(), reason(&error))))?;
    let (mut taken, mut lost) = (HashSet::new(), 0);
    for (name, content) in files {
        let inner = inner_path(name);
        match save(&root, &inner, content, &mut taken) {
            Ok(()) => console.message(&format!("saved {:?}\n", folder.join(inner))),
            Err(error) => {
                lost += 1;
                console.message(&format!("cannot save {name:?}: {}\n", reason(&error)));
            }
        }
    }
    if lost == 0 {
        Ok(())
    } else {
        Err(Failure::Usage(format!("{lost} of the written files could not be saved")))
    }
}

fn unsaved(files: &[(&str, &[u8])]) -> String {
    let mut names =
        Vec::from_iter(files.iter().take(NAMES_SHOWN).map(|(name, _)| format!("{name:?}"))).join(", ");
    if files.len() > NAMES_SHOWN {
        names += &format!(" and {} more", files.len() - NAMES_SHOWN);
    }
    format!("note: the program wrote {names} in memory only; nothing was saved without --save-files FOLDER\n")
}

/// The name without its root and its `..`.
fn inner_path(name: &str) -> PathBuf {
    Path::new(name).components().filter(|part| matches!(part, Component::Normal(_))).collect()
}

fn save(root: &Path, inner: &Path, content: &[u8], taken: &mut HashSet<PathBuf>) -> io::Result<()> {
    let path = Reach(vec![root.to_owned()]).resolve(&root.join(inner)).filter(|path| path != root);
    let path = path.ok_or_else(|| io::Error::other("a link leads it out of the folder"))?;
    if !taken.insert(path.clone()) {
        return Err(io::Error::other("another of the files has been saved in its place"));
    }
    fs::create_dir_all(path.parent().unwrap_or(root))?;
    // An old file is replaced and not written to, since it may have another name outside the folder.
    if path.is_file() {
        fs::remove_file(&path)?;
    }
    File::create_new(path)?.write_all(content)
}
