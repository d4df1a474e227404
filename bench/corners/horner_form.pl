% expect: 1531378
% A polynomial that is built as a term, and evaluated at many points.

step(X, Coefficient, Inner, (Inner * X + Coefficient) mod 1009).

run(Total) :-
    numlist(1, 300, Coefficients), foldl(step(X), Coefficients, 0, Form),
    aggregate_all(sum(Y), ( between(1, 3000, X), Y is Form ), Total).
