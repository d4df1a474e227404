//! What comes to the aid of a search that takes long: a search made for schedules, and the proof's nogoods.
//!
//! The searches go on meanwhile, so records that are of no use cannot keep them from finding a solution.

use super::study::Study;
use super::{Labeling, Phase};
use crate::check::builtins::Answer;
use crate::check::store::domain::Domain;
use crate::check::store::gaps::{Item, Sharpened, sharpen};
use crate::check::store::guide::Guide;
use crate::check::store::network::Network;
use crate::check::store::search::{Search, Selection};
use crate::check::store::{Progress, Store};
use crate::proof::Condition;

/// The searches have so many ticks to themselves for each byte of the constraints. The tests' models are too small
/// to need aid.
const HEAD_START: i64 = if cfg!(test) { 0 } else { 8 };
/// For each tick of the searches, the aid may take so many.
const SHARE: i64 = 12;

pub struct Aid {
    /// Of the objectives, at this stage.
    limits: Vec<Domain>,
    /// The ticks that it may take before the searches have their turn.
    credit: i64,
    wants_guide: bool,
    /// The numbers of the records to try, in reverse order.
    waiting: Vec<usize>,
    study: Option<(usize, Study)>,
    /// The most nogoods of one record that have been confirmed.
    most_confirmed: usize,
}

impl Aid {
    pub fn is_due(&self) -> bool {
        self.credit >= 0
    }

    pub fn earn(&mut self, ticks: u64) {
        self.credit += SHARE * ticks as i64;
    }

    /// After a solution that the records did not foresee.
    pub fn drop_records(&mut self) {
        (self.waiting, self.study) = (Vec::new(), None);
    }
}

impl Labeling {
    /// For the stage that begins. `best` is the value that its objective has to beat.
    pub(super) fn prepare_aid(&mut self, limits: &[Domain], best: Option<i64>) {
        let stage = self.held.len();
        let mut waiting = Vec::new();
        for (number, solution) in self.offers.iter().rev().filter(|_| self.given == 0) {
            let is_at_stage =
                |values: &Vec<i64>| values.starts_with(&self.held) && values.get(stage).copied() == best;
            let fits = match solution {
                None => stage == 0 && best.is_none(),
                Some(_) if self.records.get(*number).lemmas.held != stage => false,
                Some(tuple) => self.objectives.is_empty() || self.hints.get(tuple).is_some_and(is_at_stage),
            };
            if fits {
                waiting.push(*number);
            }
        }
        let wants_guide = stage < self.objectives.len();
        self.aid = (wants_guide || !waiting.is_empty()).then(|| {
            let (limits, credit) = (limits.to_vec(), -SHARE * HEAD_START * self.root.network.bytes() as i64);
            Box::new(Aid { limits, credit, wants_guide, waiting, study: None, most_confirmed: 0 })
        });
    }

    pub(super) fn give_aid(&mut self, mut aid: Box<Aid>, store: &mut Store, ticks: u64) -> Answer<()> {
        let before = store.network.domains.ticks;
        if std::mem::take(&mut aid.wants_guide) {
            let Sharpened { network, orders, is_schedule, .. } = self.sharpened(store, &aid.limits, &[]);
            if let (Phase::Optimising { racers, turn, .. }, true) = (&mut self.phase, is_schedule) {
                let mut search = Search::new(network, self.root.items.clone(), Selection::Weighted, false);
                search.guide = Some(Guide::new(orders, &search.network.domains));
                search.aim_at(&self.incumbent);
                racers.truncate(1);
                racers.push(search);
                *turn = (1, 0);
            }
        } else if let Some((number, mut study)) = aid.study.take() {
            let progress = study.advance(ticks);
            store.pay_for(&mut study.search.network);
            match progress? {
                Progress::Paused => aid.study = Some((number, study)),
                Progress::Done(true) => {
                    self.records.note_fit(number);
                    self.adopt(study.search.network);
                    return Ok(());
                }
                Progress::Done(false) if study.confirmed > aid.most_confirmed => {
                    aid.most_confirmed = study.confirmed;
                    self.adopt(study.search.network);
                }
                Progress::Done(false) => {}
            }
        } else if let Some(number) = aid.waiting.pop() {
            let record = self.records.get(number).clone();
            let Sharpened { network, gaps, .. } = self.sharpened(store, &aid.limits, &record.lemmas.nogoods);
            aid.study = Some((number, Study::new(network, gaps, self.root.items.clone(), record)));
        } else {
            return Ok(());
        }
        aid.credit -= (store.network.domains.ticks - before) as i64;
        self.aid = Some(aid);
        Ok(())
    }

    fn sharpened(&self, store: &mut Store, limits: &[Domain], nogoods: &[Vec<Condition>]) -> Sharpened {
        let mut open = self.root.items.iter().copied();
        let item = |known: &Option<Item>| known.or_else(|| open.next().map(Item::Open));
        let items: Vec<Item> = self.known_items.iter().filter_map(item).collect();
        let aims = self.objectives.iter().map(|objective| objective.unknown);
        let shown: Vec<_> = self.root.items.iter().copied().chain(aims).collect();
        let mut sharpened = sharpen(&self.root.network, &items, &shown, nogoods);
        self.limit(&mut sharpened.network, limits);
        store.pay_for(&mut sharpened.network);
        sharpened
    }

    /// Searches on in a network that has confirmed nogoods. A listing has given nothing yet, so it can start anew.
    fn adopt(&mut self, network: Network) {
        let (items, selection) = (self.root.items.clone(), self.listing_selection());
        match &mut self.phase {
            Phase::Optimising { racers, turn, .. } => {
                racers.truncate(2);
                racers.push(Search::new(network, items, Selection::Weighted, self.descending));
                *turn = (racers.len() - 1, 0);
            }
            Phase::Listing(_, search) => **search = Search::new(network, items, selection, self.descending),
            _ => {}
        }
    }
}
