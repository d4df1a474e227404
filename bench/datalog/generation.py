# The pairs of the same generation in a tree of 1,400 nodes.
for i in range(1, 1400):
    fact(parent(i, (i - 1) // 3))
implies([parent(X, P), parent(Y, P)], same(X, Y))
implies([parent(X, A), same(A, B), parent(Y, B)], same(X, Y))
implied_by(run(N), aggregate_all(count, same(_, _), N))
