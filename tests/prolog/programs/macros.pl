% Hooks that only compute: tables, generated accessors, inlined goals and a notation for rules.
:- op(900, xfx, <-).
:- op(800, xfy, &).

conjunction(A & B, (X, Y)) :- !, conjunction(A, X), conjunction(B, Y).
conjunction(Goal, Goal).

accessor(Name, Fields, Clause) :-
    length(Fields, Count), functor(Term, Name, Count),
    nth1(Place, Fields, Field), arg(Place, Term, Value),
    format(atom(Getter), '~w_~w', [Name, Field]),
    Clause =.. [Getter, Term, Value].

term_expansion((Head <- Body), (Head :- Goal)) :- conjunction(Body, Goal).
term_expansion(squares(Most), Facts) :- findall(square(N, S), (between(1, Most, N), S is N * N), Facts).
term_expansion((:- struct(Name, Fields)), Clauses) :- findall(C, accessor(Name, Fields, C), Clauses).
term_expansion(word(Class, Words), Rules) :- maplist([W, (H --> [W])]>>(H =.. [Class, W]), Words, Rules).
term_expansion(infix(Name), (:- op(700, xfx, Name))).
term_expansion(dropped(_), []).
term_expansion((counted(Head) --> Body), Clause) :- dcg_translate_rule((Head --> [one], Body), Clause).

goal_expansion(small(N), N < 3).
goal_expansion(tiny(N), (small(N), N < 2)).
goal_expansion(square(N, S), (integer(N), square(N, S))).

squares(4).
:- struct(point, [x, y]).
word(noun, [cat, dog]).
infix(likes).
dropped(a).
ann likes tea.
ann likes milk.
thirsty(Who) <- Who likes tea & Who likes milk.
counted(animal(A)) --> noun(A).

size(Size) --> [N], ( { tiny(N) } -> { Size = tiny } ; { Size = large } ).
area(Point, Area) :- point_x(Point, X), square(X, Area).

%% ?- square(N, S).
%% ?- area(point(3, 0), Area).
%% ?- thirsty(Who).
%% ?- phrase(animal(A), Words).
%% ?- phrase(size(Size), [1]).
