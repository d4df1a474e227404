% expect: differ
% Two long rows that must differ, and are filled alike until their last cells.

fill([a], [b]) :- !.
fill([x|Xs], [x|Ys]) :- fill(Xs, Ys).

run(Verdict) :-
    length(Upper, 800), length(Lower, 800),
    dif(Upper, Lower), when(ground(Upper-Lower), Verdict = differ),
    fill(Upper, Lower).
