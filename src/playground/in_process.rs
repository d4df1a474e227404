//! The page's checks for native tests. They hand the checker the plain data that `www/state` sends to its worker.

use std::rc::Rc;

use kernel::program::Theory;
use kernel::verdict::{Context, CountCheck, CountJudge, Evidence, Judge, ReasonWriter, Subject};

use super::{Found, PagedRun, Playground, ProofView, Recount, RunRequest, Started, WhyNotInquiry};
use crate::session::{Limits, Question};

fn subject(theory: &Rc<Theory>, goal: &str, context: &Context) -> Subject {
    Subject::typed(theory.clone(), goal, context).expect("the engine has read these goals")
}

fn judge(question: &Question, context: Context, document: String, limits: Limits) -> Judge {
    Judge::new(subject(&question.theory, question.typed(), &context), document, limits.into(), context.caveat)
}

impl Playground {
    pub fn check(&mut self, request: &RunRequest, document: String) -> Started<Judge> {
        Ok(judge(&self.question(request)?, self.context(request)?, document, request.limits))
    }

    pub fn check_completely(&mut self, request: &RunRequest, found: Found) -> Started<Auditor> {
        let (theory, answers) = (self.editor.load(&request.workspace, request.limits)?.theory, found.answers);
        Ok(Auditor {
            recount: self.recount(request, found)?,
            judge: None,
            theory,
            request: request.clone(),
            answers,
        })
    }
}

pub struct Auditor {
    recount: Recount,
    judge: Option<CountJudge>,
    theory: Rc<Theory>,
    request: RunRequest,
    answers: usize,
}

impl Auditor {
    pub fn advance(&mut self) -> Option<CountCheck> {
        if let Some(judge) = &mut self.judge {
            return judge.advance();
        }
        match self.recount.advance()? {
            Evidence::Obstacle(why) => Some(CountCheck::open(self.answers, why)),
            Evidence::Document(document) => {
                let subject = subject(&self.theory, &self.request.goal, &Context::default());
                self.judge =
                    Some(CountJudge::new(subject, document, self.request.limits.into(), self.answers));
                None
            }
        }
    }
}

impl PagedRun {
    pub fn check(&self, document: String, limits: Limits) -> Judge {
        judge(&self.journal.question, self.context(None), document, limits)
    }

    pub fn check_own(&self, answer: usize, document: String, limits: Limits) -> Judge {
        judge(&self.journal.question, self.context(Some(answer)), document, limits)
    }
}

impl ProofView {
    pub fn check(&self) -> Result<Judge, String> {
        Ok(judge(self.tree.question(), self.context.clone(), self.document()?, self.limits))
    }
}

impl WhyNotInquiry {
    pub fn save(&mut self) -> Option<String> {
        let (reason, question) = (self.reason()?, &self.journal.question);
        let writer =
            ReasonWriter::new(question.theory.clone(), question.typed(), reason, self.journal.limits.into());
        let mut writer = writer.expect("the engine has read this goal");
        std::iter::repeat_with(|| writer.advance()).flatten().next()
    }
}
