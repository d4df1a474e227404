% Lists.
%
% The checker reads these clauses as logic, so they have no cuts, and their conditions are
% primitives. Where the way to an answer depends on what is bound, a `trivial` goal picks between
% clauses that are each true whichever is picked.

%! '$mode'(?Term, -Mode) is trivial
%  Mode is `unbound` or `bound`.
'$mode'(Term, Mode) :- ( var(Term) -> Mode = unbound ; Mode = bound ).

%! '$expect'(+Type, ?Term) is trivial
%  `must_be/2`, where only errors depend on it.
'$expect'(Type, Term) :- must_be(Type, Term).

%! member(?Item, ?List) is clauses
%  Item is in List.
member(Item, [Item|_]).
member(Item, [_|Items]) :- member(Item, Items).

%! memberchk(?Item, ?List) is timed
%  Item unifies with an item of List: only the first that does.
:- guard(memberchk(_, List), ( nonvar(List), List \== [], type_error(list, List) )).
memberchk(Item, [First|Items]) :- ( Item = First -> true ; memberchk(Item, Items) ).

%! append(?Front, ?Back, ?Whole) is clauses
%  Whole is Front followed by Back.
append([], Back, Back).
append([Item|Front], Back, [Item|Whole]) :- append(Front, Back, Whole).

%! append(+Lists, ?Whole) is clauses
%  Whole is the lists of Lists, one after another.
append(Lists, Whole) :- '$expect'(list, Lists), joined(Lists, Whole).

joined([], []).
joined([List|Lists], Whole) :- append(List, Rest, Whole), joined(Lists, Rest).

%! prefix(?Front, ?Whole) is clauses
%  Whole starts with Front.
prefix(Front, Whole) :- append(Front, _, Whole).

%! select(?Item, ?List, ?Rest) is clauses
%  Rest is List without one occurrence of Item.
select(Item, [Item|Rest], Rest).
select(Item, [Other|Items], [Other|Rest]) :- select(Item, Items, Rest).

%! selectchk(?Item, ?List, ?Rest) is clauses
%  Rest is List without the first item that unifies with Item.
selectchk(Item, List, Rest) :- without_first(List, Item, Others), Rest = Others.

without_first([First|Items], Item, Rest) :-
    ( Item = First -> Rest = Items ; Rest = [First|Others], without_first(Items, Item, Others) ).

%! select(?Old, ?List, ?New, ?Changed) is clauses
%! selectchk(?Old, ?List, ?New, ?Changed) is clauses
%  Changed is List with one Old replaced by New. `selectchk/4` takes only the first way.
select(Old, [Old|Rest], New, [New|Rest]).
select(Old, [Other|Items], New, [Other|Changed]) :- select(Old, Items, New, Changed).

selectchk(Old, List, New, Changed) :- once(select(Old, List, New, Changed)).

%! nextto(?Left, ?Right, ?List) is clauses
%  Right comes just after Left in List.
nextto(Left, Right, [Left, Right|_]).
nextto(Left, Right, [_|Items]) :- nextto(Left, Right, Items).

%! delete(+List, ?Item, -Rest) is clauses
%  Rest is List without all that would unify with Item.
delete([], _, []).
delete([First|Items], Item, Rest) :-
    ( First \= Item -> Rest = [First|Others] ; Rest = Others ),
    delete(Items, Item, Others).

%! nth0(?Index, ?List, ?Item) is clauses
%! nth1(?Index, ?List, ?Item) is clauses
%  Item stands at Index in List, counting from 0 or from 1.
nth0(Index, List, Item) :- '$index_mode'(Index, Mode), item_at(Mode, List, 0, Index, Item).
nth1(Index, List, Item) :- '$index_mode'(Index, Mode), item_at(Mode, List, 1, Index, Item).

%! nth(?Index, ?List, ?Item) is clauses
%  The name of `nth1/3` in GNU Prolog and older systems.
nth(Index, List, Item) :- nth1(Index, List, Item).

%! '$index_mode'(?Index, -Mode) is trivial
%  As `'$mode'/2`, for a position in a list.
'$index_mode'(Index, Mode) :-
    ( integer(Index) -> Mode = bound ; var(Index) -> Mode = unbound ; type_error(integer, Index) ).

item_at(bound, List, Base, Index, Item) :- Skip is Index - Base, Skip >= 0, item_after(List, Skip, Item).
item_at(unbound, List, Base, Index, Item) :- numbered_item(List, Base, Index, Item).

item_after([First|Items], Skip, Item) :-
    ( Skip =:= 0 -> Item = First ; Fewer is Skip - 1, item_after(Items, Fewer, Item) ).

numbered_item([Item|_], Index, Index, Item).
numbered_item([_|Items], Here, Index, Item) :- Next is Here + 1, numbered_item(Items, Next, Index, Item).

%! nth0(?Index, ?List, ?Item, ?Rest) is clauses
%! nth1(?Index, ?List, ?Item, ?Rest) is clauses
%  Item stands at Index in List, and Rest is List without it.
:- guard(nth0(Index, _, _, _), ( integer(Index), Index < 0, type_error(nonneg, Index) )).
:- guard(nth1(Index, _, _, _), ( integer(Index), Index < 1, type_error(positive_integer, Index) )).
nth0(Index, List, Item, Rest) :- '$index_mode'(Index, Mode), taken_at(Mode, List, 0, Index, Item, Rest).
nth1(Index, List, Item, Rest) :- '$index_mode'(Index, Mode), taken_at(Mode, List, 1, Index, Item, Rest).

taken_at(bound, [First|Items], Here, Index, Item, Rest) :-
    (   Here =:= Index -> Item = First, Rest = Items
    ;   Here < Index, Next is Here + 1, Rest = [First|Others],
        taken_at(bound, Items, Next, Index, Item, Others)
    ).
taken_at(unbound, [Item|Rest], Index, Index, Item, Rest).
taken_at(unbound, [First|Items], Here, Index, Item, [First|Rest]) :-
    Next is Here + 1, taken_at(unbound, Items, Next, Index, Item, Rest).

%! last(?List, ?Last) is clauses
%  Last is the last item of List.
last([First|Items], Last) :- last_after(Items, First, Last).

last_after([], Last, Last).
last_after([Next|Items], _, Last) :- last_after(Items, Next, Last).

%! same_length(?Left, ?Right) is clauses
%  The two lists are equally long.
same_length([], []).
same_length([_|Left], [_|Right]) :- same_length(Left, Right).

%! same_length(?Left, ?Right, ?Length) is clauses
%  Both lists have Length items.
same_length(Left, Right, Length) :- length(Left, Length), same_length(Left, Right).

%! proper_length(+List, -Length) is clauses
%  List is a complete list of Length items.
proper_length(List, Length) :- is_list(List), length(List, Length).

%! reverse(?List, ?Reversed) is clauses
%  Reversed has the items of List in the opposite order.
reverse(List, Reversed) :- reverse_onto(List, [], Reversed, Reversed).

% The last argument shrinks in step, so that the search ends when only Reversed is known.
reverse_onto([], Reversed, Reversed, []).
reverse_onto([Item|Items], Done, Reversed, [_|Left]) :- reverse_onto(Items, [Item|Done], Reversed, Left).

%! permutation(?List, ?Permuted) is clauses
%  Permuted has the items of List in some order.
:- guard(permutation(List, Permuted), ( '$partial_list'(List), '$partial_list'(Permuted) )).
permutation(List, Permuted) :- same_length(List, Permuted), arrangement(Permuted, List).

arrangement([], []).
arrangement([Item|Items], List) :- select(Item, List, Rest), arrangement(Items, Rest).

%! flatten(+Nested, -Flat) is clauses
%  Flat lists what Nested and the lists within it hold.
flatten(Nested, Flat) :- leaves(Nested, Leaves, []), Flat = Leaves.

leaves(Term, Leaves, Rest) :-
    (   var(Term) -> Leaves = [Term|Rest]
    ;   Term = [First|Others] -> leaves(First, Leaves, Middle), leaves(Others, Middle, Rest)
    ;   Term == [] -> Leaves = Rest
    ;   Leaves = [Term|Rest]
    ).

%! clumped(+Items, -Counts) is clauses
%  Counts has `Item-Count` for each run of identical items.
clumped([], []).
clumped([Item|Items], Counts) :- runs(Items, Item, 1, Counts).

runs([], Item, Count, [Item-Count]).
runs([Next|Items], Item, Count, Counts) :-
    (   Next == Item -> More is Count + 1, runs(Items, Item, More, Counts)
    ;   Counts = [Item-Count|Rest], runs(Items, Next, 1, Rest)
    ).

%! subseq(?List, ?Chosen, ?Rest) is clauses
%  Chosen and Rest share out the items of List, keeping their order.
subseq([], [], []).
subseq([Item|Items], Chosen, [Item|Rest]) :- subseq(Items, Chosen, Rest).
subseq([Item|Items], [Item|Chosen], Rest) :- subseq(Items, Chosen, Rest).

%! numlist(+Low, +High, -List) is recomputed
%  List is the integers from Low to High. Fails if High is less than Low.
numlist(Low, High, List) :- '$expect'(list(integer), [Low, High]), Low =< High, integers(Low, High, List).

integers(Low, High, [Low|Rest]) :- ( Low < High -> Next is Low + 1, integers(Next, High, Rest) ; Rest = [] ).

%! sum_list(+Numbers, -Sum) is clauses
%! sumlist(+Numbers, -Sum) is clauses
%  Sum is the sum of Numbers.
sum_list(Numbers, Sum) :- sum_from(Numbers, 0, Sum).
sumlist(Numbers, Sum) :- sum_from(Numbers, 0, Sum).

:- guard(sum_from(Numbers, _, _), must_be(list, Numbers)).
sum_from([], Sum, Sum).
sum_from([Number|Numbers], Before, Sum) :- After is Before + Number, sum_from(Numbers, After, Sum).

%! max_list(+Numbers, -Max) is clauses
%! min_list(+Numbers, -Min) is clauses
%  The greatest or least of Numbers. Fails if there are none.
:- guard(max_list(Numbers, _), must_be(list, Numbers)).
:- guard(min_list(Numbers, _), must_be(list, Numbers)).
max_list([First|Numbers], Max) :- max_from(Numbers, First, Max).
min_list([First|Numbers], Min) :- min_from(Numbers, First, Min).

:- guard(max_from(Numbers, _, _), must_be(list, Numbers)).
max_from([], Max, Max).
max_from([Number|Numbers], Before, Max) :- After is max(Before, Number), max_from(Numbers, After, Max).

:- guard(min_from(Numbers, _, _), must_be(list, Numbers)).
min_from([], Min, Min).
min_from([Number|Numbers], Before, Min) :- After is min(Before, Number), min_from(Numbers, After, Min).

%! max_member(-Max, +List) is clauses
%! min_member(-Min, +List) is clauses
%  The last or first item of List in the standard order.
max_member(Max, List) :- sort(0, @>=, List, [Max|_]).
min_member(Min, List) :- msort(List, [Min|_]).

%! max_member(2:AtMost, -Max, +List) is clauses
%! min_member(2:AtMost, -Min, +List) is clauses
%  The greatest or least item of List, where `call(AtMost, A, B)` means that A is at most B.
:- guard(max_member(AtMost, _, List), ( must_be(callable, AtMost), must_be(list, List) )).
:- guard(min_member(AtMost, _, List), ( must_be(callable, AtMost), must_be(list, List) )).
max_member(AtMost, Max, [First|Items]) :- foldl(greater(AtMost), Items, First, Max).
min_member(AtMost, Min, [First|Items]) :- foldl(lesser(AtMost), Items, First, Min).

greater(AtMost, Item, Best, Max) :- ( call(AtMost, Item, Best) -> Max = Best ; Max = Item ).
lesser(AtMost, Item, Best, Min) :- ( call(AtMost, Best, Item) -> Min = Best ; Min = Item ).

%! list_to_set(+List, -Set) is clauses
%  Set is List with only the first of identical items.
list_to_set(List, Set) :-
    '$expect'(list, List),
    numbered(List, 1, Numbered),
    sort(1, @<, Numbered, Firsts),
    sort(2, @<, Firsts, InOrder),
    pairs_keys(InOrder, Set).

numbered([], _, []).
numbered([Item|Items], Index, [Item-Index|Pairs]) :- Next is Index + 1, numbered(Items, Next, Pairs).

%! is_set(?List) is clauses
%  List is a list with no two identical items.
is_set(List) :- is_list(List), sort(List, Sorted), same_length(List, Sorted).

%! subtract(+List, +Unwanted, -Rest) is clauses
%  Rest has the items of List that are not in Unwanted.
subtract(List, Unwanted, Rest) :- split_by(List, Unwanted, _, Rest, []).

%! intersection(+Left, +Right, -Common) is clauses
%  Common has the items of Left that are in Right.
intersection(Left, Right, Common) :- split_by(Left, Right, Common, _, []).

%! union(+Left, +Right, -Union) is clauses
%  Union has the items of Left that are not in Right, then those of Right.
union(Left, Right, Union) :- split_by(Left, Right, _, Union, Right).

:- guard(split_by(List, _, _, _, _), must_be(list, List)).
split_by([], _, [], Tail, Tail).
split_by([Item|Items], Set, In, Out, Tail) :-
    presence(Set, Item, Presence),
    ( Presence == in -> In = [Item|Ins], Out = Outs ; In = Ins, Out = [Item|Outs] ),
    split_by(Items, Set, Ins, Outs, Tail).

% Unlike a failure of memberchk/2, `out` has a proof.
:- guard(presence(Set, _, _), must_be(list, Set)).
presence([], _, out).
presence([First|Items], Item, Presence) :-
    ( Item = First -> Presence = in ; presence(Items, Item, Presence) ).

%! subset(+Part, +Whole) is clauses
%  Each item of Part is in Whole.
subset(Part, Whole) :- once(all_in(Part, Whole)).

:- guard(all_in(Part, _), must_be(list, Part)).
all_in([], _).
all_in([Item|Items], Whole) :- memberchk(Item, Whole), all_in(Items, Whole).
