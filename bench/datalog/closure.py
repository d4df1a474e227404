# The transitive closure of a graph of 800 nodes with three edges each.
for i in range(800):
    for k in range(1, 4):
        fact(edge(i, (i * i * k + 31 * i + 97 * k) % 997 % 800))
implies(edge(X, Y), path(X, Y))
implies([path(X, Z), edge(Z, Y)], path(X, Y))
implied_by(run(N), aggregate_all(count, path(_, _), N))
