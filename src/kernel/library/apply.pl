% Applying a goal to the items of lists.

%! maplist(1:Goal, ?List) is clauses
%! maplist(2:Goal, ?List1, ?List2) is clauses
%! maplist(3:Goal, ?List1, ?List2, ?List3) is clauses
%! maplist(4:Goal, ?List1, ?List2, ?List3, ?List4) is clauses
%! maplist(5:Goal, ?List1, ?List2, ?List3, ?List4, ?List5) is clauses
%! maplist(6:Goal, ?List1, ?List2, ?List3, ?List4, ?List5, ?List6) is clauses
%  Goal holds for each item of the list, or for the items at each position of the lists.
maplist(_, []).
maplist(Goal, [A|As]) :- call(Goal, A), maplist(Goal, As).

maplist(_, [], []).
maplist(Goal, [A|As], [B|Bs]) :- call(Goal, A, B), maplist(Goal, As, Bs).

maplist(_, [], [], []).
maplist(Goal, [A|As], [B|Bs], [C|Cs]) :-
    call(Goal, A, B, C), maplist(Goal, As, Bs, Cs).

maplist(_, [], [], [], []).
maplist(Goal, [A|As], [B|Bs], [C|Cs], [D|Ds]) :-
    call(Goal, A, B, C, D), maplist(Goal, As, Bs, Cs, Ds).

maplist(_, [], [], [], [], []).
maplist(Goal, [A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es]) :-
    call(Goal, A, B, C, D, E), maplist(Goal, As, Bs, Cs, Ds, Es).

maplist(_, [], [], [], [], [], []).
maplist(Goal, [A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], [F|Fs]) :-
    call(Goal, A, B, C, D, E, F), maplist(Goal, As, Bs, Cs, Ds, Es, Fs).

%! foldl(3:Goal, ?List, ?Start, ?End) is clauses
%! foldl(4:Goal, ?List1, ?List2, ?Start, ?End) is clauses
%! foldl(5:Goal, ?List1, ?List2, ?List3, ?Start, ?End) is clauses
%! foldl(6:Goal, ?List1, ?List2, ?List3, ?List4, ?Start, ?End) is clauses
%  Carries a value from Start to End, through `call(Goal, Item, ..., Before, After)` at each position.
foldl(_, [], Value, Value).
foldl(Goal, [A|As], Start, End) :-
    call(Goal, A, Start, Next), foldl(Goal, As, Next, End).

foldl(_, [], [], Value, Value).
foldl(Goal, [A|As], [B|Bs], Start, End) :-
    call(Goal, A, B, Start, Next), foldl(Goal, As, Bs, Next, End).

foldl(_, [], [], [], Value, Value).
foldl(Goal, [A|As], [B|Bs], [C|Cs], Start, End) :-
    call(Goal, A, B, C, Start, Next), foldl(Goal, As, Bs, Cs, Next, End).

foldl(_, [], [], [], [], Value, Value).
foldl(Goal, [A|As], [B|Bs], [C|Cs], [D|Ds], Start, End) :-
    call(Goal, A, B, C, D, Start, Next), foldl(Goal, As, Bs, Cs, Ds, Next, End).

%! scanl(3:Goal, ?List, ?Start, ?Values) is clauses
%! scanl(4:Goal, ?List1, ?List2, ?Start, ?Values) is clauses
%! scanl(5:Goal, ?List1, ?List2, ?List3, ?Start, ?Values) is clauses
%  As `foldl`, where Values lists Start and each value after it.
scanl(_, [], Value, [Value]).
scanl(Goal, [Item|Items], Start, [Start|Values]) :-
    call(Goal, Item, Start, Next), scanl(Goal, Items, Next, Values).

scanl(_, [], [], Value, [Value]).
scanl(Goal, [A|As], [B|Bs], Start, [Start|Values]) :-
    call(Goal, A, B, Start, Next), scanl(Goal, As, Bs, Next, Values).

scanl(_, [], [], [], Value, [Value]).
scanl(Goal, [A|As], [B|Bs], [C|Cs], Start, [Start|Values]) :-
    call(Goal, A, B, C, Start, Next), scanl(Goal, As, Bs, Cs, Next, Values).

%! include(1:Test, +List, -Passed) is clauses
%! exclude(1:Test, +List, -Failed) is clauses
%! partition(1:Test, +List, -Passed, -Failed) is clauses
%  The items of List for which Test holds, those for which it does not, or both.
include(Test, List, Passed) :- partition(Test, List, Passed, _).
exclude(Test, List, Failed) :- partition(Test, List, _, Failed).

partition(_, [], [], []).
partition(Test, [Item|Items], Passed, Failed) :-
    ( call(Test, Item) -> Passed = [Item|Ins], Failed = Outs ; Passed = Ins, Failed = [Item|Outs] ),
    partition(Test, Items, Ins, Outs).

%! partition(2:Compare, +List, -Less, -Equal, -Greater) is clauses
%  Shares out List by the Order in `call(Compare, Item, Order)`: `<`, `=` or `>`.
partition(_, [], [], [], []).
partition(Compare, [Item|Items], Less, Equal, Greater) :-
    call(Compare, Item, Order),
    placed(Order, Item, Less-Equal-Greater, Lesses-Equals-Greaters),
    partition(Compare, Items, Lesses, Equals, Greaters).

:- guard(placed(Order, _, _, _), must_be(oneof([<, =, >]), Order)).
placed(<, Item, [Item|Less]-Equal-Greater, Less-Equal-Greater).
placed(=, Item, Less-[Item|Equal]-Greater, Less-Equal-Greater).
placed(>, Item, Less-Equal-[Item|Greater], Less-Equal-Greater).

%! convlist(2:Goal, +List, -Results) is clauses
%  As `maplist/3`, leaving out the items for which Goal fails.
convlist(_, [], []).
convlist(Goal, [Item|Items], Results) :-
    ( call(Goal, Item, Result) -> Results = [Result|Rest] ; Results = Rest ),
    convlist(Goal, Items, Rest).

%! mapargs(2:Goal, ?Term, ?Mapped) is clauses
%  The two terms have one name, and Goal holds for their arguments at each position.
mapargs(Goal, Term, Mapped) :-
    Term =.. [Name|Arguments], maplist(Goal, Arguments, Results), Mapped =.. [Name|Results].

%! foreach(0:Generator, 0:Goal) is clauses
%  Goal holds for all solutions of Generator together. Unlike `forall/2`, it keeps Goal's bindings.
foreach(Generator, Goal) :-
    term_variables(Generator, Generated),
    term_variables(Generated-Goal, All),
    append(Generated, Shared, All),
    findall(Instance, ( Generator, duplicate_term(Shared-Goal, Instance) ), Instances),
    call_each(Instances, Shared).

call_each([], _).
call_each([Shared-Goal|Instances], Shared) :- call(Goal), call_each(Instances, Shared).
