//! One unknown less another, kept in a third.

use super::Status;
use crate::check::store::Unknown;
use crate::check::store::domains::{Domains, Narrowed};

/// Most changes of the two say nothing of interest about their gap. So until they are fixed, it is narrowed only
/// when that puts it wholly on one side of a cut. The cuts increase, and each lies just above its value.
pub fn narrow(cuts: &[i64], [one, other, gap]: [Unknown; 3], domains: &mut Domains) -> Narrowed<Status> {
    let ends = |domains: &Domains, unknown: Unknown| (domains[unknown].low, domains[unknown].high);
    let ((one_low, one_high), (other_low, other_high)) = (ends(domains, one), ends(domains, other));
    let (least, most) = (one_low - other_high, one_high - other_low);
    let has_cut = |from: i64, to: i64| {
        from < to && cuts.get(cuts.partition_point(|&cut| cut < from)).is_some_and(|&cut| cut < to)
    };
    if least == most || has_cut(domains[gap].low, least) || has_cut(most, domains[gap].high) {
        domains.bound(gap, least.into(), most.into())?;
    }
    let (low, high) = ends(domains, gap);
    if least < low || high < most {
        domains.bound(one, (other_low + low).into(), (other_high + high).into())?;
        domains.bound(other, (one_low - high).into(), (one_high - low).into())?;
    }
    Ok(Status::holds_if(least == most))
}
