% expect: 5000050000
% Each of 100,000 clauses is read and erased through its reference.

:- dynamic item/1.

run(Sum) :-
    findall(Reference, (between(1, 100000, I), assertz(item(I), Reference)), References),
    aggregate_all(sum(I), (member(Reference, References), clause(item(I), true, Reference), erase(Reference)), Sum).
