fact(staff('ann', 'finance', 3))
fact(staff('bob', 'sales', 1))
fact(staff('cy', 'finance', 2))
fact(document('ledger', 'finance', 2))
fact(trained('ann'))
fact(trained('cy'))
fact(on_leave('bob'))
fact(failed_login('bob', 1))
fact(failed_login('bob', 2))
fact(failed_login('bob', 3))
fact(failed_login('ann', 1))

# A7: no access during leave.
implies(on_leave(User), locked(User))
# A8: three failed logins lock an account.
implies([failed_login(User, Count), Count >= 3], locked(User))

# A6: a locked account opens nothing.
implies(locked(User), barred(User))

# A1: trained staff read their own team's documents, up to their clearance.
implies(
    [staff(User, Team, Clearance), document(Doc, Owner, Level), not_(barred(User)),
     identical(Team, Owner), Clearance >= Level, trained(User)],
    may_read(User, Doc),
)
