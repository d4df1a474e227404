# Colouring a map
#
# Question: Can Luxembourg and its neighbours do with three colours?
#
# Countries that share a border must differ in colour. Each is coloured in turn, and compared at
# once with the neighbours that have a colour already.
#
# Belgium, France, Germany and Luxembourg all touch each other, so they need four.
#
# Try:
# - `colouring(['red', 'green', 'blue'], Map)` has no answer: see how far it gets.
# - Follow that goal in the Search tab to see every dead end.
#
# Goal: colouring(['red', 'green', 'blue', 'gold'], Map)
# Tags: backtracking, graphs, puzzle
# Also: map coloring, graph coloring, graph colouring, four colors

implied_by(
  colouring(Palette, map(BE, FR, DE, LU, NL, CH)),
  [
    colour(BE, Palette, []),
    colour(FR, Palette, [BE]),
    colour(DE, Palette, [BE, FR]),
    colour(LU, Palette, [BE, FR, DE]),
    colour(NL, Palette, [BE, DE]),
    colour(CH, Palette, [FR, DE]),
  ],
)

# A colour of the palette that none of the neighbours has.
implied_by(
  colour(Colour, Palette, Neighbours),
  [member(Colour, Palette), unlike(Colour, Neighbours)],
)

fact(unlike(_, []))
implied_by(
  unlike(Colour, [Neighbour, *Others]),
  [not_identical(Colour, Neighbour), unlike(Colour, Others)],
)

query(once(colouring(['red', 'green', 'blue', 'gold'], Map)))
