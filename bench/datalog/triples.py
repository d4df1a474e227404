# One relation of triples with compound values: 20,000 things inherit the classes above their own.
for i in range(1, 2000):
    fact(triple(kind(i), below, kind(i // 2)))
for i in range(20000):
    fact(triple(thing(i), isa, kind(i * 7 % 2000)))
implies([triple(A, below, B), triple(B, below, C)], triple(A, below, C))
implies([triple(X, isa, A), triple(A, below, B)], triple(X, isa, B))
implied_by(run(N), aggregate_all(count, triple(_, isa, _), N))
