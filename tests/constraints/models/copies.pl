% Constraints survive copy_term/2, copy_term/3 and findall/3.

:- use_module(library(clpfd)).

run([A, B, C]) :-
    X in 1..3, Y #= X * 2, copy_term([X,Y], Copy), X = 1, findall(Copy, label(Copy), A),
    findall(V, (between(1, 2, K), V in K..3), Vs), findall(Vs, (all_different(Vs), label(Vs)), B),
    P in 0..4, Q in 0..4, P + 2 * Q #= 6, copy_term([P,Q], Fresh, Goals), maplist(call, Goals), findall(Fresh, label(Fresh), C).
