//! The ways in which a proof can be wrong.

use crate::program::Theory;
use crate::term::{Atom, Term};

pub enum Fault {
    NoSuchClause,
    DisplayDiffers(u32),
    ClauseOfAnotherPredicate,
    NoSuchVariable(Atom),
    BindingDisagrees(Atom),
    HeadDiffers,
    UsesDiffer,
    LocalVariableBound(Atom),
    Cycle,
    SecondStep,
    /// With what the goal is.
    Unfitting(&'static str),
    FactOrRule,
    UnexpectedBindings,
    UnexpectedUses,
    NoStepFor(Term),
    DoesNotHold,
    NotRecomputable,
    NoSuchBranch,
    /// With the kind of obligation.
    Trusted(&'static str),
    AbsenceRefuted(Term),
    /// With the first answer that the run does give.
    NoAnswerOfARun(Option<Term>),
    NotAsked,
    Unreachable,
    WrongWitness(Atom),
    NoSuchQuestion,
    SecondRecord,
    TooFewClaims,
    AnswerMissing(Term),
    ExtraClaim,
    OutOfOrder,
    /// With the value of the objective in a better solution.
    Outdone(i64),
}

impl Fault {
    pub fn describe(&self, theory: &Theory) -> String {
        match self {
            Fault::NoSuchClause => "there is no such fact or rule".into(),
            Fault::DisplayDiffers(number) => format!("clause {number} of the program is different"),
            Fault::ClauseOfAnotherPredicate => "the cited clause belongs to another predicate".into(),
            Fault::NoSuchVariable(name) => format!("the cited clause has no variable {name}"),
            Fault::BindingDisagrees(name) => format!("the binding of {name} disagrees with the step"),
            Fault::HeadDiffers => "the goal is not an instance of the head of the cited clause".into(),
            Fault::UsesDiffer => "the uses are not the body of the cited clause".into(),
            Fault::LocalVariableBound(name) => {
                format!("{name} is only tested, so it must stay an unbound variable of its own")
            }
            Fault::Cycle => "the step depends on itself".into(),
            Fault::SecondStep => "the goal already has a step".into(),
            Fault::Unfitting(kind) => format!("the justification does not fit the goal, which is {kind}"),
            Fault::FactOrRule => "a fact is cited as a rule, or a rule as a fact".into(),
            Fault::UnexpectedBindings => "only a step by a clause has bindings".into(),
            Fault::UnexpectedUses => "only a step by a clause or a control has uses".into(),
            Fault::NoStepFor(goal) => format!("there is no step for {}", theory.show(goal)),
            Fault::DoesNotHold => "recomputed, the goal does not hold".into(),
            Fault::NotRecomputable => "the goal cannot be confirmed from the values shown".into(),
            Fault::NoSuchBranch => "the uses are not a branch of the control".into(),
            Fault::Trusted(kind) => format!("a strict check allows no obligation, and this one is {kind}"),
            Fault::AbsenceRefuted(goal) => format!("{} holds", theory.show(goal)),
            Fault::NoAnswerOfARun(None) => "a plain run of the question gives no answer".into(),
            Fault::NoAnswerOfARun(Some(first)) => {
                format!(
                    "a plain run of the question does not give this answer; its first is {}",
                    theory.show(first)
                )
            }
            Fault::NoSuchQuestion => "there is no question with this number".into(),
            Fault::SecondRecord => "the question already has a record".into(),
            Fault::TooFewClaims => "the proof has fewer claims than its records count".into(),
            Fault::AnswerMissing(answer) => {
                format!("the answer {} is not among the claims", theory.show(answer))
            }
            Fault::ExtraClaim => "a plain run does not give this answer, or not this often".into(),
            Fault::OutOfOrder => "a plain run gives this answer earlier".into(),
            Fault::Outdone(value) => {
                format!("the proof's labeling is not at its best: a solution has the value {value}")
            }
            Fault::NotAsked => "the claim is not an instance of a question".into(),
            Fault::Unreachable => "no claim depends on the step".into(),
            Fault::WrongWitness(name) => format!("{name} is not the witness that this firing invents"),
        }
    }
}
