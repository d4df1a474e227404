# The towers of Hanoi
#
# Question: How do you move a tower one disc at a time?
#
# To move a tower, move all but its largest disc out of the way, move that disc, and move the
# others back on top. The last two arguments of `moves` are a list and what follows it, which joins
# the moves without `append`.
#
# Try:
# - `hanoi(5, Moves)` takes 31 moves.
# - `hanoi(12, _)` has a proof of thousands of steps. Type `moves(9` into "Find a step".
#
# Goal: hanoi(3, Moves)
# Tags: recursion, lists, puzzle
# Also: tower of Hanoi, difference lists, disks

implied_by(
  hanoi(Discs, Moves),
  moves(Discs, 'left', 'right', 'middle', Moves, []),
)

# moves(Discs, From, To, Spare, Moves, MovesAfterThese)
fact(moves(0, _, _, _, Moves, Moves))
implied_by(
  moves(Discs, From, To, Spare, Moves, End),
  [
    gt(Discs, 0),
    is_(Smaller, sub(Discs, 1)),
    moves(Smaller, From, Spare, To, Moves, [move(From, To), *Then]),
    moves(Smaller, Spare, To, From, Then, End),
  ],
)

query(hanoi(3, Moves))
