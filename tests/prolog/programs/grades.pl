% Reports from a table of marks.
mark(ann, logic, 91). mark(ann, algebra, 78). mark(bo, logic, 64).
mark(bo, algebra, 70). mark(bo, physics, 58). mark(cy, logic, 91).

average(Student, Average) :-
    bagof(M, Course^mark(Student, Course, M), Marks), sum_list(Marks, Sum), length(Marks, N),
    Average is Sum / N.

report :-
    format("~w~t~10|~t~w~8+~n~`-t~18|~n", [student, average]),
    forall(average(S, A), format("~a~t~10|~t~2f~8+~n", [S, A])).

%% ?- report.
%% ?- setof(M-S, mark(S, Course, M), Ranking).
%% ?- aggregate(max(M), C^mark(S, C, M), Best).
%% ?- aggregate_all(r(count, sum(M), set(S)), mark(S, _, M), Summary).
%% ?- limit(3, order_by([desc(M), asc(S)], mark(S, _, M))).
%% ?- distinct(C, mark(_, C, _)).
