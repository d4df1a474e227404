//! Integer constraints: domains, propagators and labeling.
