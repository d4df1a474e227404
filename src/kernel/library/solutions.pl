% Collecting solutions by group, and control that is written in Prolog.

%! '$partial_list'(?Term) is assumed
%  Raises a type error unless Term is a list or ends in a variable.

%! bagof(?Template, ^:Goal, -Bag) is collected iso
%  Bag lists Template for the solutions of Goal, once for each value of the variables that are
%  neither in Template nor marked `Variable^`. Fails if there are none.
bagof(Template, Quantified, Bag) :-
    '$partial_list'(Bag),
    '$free_variables'(Template, Quantified, Goal, Witness),
    (   Witness == []
    ->  findall(Template, user:Goal, Items),
        Items \== [],
        Bag = Items
    ;   findall(Witness-Template, user:Goal, Pairs),
        '$group_by_witness'(Pairs, Groups),
        member(Witness-Bag, Groups)
    ).

%! setof(?Template, ^:Goal, -Set) is collected iso
%  As `bagof/3`, sorted and without duplicates.
setof(Template, Quantified, Set) :-
    '$partial_list'(Set),
    bagof(Template, Quantified, Bag),
    sort(Bag, Set).

%! repeat is trivial iso
%  Succeeds again each time that it is retried.
repeat.
repeat :- repeat.

%! ignore(0:Goal) is clauses
%  Calls Goal once, and succeeds even if it fails.
ignore(Goal) :- ( call(Goal) -> true ; true ).

%! apply(::Closure, +Arguments) is clauses
%  Calls Closure with the items of Arguments added.
apply(Closure, Arguments) :- Goal =.. [call, Closure|Arguments], call(Goal).

%! catch_with_backtrace(0:Goal, ?Catcher, 0:Recovery) is clauses
%  As `catch/3`.
catch_with_backtrace(Goal, Catcher, Recovery) :- catch(Goal, Catcher, Recovery).
