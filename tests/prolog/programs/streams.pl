% Producers and consumers that take turns, by freeze/2 and when/2.
doubled(In, Out) :- freeze(In, double(In, Out)).

double([], []).
double([X|Xs], [Y|Ys]) :- Y is 2 * X, format("doubled ~w~n", [X]), doubled(Xs, Ys).

produce(N, N, []) :- !.
produce(I, N, List) :- format("made ~w~n", [I]), List = [I|Rest], J is I + 1, produce(J, N, Rest).

sum(X, Y, Z) :- when(( ground(X-Y) ; ground(X-Z) ; ground(Y-Z) ), plus(X, Y, Z)).

%% ?- doubled(In, Out), produce(1, 4, In).
%% ?- sum(A, B, C), sum(C, 1, D), D = 10, A = 2.
