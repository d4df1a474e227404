% Control. The compiler deals with these wherever it can see their goals; the clauses here serve
% goals that are built while the program runs.

%! true is recomputed iso
%! otherwise is recomputed
%  Always holds.

%! fail is recomputed iso
%! false is recomputed iso
%  Never holds.

%! ! is trivial iso
%  Holds, and gives up the other clauses and solutions of the predicate so far.

%! ','(0:First, 0:Second) is control iso
%  Both goals hold.

%! ;(0:Either, 0:Or) is control iso
%! '|'(0:Either, 0:Or) is control iso
%  One of the goals holds. After `Condition -> Then`, Or is the else branch.

%! ->(0:Condition, 0:Then) is control iso
%  Then holds for the first solution of Condition.

%! *->(0:Condition, 0:Then) is control iso
%  Then holds for some solution of Condition. An else branch is taken only if it has none.

%! \+(0:Goal) is control iso
%! not(0:Goal) is control
%  Goal has no solution.

%! once(0:Goal) is control iso
%  The first solution of Goal.

%! call(0:Goal) is control iso
%! call(1:Goal, ?A) is control iso
%! call(2:Goal, ?A, ?B) is control iso
%! call(3:Goal, ?A, ?B, ?C) is control iso
%! call(4:Goal, ?A, ?B, ?C, ?D) is control iso
%! call(5:Goal, ?A, ?B, ?C, ?D, ?E) is control iso
%! call(6:Goal, ?A, ?B, ?C, ?D, ?E, ?F) is control iso
%! call(7:Goal, ?A, ?B, ?C, ?D, ?E, ?F, ?G) is control iso
%! call(8:Goal, ?A, ?B, ?C, ?D, ?E, ?F, ?G, ?H) is control
%! call(9:Goal, ?A, ?B, ?C, ?D, ?E, ?F, ?G, ?H, ?I) is control
%  Goal holds, with the other arguments added to it. A cut inside it is local.

'$call_control'(Goal) :- '$level'(Level), '$call_within'(Goal, Level).

'$call_within'(Goal, Level) :- '$control_tree'(Goal, Tree), '$call_tree'(Tree, '$scope'(Level)).

'$call_tree'(goal(Goal), _) :- call(Goal).
'$call_tree'(cut, '$scope'(Level)) :- '$cut'(Level).
'$call_tree'(and(First, Second), Level) :- '$call_tree'(First, Level), '$call_tree'(Second, Level).
'$call_tree'(or(First, Second), Level) :-
    (   '$branch'(first), '$call_tree'(First, Level)
    ;   '$branch'(second), '$call_tree'(Second, Level)
    ).
'$call_tree'(if(Condition, Then), Level) :-
    (   '$call_condition'(Condition) -> '$call_tree'(Then, Level) ).
'$call_tree'(if(Condition, Then, Else), Level) :-
    (   '$branch'(first), '$call_condition'(Condition) -> '$call_tree'(Then, Level)
    ;   '$branch'(second), '$call_tree'(Else, Level)
    ).
'$call_tree'(soft(Condition, Then), Level) :- '$call_condition'(Condition), '$call_tree'(Then, Level).
'$call_tree'(soft(Condition, Then, Else), Level) :-
    (   '$branch'(first), '$call_condition'(Condition) *-> '$call_tree'(Then, Level)
    ;   '$branch'(second), '$call_tree'(Else, Level)
    ).

'$call_condition'(Tree) :- '$level'(Level), '$call_tree'(Tree, '$scope'(Level)).

'$call_checked'(Goal, Culprit, Promise) :-
    '$level'(Level),
    (   '$enter_det',
        call(Goal),
        ( '$exit_det'(Level) -> ! ; throw(error(determinism_error(Culprit, det, nondet, Promise), _)) )
    ;   throw(error(determinism_error(Culprit, det, fail, Promise), _))
    ).

'$call_qualify'(Argument, Qualified) :-
    ( nonvar(Argument), Argument \= _:_ -> Qualified = user:Argument ; Qualified = Argument ).

%! ^(?Variable, 0:Goal) is clauses
%  Goal holds. In `bagof/3` and `setof/3`, the solutions are not grouped by Variable.

_ ^ Goal :- call(Goal).

%! findall(?Template, 0:Goal, ?List) is collected iso
%! findall(?Template, 0:Goal, ?List, ?Tail) is collected
%  List has Template for each solution of Goal, in order, and then Tail.

%! forall(0:Condition, 0:Action) is collected
%  Action holds for every solution of Condition.

%! catch(0:Goal, ?Catcher, 0:Recovery) is control iso
%  Calls Goal. If it throws a ball that unifies with Catcher, undoes it and calls Recovery.

catch(Goal, Catcher, Recovery) :-
    (   '$enter_catch', '$branch'(first), call(Goal), '$exit_catch'
    ;   '$caught'(Catcher), '$branch'(second), '$call_unlogged'(Recovery)
    ).

%! '$call_unlogged'(+Goal) is assumed
%  Calls Goal as a single step.

'$call_unlogged'(Goal) :- call(Goal).

%! throw(+Ball) is assumed iso
%  Gives a copy of Ball to the nearest `catch/3`.

%! halt is assumed iso
%! halt(+Status) is assumed iso
%  Ends the run.

halt :- halt(0).

%! setup_call_cleanup(0:Setup, 0:Goal, 0:Cleanup) is assumed
%! call_cleanup(0:Goal, 0:Cleanup) is assumed
%  Calls Setup once and then Goal. Calls Cleanup when Goal has finished, failed, thrown or been cut.

setup_call_cleanup(Setup, Goal, Cleanup) :- once(Setup), call_cleanup(Goal, Cleanup).

call_cleanup(Goal, Cleanup) :- call_cleanup(Goal, _, Cleanup).

%! setup_call_catcher_cleanup(0:Setup, 0:Goal, ?Catcher, 0:Cleanup) is assumed
%! call_cleanup(0:Goal, ?Catcher, 0:Cleanup) is assumed
%  Calls Cleanup only if Catcher unifies with the reason: `exit`, `fail`, `!`, `exception(Ball)`, or
%  `external_exception(Ball)` for one thrown after Goal has exited.

setup_call_catcher_cleanup(Setup, Goal, Catcher, Cleanup) :- once(Setup), call_cleanup(Goal, Catcher, Cleanup).

call_cleanup(Goal, Catcher, Cleanup) :-
    (   callable(Cleanup) -> true ; call(Cleanup) ),
    '$level'(Level),
    (   '$watch'(Catcher-Cleanup),
        call(Goal),
        '$level'(Now),
        (   Now =:= Level + 1 -> '$unwatch'(Level), !, '$call_cleanup'(Catcher-Cleanup, exit) ; true )
    ;   '$unwatch'(Level), '$call_cleanup'(Catcher-Cleanup, fail), fail
    ).

'$call_cleanup'(Catcher-Cleanup, Reason) :- ( Catcher = Reason, call(Cleanup) -> true ; true ).

%! reset(0:Goal, ?Ball, -Continuation) is assumed
%  Calls Goal. If it calls `shift(Ball)`, Continuation is the rest of Goal; otherwise it is 0.

%! shift(+Ball) is assumed
%  Returns at once from the nearest `reset/3` whose ball unifies with Ball.

%! call_continuation(+Frames) is assumed
%  Runs a continuation from `reset/3`. It may be run any number of times.

call_continuation([]).
call_continuation([Frame|Frames]) :-
    (   Frames == [] -> '$resume_frame'(Frame) ; '$resume_frame'(Frame), call_continuation(Frames) ).

%! '$call_woken'(+Events) is assumed
%  Deals with the bindings of attributed variables, and with cuts of watched goals.

'$call_woken'([]).
'$call_woken'([Event|Events]) :- '$call_event'(Event), '$call_woken'(Events).

'$call_event'(bound(Variable, Value)) :- '$fd_bound'(Variable, Value).
'$call_event'('$wait'(Done, Goal)) :- '$wait'(Done, Goal).
'$call_event'('$part'(Over, Wait, Rest)) :- ( '$advance'(Over, Wait, Rest) -> true ; call(Wait) ).
'$call_event'(throw(Ball)) :- throw(Ball).
'$call_event'(cleanup(Watched)) :- '$call_cleanup'(Watched, !).
'$call_event'(unwound(Watched, Reason)) :- catch('$call_cleanup'(Watched, Reason), _, true).
