# A timetable that contradicts itself
#
# Question: Is any room booked twice at once?
#
# `contradiction(...)` states something that must never hold. If it does, the run stops and
# concludes `'false'`, after the facts derived so far. The proof of that last answer leads straight
# to the bookings at fault.
#
# Try:
# - Go to the last answer, and read its proof.
# - Move the choir to 12 and 14, and run again.
#
# Tags: contradiction, forward rules, integrity
# Also: scheduling, calendar, consistency, Datalog

# booked(Event, Room, From, Until)
fact(booked('algebra', 'hall', 9, 11))
fact(booked('choir', 'hall', 10, 12))
fact(booked('drawing', 'studio', 9, 12))

# The second event starts while the first is under way.
implies(
  [
    booked(First, _, From, Until),
    booked(Second, _, Start, _),
    not_identical(First, Second),
    le(From, Start),
    lt(Start, Until),
  ],
  overlap(First, Second),
)

contradiction(
  overlap(First, Second),
  booked(First, Room, _, _),
  booked(Second, Room, _, _),
)
