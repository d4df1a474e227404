# Who may borrow
#
# Question: How do you prove that nothing stands in the way?
#
# `not_(Goal)` holds when the goal cannot be proved. Rules that conclude `barred` run to the end
# before any rule that denies it, so the order in which they are written does not matter.
#
# No steps can show that a proof does not exist, so each such absence starts as an obligation.
# The checker settles it by working out the rules for itself.
#
# Try:
# - `may_borrow('otto')` has no answer: see the proof of what bars him.
# - `barred(Reader)` needs no negation, so its proof leaves nothing to settle.
# - Raise the limit on fines from 10 to 20, and run again.
#
# Goal: may_borrow(Reader)
# Tags: negation, forward rules, obligations
# Also: negation as failure, stratification, Datalog

fact(reader('mina'), reader('otto'), reader('pia'), reader('raf'))
fact(fine('otto', 14), fine('pia', 3))
fact(overdue('raf', 'An Atlas of Clouds', 45))

implies([reader(R), not_(barred(R))], may_borrow(R))

# A large fine bars a reader, and so does a book a month late.
implies([fine(R, Amount), gt(Amount, 10)], barred(R))
implies([overdue(R, _, Days), gt(Days, 30)], barred(R))

query(may_borrow(Reader))
