//! Terms as pictures. A view goes by the shape of a term, and knows no predicate.

mod chart;
mod draw;
mod precedent;
mod shape;
mod tasks;
#[cfg(not(target_arch = "wasm32"))]
mod text;

use kernel::program::Theory;
use serde::Deserialize;

pub use draw::{Picture, PictureKind};
pub(super) use precedent::Precedent;
pub(super) use shape::{Form, Shape, Standard, side};
pub(super) use tasks::{Grouping, MAX_TASKS};
#[cfg(not(target_arch = "wasm32"))]
pub use text::drawing;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum ViewKind {
    Chessboard,
    Figure,
    Grid,
    Gantt,
    None,
    /// What a `view:` comment says, or else what fits the answer.
    #[default]
    Auto,
}

impl From<PictureKind> for ViewKind {
    fn from(kind: PictureKind) -> ViewKind {
        match kind {
            PictureKind::Chessboard => ViewKind::Chessboard,
            PictureKind::Figure => ViewKind::Figure,
            PictureKind::Grid => ViewKind::Grid,
            PictureKind::Gantt => ViewKind::Gantt,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ViewChoice {
    pub kind: ViewKind,
    /// Rows and columns swapped.
    pub transposed: bool,
}

impl ViewChoice {
    /// This choice, with `Auto` replaced by what a `view:` comment of the program says.
    pub(super) fn or_comment(self, theory: &Theory) -> ViewChoice {
        let words = if self.kind == ViewKind::Auto { commented_words(theory) } else { Vec::new() };
        let Some(kind) = words.first().and_then(|word| kind_named(word)) else { return self };
        ViewChoice { kind, transposed: self.transposed != words.contains(&"transposed") }
    }
}

fn kind_named(word: &str) -> Option<ViewKind> {
    Some(match word {
        "chessboard" | "board" => ViewKind::Chessboard,
        "figure" => ViewKind::Figure,
        "grid" => ViewKind::Grid,
        "gantt" => ViewKind::Gantt,
        "none" => ViewKind::None,
        _ => return None,
    })
}

/// The name of a view in the program's first `view:` comment that has one, and the options that follow it.
fn commented_words(theory: &Theory) -> Vec<&str> {
    let text = theory.sources.first().map_or("", |it| &it.text);
    let commented = text.match_indices("view:").find_map(|(start, label)| {
        text[..start].trim_end_matches([' ', '\t']).strip_suffix(['%', '#'])?;
        let mut words =
            text[start + label.len()..].lines().next()?.split([' ', ',']).filter(|it| !it.is_empty());
        let name = words.next().filter(|word| kind_named(word).is_some())?;
        let options = words.take_while(|word| ["transposed", "durations", "ends"].contains(word));
        Some(std::iter::once(name).chain(options).collect())
    });
    commented.unwrap_or_default()
}
