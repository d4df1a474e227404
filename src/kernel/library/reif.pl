% Conditions with a last argument that is `true` or `false`, so that they also work on unbound terms.

%! if_(1:Condition, 0:Then, 0:Else) is clauses
%  Calls Then if `call(Condition, true)` holds, and Else if `call(Condition, false)` does.
if_(Condition, Then, Else) :- call(Condition, Truth), '$expect'(boolean, Truth), branch(Truth, Then, Else).

branch(true, Then, _) :- call(Then).
branch(false, _, Else) :- call(Else).

%! =(?Left, ?Right, ?Truth) is clauses
%! dif(?Left, ?Right, ?Truth) is clauses
%  Truth says whether the terms are equal, or differ. If that is still open, both are tried.
=(Left, Right, Truth) :- '$equality'(Left, Right, Case), equal(Case, Left, Right, Truth).
dif(Left, Right, Truth) :- =(Left, Right, Equal), opposite(Equal, Truth).

%! '$equality'(?Left, ?Right, -Case) is trivial
%  The cases that are still possible.
'$equality'(Left, Right, Case) :-
    ( Left == Right -> Case = same ; Left \= Right -> Case = different ; ( Case = same ; Case = different ) ).

equal(same, Term, Term, true).
equal(different, Left, Right, false) :- dif(Left, Right).

opposite(true, false).
opposite(false, true).

%! ','(1:First, 1:Second, ?Truth) is clauses
%! ;(1:First, 1:Second, ?Truth) is clauses
%  Truth says whether both conditions hold, or either does.
','(First, Second, Truth) :- if_(First, call(Second, Truth), Truth = false).
;(First, Second, Truth) :- if_(First, Truth = true, call(Second, Truth)).

%! memberd_t(?Item, ?List, ?Truth) is clauses
%  Truth says whether Item is in List.
memberd_t(_, [], false).
memberd_t(Item, [First|Items], Truth) :- if_(Item = First, Truth = true, memberd_t(Item, Items, Truth)).

%! tfilter(2:Condition, ?List, ?Passed) is clauses
%! tpartition(2:Condition, ?List, ?Passed, ?Failed) is clauses
%  The items of List for which Condition is true, and those for which it is false.
tfilter(Condition, List, Passed) :- tpartition(Condition, List, Passed, _).

tpartition(_, [], [], []).
tpartition(Condition, [Item|Items], Passed, Failed) :-
    if_(call(Condition, Item), Passed-Failed = [Item|Ins]-Outs, Passed-Failed = Ins-[Item|Outs]),
    tpartition(Condition, Items, Ins, Outs).
