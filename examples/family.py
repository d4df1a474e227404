# A family tree
#
# Question: What follows from a few facts about parents?
#
# A forward rule, `implies(Body, Head)`, fires whenever its body holds, and its conclusions make
# other rules fire in turn. With no goal, the answers are all the facts derived this way.
# Each has its own proof.
#
# Try:
# - `ancestor('ines', Descendant)` asks for some of them only.
# - `cousin('dora', Cousin)` rests on another derived fact: that two parents are siblings.
# - `ancestor('bruno', 'emil')` has no answer: see what is missing.
#
# Tags: forward rules, recursion, first steps
# Also: ancestors, genealogy, kinship, Datalog, forward chaining

fact(parent('ines', 'bruno'), parent('ines', 'clara'))
fact(parent('bruno', 'dora'), parent('clara', 'emil'))
fact(parent('dora', 'finn'))

# Parents, their parents, and so on.
implies(parent(Elder, Child), ancestor(Elder, Child))
implies(
  [parent(Elder, Child), ancestor(Child, Descendant)],
  ancestor(Elder, Descendant),
)

# Two different children of one parent.
implies(
  [parent(P, One), parent(P, Other), not_identical(One, Other)],
  sibling(One, Other),
)

# Children of siblings.
implies(
  [sibling(A, B), parent(A, One), parent(B, Other)],
  cousin(One, Other),
)
