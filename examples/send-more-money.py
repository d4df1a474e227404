# SEND + MORE = MONEY
#
# Question: Which digits make this sum come out?
#
# Each letter stands for a different digit, and no number starts with zero. In the rule language
# constraints have plain names: `fd_in`, `fd_eq`, `fd_ne`. They settle three of the letters before
# any guess is made.
#
# Try:
# - Step through the Search tab, and watch the domains shrink.
# - `money([9, 5, 6, 7], [1, 0, 8, 5], [1, 0, 6, 5, 3])` has no answer: see which constraint objects.
#
# Goal: money(Send, More, Money)
# Tags: constraints, puzzle, arithmetic
# Also: cryptarithm, cryptarithmetic, alphametic, CLP(FD), CSP, finite domains

implied_by(
  money([S, E, N, D], [M, O, R, E], [M, O, N, E, Y]),
  [
    unify(Letters, [S, E, N, D, M, O, R, Y]),
    fd_in(Letters, 0, 9),
    all_different(Letters),
    fd_ne(S, 0),
    fd_ne(M, 0),
    fd_eq(
      1000 * (S + M) + 100 * (E + O) + 10 * (N + R) + (D + E),
      10000 * M + 1000 * O + 100 * N + 10 * E + Y,
    ),
    label(Letters),
  ],
)

query(money(Send, More, Money))
