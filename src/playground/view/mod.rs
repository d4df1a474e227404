//! Terms as pictures. A view goes by the shape of a term, and knows no predicate.

mod draw;
mod precedent;
mod shape;
#[cfg(not(target_arch = "wasm32"))]
mod text;

use kernel::program::Theory;
use serde::Deserialize;

pub use draw::{Picture, PictureKind};
pub(super) use precedent::Precedent;
pub(super) use shape::{Form, Shape, Standard, side};
#[cfg(not(target_arch = "wasm32"))]
pub use text::drawing;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum ViewKind {
    Chessboard,
    Figure,
    Grid,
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
        let text = theory.sources.first().filter(|_| self.kind == ViewKind::Auto).map_or("", |it| &it.text);
        let commented = text.match_indices("view:").find_map(|(start, label)| {
            text[..start].trim_end_matches([' ', '\t']).strip_suffix(['%', '#'])?;
            let mut words =
                text[start + label.len()..].lines().next()?.split([' ', ',']).filter(|it| !it.is_empty());
            let kind = match words.next()? {
                "chessboard" | "board" => ViewKind::Chessboard,
                "figure" => ViewKind::Figure,
                "grid" => ViewKind::Grid,
                "none" => ViewKind::None,
                _ => return None,
            };
            Some(ViewChoice { kind, transposed: self.transposed != (words.next() == Some("transposed")) })
        });
        commented.unwrap_or(self)
    }
}
