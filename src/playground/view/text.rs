//! A picture as lines of text, for a terminal.

use super::{Picture, PictureKind, Precedent, ViewChoice};
use crate::api::Answer;

/// The picture that the page would show for an answer, if there is one. Each line ends in a newline.
pub fn drawing(answer: &Answer) -> Option<String> {
    let ((theory, instance), first) = (answer.instance(), answer.first());
    let precedent = Precedent::new(theory, first.goal.as_ref(), &first.instance);
    precedent.picture(theory, instance, ViewChoice::default()).map(|picture| picture.text())
}

impl Picture {
    fn text(&self) -> String {
        let mut cells = vec!["."; self.rows * self.columns];
        for mark in &self.marks {
            cells[mark.row * self.columns + mark.column] = match self.kind {
                PictureKind::Chessboard => "Q",
                PictureKind::Figure => "#",
                PictureKind::Grid => mark.text.as_deref().unwrap_or("."),
            };
        }
        let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(1);
        let line = |row: &[&str]| {
            let boxes = row.chunks(self.box_side.unwrap_or(self.columns)).map(|cells| {
                let padded =
                    cells.iter().map(|cell| format!("{:>width$}", cell.replace(char::is_control, " ")));
                padded.collect::<Vec<_>>().join(" ")
            });
            boxes.collect::<Vec<_>>().join(" | ") + "\n"
        };
        let mut text = String::new();
        for (index, row) in cells.chunks(self.columns.max(1)).enumerate() {
            if let Some(side) = self.box_side.filter(|side| index > 0 && index % side == 0) {
                text += &vec!["-".repeat(side * (width + 1) - 1); side].join("-+-");
                text.push('\n');
            }
            text += &line(row);
        }
        text
    }
}
