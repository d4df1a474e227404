% Measuring 4 litres with jugs of 5 and 3, breadth first.
step(_-B, 5-B).
step(A-_, A-3).
step(_-B, 0-B).
step(A-_, A-0).
step(A-B, C-D) :- Poured is min(A, 3 - B), C is A - Poured, D is B + Poured.
step(A-B, C-D) :- Poured is min(B, 5 - A), C is A + Poured, D is B - Poured.

search([[4-B|Path]|_], _, Solution) :- !, reverse([4-B|Path], Solution).
search([[State|Path]|Queue], Seen, Solution) :-
    findall([Next, State|Path], ( step(State, Next), \+ memberchk(Next, Seen) ), Longer),
    findall(Next, member([Next|_], Longer), New),
    append(Seen, New, AllSeen),
    append(Queue, Longer, Later),
    search(Later, AllSeen, Solution).

%% ?- search([[0-0]], [0-0], Solution).
