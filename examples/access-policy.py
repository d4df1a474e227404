# An access policy
#
# Question: Who may do what, and by which rule?
#
# Roles inherit the permissions of the roles below them, and a denial beats any permission. The
# proof of an answer is its audit trail: the role, each step of inheritance, and the grant. When
# access is refused, the explanation names the missing grant or the denial.
#
# Try:
# - `allowed('uma', 'read', 'ledger')` goes through two inherited roles.
# - `allowed('uma', 'approve', 'invoice_7')` is refused, because she wrote that invoice.
# - `allowed('wen', 'write', 'ledger')` is refused for want of a grant.
#
# Goal: allowed(User, Action, Resource)
# Tags: policy, negation, forward rules, audit
# Also: RBAC, access control, authorization, authorisation, permissions, Datalog

fact(assigned('uma', 'controller'), assigned('vik', 'clerk'))
fact(assigned('wen', 'auditor'), assigned('yara', 'clerk'))
fact(above('controller', 'clerk'), above('clerk', 'auditor'))
fact(suspended('yara'))
fact(wrote('uma', 'invoice_7'), wrote('vik', 'invoice_8'))

fact(grant('auditor', 'read', 'ledger'))
fact(grant('clerk', 'write', 'ledger'))
implies(wrote(_, Invoice), grant('controller', 'approve', Invoice))

# A user holds the role assigned, and every role below it.
implies(assigned(User, Role), holds(User, Role))
implies([holds(User, Role), above(Role, Lower)], holds(User, Lower))

implies(
  [holds(User, Role), grant(Role, Action, Resource)],
  permitted(User, Action, Resource),
)

# Nobody approves their own work, or acts while suspended.
implies(wrote(User, Invoice), denied(User, 'approve', Invoice))
implies(
  [suspended(User), permitted(User, Action, Resource)],
  denied(User, Action, Resource),
)

implies(
  [
    permitted(User, Action, Resource),
    not_(denied(User, Action, Resource)),
  ],
  allowed(User, Action, Resource),
)

query(allowed(User, Action, Resource))
