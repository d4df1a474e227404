# Eight queens
#
# Question: Can eight queens stand so that none threatens another?
#
# A board is a list with one number for each row: the column in which that row's queen stands.
# `fill` goes down the rows. It takes a column that is still free, and keeps it only if `clear`
# finds no earlier queen on either diagonal. At a dead end the search backs up a row.
#
# The proof leaves the dead ends out. It records only why this board is right, so the checker
# confirms it without searching. Only to check the count does it search for itself.
#
# Try:
# - `queens(6, C)` has four answers.
# - `queens(8, C)` has 92, now that `once` no longer stops at the first.
# - `queens(4, [1, 2, 3, 4])` has none: see which test rejects it.
# - Step through the proof to see why the third queen is safe in column 8.
#
# Goal: once(queens(8, Board))
# Tags: queens, backtracking, puzzle
# Also: n-queens problem, 8 queens, chess

# Board lists, row by row, the columns of Size queens at peace.
implied_by(
  queens(Size, Board),
  [
    is_int(Size), ge(Size, 0),
    count_up(1, Size, Free),
    fill(Free, [], Board),
  ],
)

# The whole numbers from Low to High.
implied_by(count_up(Low, High, []), gt(Low, High))
implied_by(
  count_up(Low, High, [Low, *Higher]),
  [
    le(Low, High),
    is_(Up, add(Low, 1)),
    count_up(Up, High, Higher),
  ],
)

# Taking Item out of a list leaves the third argument.
fact(take(Item, [Item, *Others], Others))
implied_by(
  take(Item, [Kept, *Others], [Kept, *Left]),
  take(Item, Others, Left),
)

# Above holds the queens already standing, the closest row first.
fact(fill([], _, []))
implied_by(
  fill(Free, Above, [Queen, *Below]),
  [
    take(Queen, Free, StillFree),
    clear(Queen, Above, 1),
    fill(StillFree, [Queen, *Above], Below),
  ],
)

# A diagonal moves one column for each row, so a rival Gap rows up
# threatens the columns Gap to its right and Gap to its left.
fact(clear(_, [], _))
implied_by(
  clear(Queen, [Rival, *Further], Gap),
  [
    ne(Queen, add(Rival, Gap)),
    ne(Queen, sub(Rival, Gap)),
    is_(Wider, add(Gap, 1)),
    clear(Queen, Further, Wider),
  ],
)

query(once(queens(8, Board)))
