# Things known only to exist
#
# Question: Can we reason about a captain whom nobody has named?
#
# Every ship at sea has a captain, but the facts do not say who. When a forward rule concludes
# something about a variable that its body leaves open, it invents a witness: a `skolem` term made
# of the rule's number, the variable's name and the other values.
#
# Condition C8 of the verdict confirms that each witness is exactly the one its rule invents. A
# forged proof therefore cannot pass the unknown captain off as somebody in particular.
#
# Try:
# - `insured(Ship)` does not mention the witness, but its proof does.
# - `commands('noor', 'heron')` has no answer: nothing says that she is the one.
# - In "Check a proof", replace a `skolem` term with a name everywhere, and watch C8 fail.
#
# Goal: commands(Captain, Ship)
# Tags: witnesses, forward rules, existence
# Also: Skolem, existential rules, Datalog

fact(at_sea('heron'), at_sea('petrel'))
fact(licensed('noor'))

# Captain does not occur in the body, so the rule invents one.
implies(at_sea(Ship), [commands(Captain, Ship), licensed(Captain)])

implies([commands(Who, Ship), licensed(Who)], insured(Ship))

query(commands(Captain, Ship))
