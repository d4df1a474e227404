# Inclusion-based points-to analysis of 200 variables.
for i in range(80):
    fact(address((i * i + 3 * i) % 211 % 200, (7 * i * i + i) % 223 % 200))
for i in range(160):
    fact(copy((5 * i * i + i) % 227 % 200, (3 * i * i + 11 * i) % 229 % 200))
for i in range(40):
    fact(load((11 * i * i + i) % 233 % 200, (i * i + 17 * i) % 239 % 200))
    fact(store((13 * i * i + i) % 241 % 200, (i * i + 19 * i) % 251 % 200))
implies(address(P, O), points(P, O))
implies([copy(P, Q), points(Q, O)], points(P, O))
implies([load(P, Q), points(Q, R), points(R, O)], points(P, O))
implies([store(P, Q), points(P, R), points(Q, O)], points(R, O))
implied_by(run(N), aggregate_all(count, points(_, _), N))
