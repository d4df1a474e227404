# Negation and arithmetic: the costs up to 24 of routes that avoid closed towns, and the pairs with no such route.
for i in range(400):
    fact(town(i))
    for k in range(1, 4):
        fact(road(i, (i * i * k + 13 * i + 7 * k) % 499 % 400, (i + k * k) % 5 + 2))
implies([town(X), eq(X % 17, 3)], closed(X))
implies([road(X, Y, C), not_(closed(Y))], route(X, Y, C))
implies([route(X, Z, A), road(Z, Y, B), not_(closed(Y)), is_(C, A + B), C <= 24], route(X, Y, C))
implies([town(X), town(Y), X < Y, not_(route(X, Y, _))], apart(X, Y))
implied_by(run(N), aggregate_all(count, apart(_, _), N))
