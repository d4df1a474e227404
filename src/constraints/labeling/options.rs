//! The options of `labeling/2`.

use kernel::term::Term;

use crate::constraints::model::{items, wrong_value};
use crate::constraints::{ModelError, Posted, Solver, Variable};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Selection {
    #[default]
    Leftmost,
    /// The smallest domain.
    FirstFail,
    /// The smallest domain, then the most constraints.
    MostConstrained,
    LeastMinimum,
    GreatestMaximum,
    Auto,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Branching {
    /// One value, or else not that value.
    #[default]
    Step,
    /// Each value of the same variable in turn.
    Enumerate,
    Bisect,
}

#[derive(Clone, Copy)]
pub(super) struct Objective {
    pub variable: Variable,
    pub maximise: bool,
}

#[derive(Default)]
pub(super) struct Options {
    pub selection: Option<Selection>,
    pub descending: Option<bool>,
    pub branching: Option<Branching>,
    /// Most important first.
    pub objectives: Vec<Objective>,
}

fn choose<T: Copy + PartialEq>(slot: &mut Option<T>, choice: T, options: &Term) -> Posted {
    let fault = match slot.replace(choice) {
        Some(earlier) if earlier == choice => "nonrepeating_labeling_options",
        Some(_) => "consistent_labeling_options",
        None => return Ok(()),
    };
    Err(ModelError::Domain(fault, options.clone()))
}

impl Options {
    /// Whether the order of the answers is the same however far the domains are narrowed. Taking the least value of the
    /// variable that has the least of all orders them by when each value is reached.
    pub fn ignores_domains(&self) -> bool {
        let is_stepping = self.branching.unwrap_or_default() == Branching::Step;
        match self.selection.unwrap_or_default() {
            Selection::Leftmost => true,
            Selection::LeastMinimum => is_stepping && self.descending != Some(true),
            Selection::GreatestMaximum => is_stepping && self.descending == Some(true),
            Selection::FirstFail | Selection::MostConstrained | Selection::Auto => false,
        }
    }

    /// The objectives, each with whether it is to be greatest.
    pub fn aims(&self) -> Vec<(Variable, bool)> {
        self.objectives.iter().map(|objective| (objective.variable, objective.maximise)).collect()
    }

    /// Makes a variable for each objective.
    pub fn read(solver: &mut Solver, list: &Term) -> Posted<Options> {
        let mut options = Options::default();
        for option in items(list)? {
            match option.parts() {
                Some(("leftmost", [])) => choose(&mut options.selection, Selection::Leftmost, list)?,
                Some(("ff", [])) => choose(&mut options.selection, Selection::FirstFail, list)?,
                Some(("ffc", [])) => choose(&mut options.selection, Selection::MostConstrained, list)?,
                Some(("min", [])) => choose(&mut options.selection, Selection::LeastMinimum, list)?,
                Some(("max", [])) => choose(&mut options.selection, Selection::GreatestMaximum, list)?,
                Some(("auto", [])) => choose(&mut options.selection, Selection::Auto, list)?,
                Some((order @ ("up" | "down"), [])) => {
                    choose(&mut options.descending, order == "down", list)?
                }
                Some(("step", [])) => choose(&mut options.branching, Branching::Step, list)?,
                Some(("enum", [])) => choose(&mut options.branching, Branching::Enumerate, list)?,
                Some(("bisect", [])) => choose(&mut options.branching, Branching::Bisect, list)?,
                Some((aim @ ("min" | "max"), [expression])) => {
                    options
                        .objectives
                        .push(Objective { variable: solver.evaluate(expression)?, maximise: aim == "max" });
                }
                _ => return Err(wrong_value("labeling_option", option)),
            }
        }
        Ok(options)
    }
}
