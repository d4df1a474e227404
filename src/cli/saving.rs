//! What becomes of the files that a program has written. The program may be a stranger's, and chose their names.

use std::collections::HashSet;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use crate::console::Console;
use crate::failure::Failure;
use crate::files::reason;
use crate::reach::Reach;

const NAMES_SHOWN: usize = 5;
const ELSEWHERE: &str = "outside";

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

/// A name that starts at the root or above the working folder must not take the place of one that does not.
fn inner_path(name: &str) -> PathBuf {
    let parts = Path::new(name).components().filter(|part| *part != Component::CurDir);
    let (names, others): (Vec<_>, Vec<_>) = parts.partition(|part| matches!(part, Component::Normal(_)));
    let mut path = PathBuf::from(if others.is_empty() { "" } else { ELSEWHERE });
    path.extend(names);
    path
}

fn save(root: &Path, inner: &Path, content: &[u8], taken: &mut HashSet<PathBuf>) -> io::Result<()> {
    let path = Reach(vec![root.to_owned()]).resolve(&root.join(inner)).filter(|path| path != root);
    let path = path.ok_or_else(|| io::Error::other("a link leads it out of the folder"))?;
    // Other tools obey what is in `.git` and its like.
    let mut parts = path.strip_prefix(root).unwrap_or(&path).iter();
    if parts.any(|part| part.as_encoded_bytes().starts_with(b".")) {
        return Err(io::Error::other("hidden files and folders are left alone"));
    }
    if !taken.insert(path.clone()) {
        return Err(io::Error::other("another of the files has been saved in its place"));
    }
    let permissions = match path.metadata() {
        Ok(old) if !old.is_file() => return Err(io::Error::other("a folder or a device has its name")),
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        old => old.ok().map(|old| old.permissions()),
    };
    fs::create_dir_all(path.parent().unwrap_or(root))?;
    replace(&path, content, permissions)
}

/// An old file stays until the new one is whole. It is not written to, since it may have another name outside the folder.
fn replace(path: &Path, content: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    let draft = path.with_file_name(format!(".hornbook-{}", std::process::id()));
    let mut file = File::create_new(&draft)?;
    let written =
        permissions.map_or(Ok(()), |it| file.set_permissions(it)).and_then(|()| file.write_all(content));
    drop(file);
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| _ = fs::remove_file(&draft))
}
