% Arithmetic on successors, run in both directions.
add(0, N, N).
add(s(M), N, s(S)) :- add(M, N, S).

times(0, _, 0).
times(s(M), N, P) :- times(M, N, Q), add(Q, N, P).

ackermann(0, N, s(N)).
ackermann(s(M), 0, A) :- ackermann(M, s(0), A).
ackermann(s(M), s(N), A) :- ackermann(s(M), N, B), ackermann(M, B, A).

%% ?- add(X, Y, s(s(0))).
%% ?- add(s(0), X, Y).
%% ?- times(s(s(0)), s(s(s(0))), P).
%% ?- ackermann(s(s(0)), s(s(0)), A).
