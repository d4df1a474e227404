% Tracing: an interpreter that reports each step of a search, and is told how to run each goal.
%
% The other side is src/explain/trace. It sends bodies as plans: lists of goal(Site, Size, Goal),
% direct(Goal), cut, branch(Number), or(A, B), if(C, T, E) and the other forms of item/2.
%
% A report carries its position on the current branch of the search. Backtracking lowers the
% position, which is how the other side learns of failures without a choice point for each call.

trace_search(Plan, Watched) :-
    nodebug,
    b_setval('$trace', at(0, Watched)),
    b_setval('$trace_posted', []),
    trace_solve(Plan),
    report(answer),
    fail.

report(What) :- report(What, _, _).

report(What, Position, Reply) :- report(What, 250, Position, Reply).

% Only the outermost Size nodes of What are copied.
report(What, Size, Position, Reply) :-
    b_getval('$trace', at(Position, Watched)),
    Next is Position + 1,
    b_setval('$trace', at(Next, Watched)),
    '$trace_observe'(Watched, What, Size, Variables),
    domains(Variables, Domains),
    '$trace_report'(Position, Domains),
    '$trace_reply'(What, Reply).

domains([], []).
domains([Variable|Variables], [Domain|Domains]) :-
    fd_dom(Variable, Domain),
    domains(Variables, Domains).

% Runs a plan whose cuts are local to it.
trace_solve(Plan) :-
    '$level'(Level),
    run(Plan, Level).

run([], _).
run([Item|Items], Level) :-
    item(Item, Level),
    run(Items, Level).

item(goal(Site, Size, Goal), _) :-
    report(call(Site, Goal), Size, Call, How),
    enter(How, Call, Goal),
    report(exit(Call, Goal)).
item(direct(Goal), _) :- '$trace_call'(Goal).
item(asserted(Call, Goal), Level) :-
    clause(user:Goal, Body),
    report(body(Call, Goal, Body), _, Plan),
    run(Plan, Level).
item(cut, Level) :- '$cut'(Level), report(cut).
item(commit, _) :- report(commit).
item(branch(Number), _) :- report(branch(Number)).
item(note(What), _) :- report(What).
item(or(Left, Right), Level) :- ( run(Left, Level) ; run(Right, Level) ).
item(if(Condition, Then, Else), Level) :-
    ( trace_solve(Condition) -> run(Then, Level) ; run(Else, Level) ).
item(soft(Condition, Then, Else), Level) :-
    ( trace_solve(Condition) *-> run(Then, Level) ; run(Else, Level) ).
item(catch(Goal, Ball, Recovery), _) :-
    catch(trace_solve(Goal), Ball, ( report(caught(Ball)), trace_solve(Recovery) )).

enter(direct, _, Goal) :- '$trace_call'(Goal).
enter(inside(Plan), _, _) :- trace_solve(Plan).
enter(negation(Inner, Plan), Call, _) :-
    \+ ( '$solver_mark'(Mark), trace_solve(Plan), '$counts'(Mark, []), report(held(Call, Inner)) ).
enter(clauses(Clauses), Call, Goal) :-
    '$level'(Level),
    clause_of(Clauses, clause(Label, Goal, Plan)),
    report(try(Call, Label, Goal)),
    run(Plan, Level).
enter(lookup(Plan, Probes, Clauses), Call, Goal) :-
    (   trace_solve(Plan)
    *-> true
    ;   probe(Probes, Call),
        catch(enter(clauses(Clauses), Call, Goal), Ball, ( report(caught(Ball)), fail )),
        report(unconcluded(Call)),
        fail
    ).
enter(constraint, Call, Goal) :-
    (   '$trace_call'(Goal)
    *-> b_getval('$trace_posted', Posted),
        b_setval('$trace_posted', [(Call-Goal)|Posted])
    ;   clpfd:'$fd_culprit'(Earlier),
        report(culprit(Call, none, Earlier)),
        fail
    ).
enter(labeling(Options, Variables), Call, _) :-
    clpfd:'$labeling_events'(Options, Variables, Event),
    decided(Event, Call, Variables).

% Leaves no choice point at the last clause.
clause_of([First|Others], Clause) :- clause_of(Others, First, Clause).

clause_of([], Clause, Clause).
clause_of([Next|Others], First, Clause) :- ( Clause = First ; clause_of(Others, Next, Clause) ).

% Reports a few of the facts that each probe, a goal with one argument left open, finds.
probe(Probes, Call) :-
    (   member(Fact-Goal, Probes),
        catch(limit(20, '$trace_call'(Goal)), _, fail),
        report(near(Call, Fact)),
        fail
    ;   true
    ).

decided(solution, _, _).
decided(chose(Place, Relation, Value, Depth), Call, _) :-
    report(chose(Call, Place, Relation, Value, Depth)),
    fail.
decided(failed(Place, Relation, Value, Depth), Call, Variables) :-
    report(refuted(Call, Place, Relation, Value, Depth), _, blame),
    nth1(Place, Variables, Variable),
    blame(Variable, Relation, Value, Call).

% Which constraint refutes a decision: with the present domains and that decision, posts a copy of
% each constraint in the program's order, and reports the one that fails.
blame(Variable, Relation, Value, Call) :-
    b_getval('$trace_posted', Posted),
    '$trace_constrained'(Variable-Posted, Variables),
    domains(Variables, Domains),
    reverse(Posted, InOrder),
    '$trace_plain_copy'(Variable-Variables-InOrder, Decided-Copies-Constraints),
    maplist(in, Copies, Domains),
    call(Relation, Decided, Value),
    first_to_fail(Constraints, Posting-Culprit),
    report(culprit(Call, Posting, Culprit)),
    fail.

first_to_fail([Call-Goal|Constraints], Culprit) :-
    ( '$trace_call'(Goal) -> first_to_fail(Constraints, Culprit) ; Culprit = Call-Goal ).
