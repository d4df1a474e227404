//! Settling the conditional answers of a group of tables that can gain no more.
//!
//! Their derivations form a ground program. Its well-founded model is found by unit propagation,
//! alternating with the removal of unfounded sets: answers that only one another support.

use super::delays::Literal;
use super::schedule::Open;
use crate::engine::proving::lemma::{LemmaId, Lemmas};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Truth {
    True,
    False,
    Undecided,
}

struct Answer {
    table: usize,
    truth: Truth,
    /// How many of its rules may still hold.
    live_rules: usize,
    /// The rule that shows it true, or at least possible.
    support: Option<usize>,
    /// The rules that have it as a literal.
    used_by: Vec<usize>,
}

struct Rule {
    head: usize,
    lemma: Option<LemmaId>,
    /// How many of its literals are not known to be true, and how many of those are answers.
    unproved: usize,
    unproved_answers: usize,
    is_refuted: bool,
}

struct Goal {
    /// The index of its first answer.
    first: usize,
    /// How many of its answers are not known to be false.
    possible: usize,
    negated_by: Vec<usize>,
}

pub(super) struct Residual {
    goals: Vec<Goal>,
    answers: Vec<Answer>,
    rules: Vec<Rule>,
    /// The answers that have been decided, and whose consequences are still to be drawn.
    decided: Vec<usize>,
}

impl Residual {
    /// `base` is the position of the group's first table.
    pub fn of(group: &[Open], base: usize) -> Residual {
        let mut residual =
            Residual { goals: Vec::new(), answers: Vec::new(), rules: Vec::new(), decided: Vec::new() };
        for (table, open) in group.iter().enumerate() {
            let first = residual.answers.len();
            let answers = open.table.answers.borrow();
            for index in 0..answers.rows.len() {
                let truth = if answers.is_true(index) {
                    Truth::True
                } else if answers.is_gone(index) {
                    Truth::False
                } else {
                    Truth::Undecided
                };
                if truth != Truth::Undecided {
                    residual.decided.push(residual.answers.len());
                }
                residual.answers.push(Answer {
                    table,
                    truth,
                    live_rules: 0,
                    support: None,
                    used_by: Vec::new(),
                });
            }
            residual.goals.push(Goal {
                first,
                possible: residual.answers.len() - first,
                negated_by: Vec::new(),
            });
        }
        for (table, open) in group.iter().enumerate() {
            for derivation in &open.derivations {
                let head = residual.goals[table].first + derivation.answer;
                residual.add_rule(head, &derivation.literals, derivation.lemma, base);
            }
        }
        residual
    }

    fn add_rule(&mut self, head: usize, literals: &[Literal], lemma: Option<LemmaId>, base: usize) {
        let index = self.rules.len();
        let mut rule = Rule { head, lemma, unproved: literals.len(), unproved_answers: 0, is_refuted: false };
        for literal in literals {
            let goal = |table: usize| table.checked_sub(base).filter(|table| *table < self.goals.len());
            match *literal {
                Literal::Holds { table, answer } => {
                    let used =
                        goal(table).and_then(|table| self.answers.get_mut(self.goals[table].first + answer));
                    if let Some(used) = used {
                        used.used_by.push(index);
                        rule.unproved_answers += 1;
                    }
                }
                Literal::Fails { table } => match goal(table).map(|table| &mut self.goals[table]) {
                    Some(goal) if goal.possible == 0 => rule.unproved -= 1,
                    Some(goal) => goal.negated_by.push(index),
                    None => {}
                },
                Literal::Undefined => {}
            }
        }
        self.answers[head].live_rules += 1;
        self.rules.push(rule);
        self.fire_if_proved(index);
    }

    /// A measure of the work of one round.
    pub fn size(&self) -> usize {
        self.answers.len() + self.rules.len()
    }

    /// Returns whether the model has been reached.
    pub fn round(&mut self) -> bool {
        self.propagate();
        self.remove_unfounded();
        self.decided.is_empty()
    }

    fn decide(&mut self, answer: usize, truth: Truth, support: Option<usize>) {
        if self.answers[answer].truth == Truth::Undecided {
            (self.answers[answer].truth, self.answers[answer].support) = (truth, support);
            self.decided.push(answer);
        }
    }

    fn fire_if_proved(&mut self, rule: usize) {
        if self.rules[rule].unproved == 0 {
            self.decide(self.rules[rule].head, Truth::True, Some(rule));
        }
    }

    fn prove_literal(&mut self, rule: usize) {
        self.rules[rule].unproved -= 1;
        self.fire_if_proved(rule);
    }

    fn refute(&mut self, rule: usize) {
        if std::mem::replace(&mut self.rules[rule].is_refuted, true) {
            return;
        }
        let head = self.rules[rule].head;
        self.answers[head].live_rules -= 1;
        if self.answers[head].live_rules == 0 {
            self.decide(head, Truth::False, None);
        }
    }

    fn propagate(&mut self) {
        while let Some(answer) = self.decided.pop() {
            let users = std::mem::take(&mut self.answers[answer].used_by);
            let goal = &mut self.goals[self.answers[answer].table];
            if self.answers[answer].truth == Truth::True {
                for rule in std::mem::take(&mut goal.negated_by) {
                    self.refute(rule);
                }
                for rule in users {
                    self.rules[rule].unproved_answers -= 1;
                    self.prove_literal(rule);
                }
            } else {
                goal.possible -= 1;
                if goal.possible == 0 {
                    for rule in std::mem::take(&mut goal.negated_by) {
                        self.prove_literal(rule);
                    }
                }
                for rule in users {
                    self.refute(rule);
                }
            }
        }
    }

    /// Finds what could be derived if every undecided negation held. The rest is false.
    fn remove_unfounded(&mut self) {
        for answer in self.answers.iter_mut().filter(|answer| answer.truth == Truth::Undecided) {
            answer.support = None;
        }
        let mut lacking: Vec<usize> = self.rules.iter().map(|rule| rule.unproved_answers).collect();
        let mut usable: Vec<usize> = (0..self.rules.len()).filter(|rule| lacking[*rule] == 0).collect();
        while let Some(rule) = usable.pop() {
            let head = &mut self.answers[self.rules[rule].head];
            if self.rules[rule].is_refuted || head.truth != Truth::Undecided || head.support.is_some() {
                continue;
            }
            head.support = Some(rule);
            for &user in &head.used_by {
                lacking[user] -= 1;
                if lacking[user] == 0 {
                    usable.push(user);
                }
            }
        }
        for answer in 0..self.answers.len() {
            if self.answers[answer].support.is_none() {
                self.decide(answer, Truth::False, None);
            }
        }
    }

    /// Writes the model into the tables. Each answer's lemma becomes the derivation that supports it.
    pub fn apply(&self, group: &[Open], lemmas: &mut Lemmas) {
        for (goal, open) in self.goals.iter().zip(group) {
            let answers = &mut *open.table.answers.borrow_mut();
            // An answer without a note was true from the start.
            for (answer, settled) in answers.notes.iter_mut().zip(&self.answers[goal.first..]) {
                if settled.truth == Truth::False {
                    answer.is_gone = true;
                    continue;
                }
                answer.is_conditional = settled.truth == Truth::Undecided;
                answers.has_true |= !answer.is_conditional;
                let supporting = settled.support.and_then(|rule| self.rules[rule].lemma);
                if let (Some(cited), Some(supporting)) = (answer.lemma, supporting) {
                    lemmas.swap(cited, supporting);
                }
            }
        }
    }
}
