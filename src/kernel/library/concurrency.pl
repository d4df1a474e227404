% What other systems share out among threads. There is one thread here, so the goals run in turn.

%! concurrent_maplist(1:Goal, +List) is clauses
%! concurrent_maplist(2:Goal, +List1, ?List2) is clauses
%! concurrent_maplist(3:Goal, +List1, ?List2, ?List3) is clauses
%  As `maplist`, with only the first solution for each item.
concurrent_maplist(Goal, As) :- maplist(first_for(Goal), As).
concurrent_maplist(Goal, As, Bs) :- maplist(first_for(Goal), As, Bs).
concurrent_maplist(Goal, As, Bs, Cs) :- maplist(first_for(Goal), As, Bs, Cs).

first_for(Goal, A) :- once(call(Goal, A)).
first_for(Goal, A, B) :- once(call(Goal, A, B)).
first_for(Goal, A, B, C) :- once(call(Goal, A, B, C)).

%! concurrent_forall(0:Condition, 0:Action) is collected
%! concurrent_forall(0:Condition, 0:Action, +Options) is collected
%  As `forall/2`.
concurrent_forall(Condition, Action) :- forall(Condition, Action).
concurrent_forall(Condition, Action, _) :- forall(Condition, Action).

%! concurrent(+Threads, ::Goals, +Options) is assumed
%  Calls each of Goals once, in order.
concurrent(Threads, Qualified, _) :-
    must_be(positive_integer, Threads),
    goals_of(Qualified, Module, Goals),
    maplist(first_in(Module), Goals).

first_in(Module, Goal) :- once(Module:Goal).

goals_of(Qualified, Module, Goals) :- strip_module(Qualified, Module, Goals), must_be(list, Goals).

%! first_solution(?Result, ::Goals, +Options) is assumed
%  Result is as the first of Goals leaves it. `on_fail(continue)` and `on_error(continue)` go on to the next.
first_solution(Result, Qualified, Options) :-
    goals_of(Qualified, Module, Goals),
    option(on_fail(OnFail), Options, stop),
    option(on_error(OnError), Options, stop),
    findall(Result, first_to_end(Goals, Module, OnFail, OnError), [Result]).

first_to_end([Goal|Goals], Module, OnFail, OnError) :-
    (   catch(Module:Goal, Error, true)
    ->  (   var(Error) -> true
        ;   OnError == continue -> first_to_end(Goals, Module, OnFail, OnError)
        ;   throw(Error)
        )
    ;   OnFail == continue, first_to_end(Goals, Module, OnFail, OnError)
    ).

%! with_mutex(+Mutex, 0:Goal) is clauses
%  As `once/1`.
with_mutex(_, Goal) :- once(Goal).
