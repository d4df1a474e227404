% Integer constraints.

%! #=(?Left, ?Right) is recomputed constraint
%  The two integer expressions are equal. Either may hold unbound variables.

%! #\=(?Left, ?Right) is recomputed constraint
%  The two integer expressions differ.

%! #<(?Left, ?Right) is recomputed constraint
%  The integer expression Left is less than Right.

%! #=<(?Left, ?Right) is recomputed constraint
%  The integer expression Left is at most Right.

%! #>(?Left, ?Right) is recomputed constraint
%  The integer expression Left is greater than Right.

%! #>=(?Left, ?Right) is recomputed constraint
%  The integer expression Left is at least Right.

%! in(?Integer, +Domain) is recomputed constraint
%  Integer is in Domain: `Low..High` (with `inf` and `sup` for no bound), an integer, `A \/ B` or `\ A`.

%! ins(+Integers, +Domain) is recomputed constraint
%  Each of Integers is in Domain.

%! #<==>(?P, ?Q) is recomputed constraint
%  P and Q are both true or both false. Each is a constraint, or a truth value 0 or 1.
P #<==> Q :- '$fd_post'(P #<==> Q).

%! #==>(?P, ?Q) is recomputed constraint
%  If the constraint P is true, so is Q.
P #==> Q :- '$fd_post'(P #==> Q).

%! #<==(?P, ?Q) is recomputed constraint
%  The constraint P is true if Q is.
P #<== Q :- '$fd_post'(P #<== Q).

%! #\/(?P, ?Q) is recomputed constraint
%  At least one of the constraints P and Q is true.
P #\/ Q :- '$fd_post'(P #\/ Q).

%! #/\(?P, ?Q) is recomputed constraint
%  The constraints P and Q are both true.
P #/\ Q :- '$fd_post'(P #/\ Q).

%! #\(?P, ?Q) is recomputed constraint
%  Exactly one of the constraints P and Q is true.
P #\ Q :- '$fd_post'(P #\ Q).

%! #\(?P) is recomputed constraint
%  The constraint P is false.
#\ P :- '$fd_post'(#\ P).

%! zcompare(?Order, ?A, ?B) is recomputed constraint
%  Order is `<`, `=` or `>` as the integer A compares with B. It is bound as soon as that is known.
zcompare(Order, A, B) :-
    (   nonvar(Order) -> ordered(Order, A, B)
    ;   integer(A), integer(B) -> compare(Order, A, B)
    ;   [A, B] ins inf..sup,
        Less #<==> A #< B,
        Greater #<==> A #> B,
        Sign #= Greater - Less,
        freeze(Sign, clpfd:sign_order(Sign, Order)),
        freeze(Order, clpfd:ordered(Order, A, B))
    ).

sign_order(Sign, Order) :- compare(Order, Sign, 0).

ordered(<, A, B) :- !, A #< B.
ordered(=, A, B) :- !, A #= B.
ordered(>, A, B) :- !, A #> B.
ordered(Order, _, _) :- throw(error(domain_error(order, Order), context(zcompare/3, _))).

%! all_different(+Integers) is recomputed constraint
%  No two of Integers are equal. A value is removed from the others once one of them takes it.

%! all_distinct(+Integers) is recomputed constraint
%  No two of Integers are equal. Every value that no assignment can use is removed.

%! sum(+Integers, +Relation, ?Total) is recomputed constraint
%  The sum of Integers stands in Relation, such as `#=` or `#=<`, to the expression Total.
sum(Integers, Relation, Total) :- '$fd_post'(sum(Integers, Relation, Total)).

%! scalar_product(+Factors, +Integers, +Relation, ?Total) is recomputed constraint
%  The sum of Integers, each times its known factor, stands in Relation to the expression Total.
scalar_product(Factors, Integers, Relation, Total) :-
    '$fd_post'(scalar_product(Factors, Integers, Relation, Total)).

%! element(?Index, +Integers, ?Value) is recomputed constraint
%  Value is the item of Integers at Index, counted from 1.
element(Index, Integers, Value) :-
    (   integer(Index), Index >= 1, is_list(Integers), nth1(Index, Integers, Item)
    ->  [Item, Value] ins inf..sup,
        Value = Item
    ;   '$fd_post'(element(Index, Integers, Value))
    ).

%! tuples_in(+Tuples, +Rows) is recomputed constraint
%  Each of Tuples, a list of variables and integers, equals one of Rows.
tuples_in(Tuples, Rows) :- '$fd_post'(tuples_in(Tuples, Rows)).

%! global_cardinality(+Integers, +Pairs) is recomputed constraint
%  Each of Integers is a key of the `Key-Count` Pairs, and each key occurs Count times.
global_cardinality(Integers, Pairs) :- '$fd_post'(global_cardinality(Integers, Pairs)).

%! global_cardinality(+Integers, +Pairs, +Options) is recomputed constraint
%  As global_cardinality/2. `consistency(value)` prunes less, and `cost(Cost, Matrix)` adds up one entry
%  from each integer's row, in the column of its key.
global_cardinality(Integers, Pairs, Options) :- '$fd_post'(global_cardinality(Integers, Pairs, Options)).

%! circuit(+Successors) is recomputed constraint
%  Going from each place, counted from 1, to its successor visits every place in one cycle.
circuit(Successors) :- '$fd_post'(circuit(Successors)).

%! cumulative(+Tasks) is recomputed constraint
%  As cumulative/2 with a limit of 1.
cumulative(Tasks) :- cumulative(Tasks, []).

%! cumulative(+Tasks, +Options) is recomputed constraint
%  Each task is `task(Start, Duration, End, Demand, Name)`. The demands of the tasks under way never add
%  up to more than the option `limit(Limit)`.
cumulative(Tasks, Options) :-
    must_be(list, Tasks),
    unnamed_tasks(Tasks, Unnamed),
    '$fd_post'(cumulative(Unnamed, Options)).

% A name may be any term, so it is kept from the solver.
unnamed_tasks([], []).
unnamed_tasks([Task|Tasks], [Unnamed|Rest]) :-
    (   nonvar(Task), Task = task(Start, Duration, End, Demand, _)
    ->  Unnamed = task(Start, Duration, End, Demand, task)
    ;   Unnamed = Task
    ),
    unnamed_tasks(Tasks, Rest).

%! serialized(+Starts, +Durations) is recomputed constraint
%  The tasks with these Starts and Durations do not overlap.
serialized(Starts, Durations) :-
    Starts ins inf..sup,
    Durations ins 0..sup,
    pairs_keys_values(Tasks, Starts, Durations),
    (   '$fd_machine_sized'(Starts, Durations)
    ->  '$fd_post'(serialized(Starts, Durations))
    ;   each_pair(Tasks, in_turn)
    ).

%! disjoint2(+Rectangles) is recomputed constraint
%  No two of the rectangles overlap. Each is a term such as `r(X, Width, Y, Height)`.
disjoint2(Rectangles) :-
    must_be(list, Rectangles),
    boxes(Rectangles, Boxes),
    each_pair(Boxes, apart).

boxes([], []).
boxes([Rectangle|Rectangles], [box(X, Width, Y, Height)|Boxes]) :-
    (   Rectangle =.. [_, X, Width, Y, Height] -> [X, Width, Y, Height] ins inf..sup
    ;   throw(error(domain_error(disjoint2_rectangle, Rectangle), context(disjoint2/1, _)))
    ),
    boxes(Rectangles, Boxes).

each_pair([], _).
each_pair([Item|Items], Rule) :- pair_with(Items, Item, Rule), each_pair(Items, Rule).

pair_with([], _, _).
pair_with([Other|Items], Item, Rule) :- pair_rule(Rule, Item, Other), pair_with(Items, Item, Rule).

pair_rule(in_turn, Start1-Duration1, Start2-Duration2) :-
    Start1 + Duration1 #=< Start2 #\/ Start2 + Duration2 #=< Start1.
pair_rule(apart, box(X1, W1, Y1, H1), box(X2, W2, Y2, H2)) :-
    X1 + W1 #=< X2 #\/ X2 + W2 #=< X1 #\/ Y1 + H1 #=< Y2 #\/ Y2 + H2 #=< Y1.

%! chain(+Integers, +Relation) is recomputed constraint
%  Each of Integers stands in Relation to the next: `#=`, `#<`, `#=<`, `#>` or `#>=`.
chain(Integers, Relation) :-
    (   var(Relation) -> throw(error(instantiation_error, context(chain/2, _)))
    ;   memberchk(Relation, [#=, #<, #=<, #>, #>=]) -> true
    ;   throw(error(domain_error(chain_relation, Relation), context(chain/2, _)))
    ),
    Integers ins inf..sup,
    (   Integers = [First|Rest] -> links(Rest, First, Relation) ; true ).

links([], _, _).
links([Next|Integers], Previous, Relation) :-
    call(clpfd:Relation, Previous, Next),
    links(Integers, Next, Relation).

%! lex_chain(+Lists) is recomputed constraint
%  Lists, of one length, are in dictionary order. Neighbours may be equal.
lex_chain(Lists) :-
    must_be(list, Lists),
    (   Lists = [First|Rest] -> First ins inf..sup, lex_links(Rest, First) ; true ).

lex_links([], _).
lex_links([Next|Lists], Previous) :- Next ins inf..sup, lex_at_most(Previous, Next, 1), lex_links(Lists, Next).

% Tied says whether the lists were equal up to here.
lex_at_most([], [], _).
lex_at_most([X|Xs], [Y|Ys], Tied) :-
    Tied #==> X #=< Y,
    (   Xs == [] -> true ; StillTied #<==> Tied #/\ X #>= Y ),
    lex_at_most(Xs, Ys, StillTied).

%! automaton(+Integers, +Nodes, +Arcs) is recomputed constraint
%  Integers spell a path of `arc(From, Integer, To)` Arcs from a `source(Node)` to a `sink(Node)` of Nodes.
automaton(Integers, Nodes, Arcs) :- automaton(_, _, Integers, Nodes, Arcs, [], [], _).

%! automaton(?Items, ?Template, +Integers, +Nodes, +Arcs, +Counters, +Initial, ?Final) is assumed constraint
%  As automaton/3, with Counters that go from Initial to Final. `arc(From, Integer, To, Expressions)` gives
%  their next values, in terms of Counters and of Template, which matches each of Items in turn.
automaton(Items, Template, Integers, Nodes, Arcs, Counters, Initial, Final) :-
    Integers ins inf..sup,
    must_be(list, Nodes),
    must_be(list, Arcs),
    (   var(Items) -> Items = Integers ; must_be(list, Items) ),
    empty_assoc(Unnumbered),
    arc_rows(Arcs, 1, Counters, Rows, Updates, 0-Unnumbered, Numbered),
    end_nodes(Nodes, Sources, Sinks, Numbered),
    tuples_in([[Source]], Sources),
    tuples_in([[Sink]], Sinks),
    transitions(Integers, Source, Sink, Transitions),
    tuples_in(Transitions, Rows),
    (   Counters == [] -> Final = []
    ;   term_variables(Template-Counters, Local),
        term_variables(Local-Updates, Variables),
        append(Local, Shared, Variables),
        count_along(Transitions, Items, Shared-step(Template, Counters, Updates), Initial, Final)
    ).

arc_rows([], _, _, [], [], Numbered, Numbered).
arc_rows([Arc|Arcs], Place, Counters, [[Source, Label, Target, Place]|Rows], [Update|Updates], Known0, Known) :-
    arc_parts(Arc, Counters, From, Label, To, Update),
    node_number(From, Source, Known0, Known1),
    node_number(To, Target, Known1, Known2),
    Next is Place + 1,
    arc_rows(Arcs, Next, Counters, Rows, Updates, Known2, Known).

arc_parts(Arc, Counters, From, Label, To, Update) :-
    (   Arc = arc(From, Label, To) -> Update = Counters
    ;   Arc = arc(From, Label, To, Update) -> true
    ;   throw(error(domain_error(automaton_arc, Arc), context(automaton/3, _)))
    ).

node_number(Node, Number, Count0-Numbers0, Numbered) :-
    (   get_assoc(Node, Numbers0, Number) -> Numbered = Count0-Numbers0
    ;   Number is Count0 + 1,
        put_assoc(Node, Numbers0, Number, Numbers),
        Numbered = Number-Numbers
    ).

end_nodes([], [], [], _).
end_nodes([End|Ends], Sources0, Sinks0, Numbered0) :-
    (   End = source(Node) -> Sources0 = [[Number]|Sources], Sinks0 = Sinks
    ;   End = sink(Node) -> Sources0 = Sources, Sinks0 = [[Number]|Sinks]
    ;   throw(error(domain_error(automaton_node, End), context(automaton/3, _)))
    ),
    node_number(Node, Number, Numbered0, Numbered),
    end_nodes(Ends, Sources, Sinks, Numbered).

transitions([], Node, Node, []).
transitions([Label|Labels], From, Sink, [[From, Label, To, _Arc]|Transitions]) :-
    transitions(Labels, To, Sink, Transitions).

count_along([], [], _, Values, Values).
count_along([[_, _, _, Arc]|Transitions], [Item|Items], Shared-Step, Values0, Final) :-
    duplicate_term(Shared-Step, Shared-step(Item, Values0, Updates)),
    transpose(Updates, ByCounter),
    updated(ByCounter, Arc, Values),
    count_along(Transitions, Items, Shared-Step, Values, Final).

updated([], _, []).
updated([Expressions|ByCounter], Arc, [Value|Values]) :-
    maplist(#=, Candidates, Expressions),
    element(Arc, Candidates, Value),
    updated(ByCounter, Arc, Values).

%! labeling(+Options, +Integers) is recomputed labeling
%  Gives Integers, which need finite domains, each combination of values that the constraints allow.
%  Options choose the variable (`leftmost`, `ff`, `ffc`, `min`, `max`, `auto`), the order of values (`up`,
%  `down`), the branching (`step`, `enum`, `bisect`), and what comes first (`min(Expr)`, `max(Expr)`).

% The same search with each decision as a goal, so that goals waiting for a variable run at once.
label_stepwise(Options, Integers) :-
    (   '$labeling_decision'(Options, Integers, Integer, Relation, Value)
    ->  (   memberchk(enum, Options) -> values_in_turn(Options, Integer)
        ;   Decision =.. [Relation, Integer, Value],
            ( '$fd_post'(Decision) ; '$fd_post'(#\ Decision) )
        ),
        label_stepwise(Options, Integers)
    ;   true
    ).

values_in_turn(Options, Integer) :-
    (   memberchk(down, Options) -> label_stepwise([down], [Integer]) ; label_stepwise([], [Integer]) ).

% Puts back the constraints of a copied term.
post_all([]).
post_all([Goal|Goals]) :- '$fd_post'(Goal), post_all(Goals).

%! label(+Integers) is recomputed labeling
%  Labels from left to right, with increasing values.
label(Integers) :- labeling([], Integers).

%! indomain(?Integer) is recomputed labeling
%  Integer takes each value of its finite domain, in increasing order.
indomain(Integer) :- labeling([], [Integer]).

%! fd_var(?Term) is timed domain
%  Term is an unbound variable with integer constraints.

%! fd_inf(?Integer, -Least) is timed domain
%  Least is the lower bound of Integer's present domain, or `inf`.

%! fd_sup(?Integer, -Greatest) is timed domain
%  Greatest is the upper bound of Integer's present domain, or `sup`.

%! fd_size(?Integer, -Size) is timed domain
%  Size is the number of values in Integer's present domain, or `sup`.

%! fd_dom(?Integer, -Domain) is timed domain
%  Domain is Integer's present domain, as in/2 takes it.

%! fd_degree(?Integer, -Count) is timed domain
%  Count is the number of constraints on Integer.

%! transpose(?Rows, ?Columns) is clauses
%  Columns are the columns of the matrix Rows.
:- guard(transpose(Rows, Columns), ( must_be(list, Rows), maplist(must_be(list_or_partial_list), [Columns|Rows]) )).
transpose([], []).
transpose([Row|Rows], Columns) :- columns_of(Row, [Row|Rows], Columns).

columns_of([], Rows, []) :- all_empty(Rows).
columns_of([_|Row], Rows, [Column|Columns]) :- first_column(Rows, Column, Rests), columns_of(Row, Rests, Columns).

first_column([], [], []).
first_column([[Item|Rest]|Rows], [Item|Column], [Rest|Rests]) :- first_column(Rows, Column, Rests).

all_empty([]).
all_empty([[]|Rows]) :- all_empty(Rows).

%! in_set(?Integer, +Set) is recomputed constraint
%  Integer is in Set. A set is a domain, as in/2 takes it.
in_set(Integer, Set) :- Integer in Set.

%! fd_set(?Integer, -Set) is timed domain
%  Set is Integer's present domain.
fd_set(Integer, Set) :- fd_dom(Integer, Set).

%! range_to_fdset(+Domain, -Set) is clauses domain
%  Set is Domain with its ranges merged and in order. The empty set is `1..0`.
range_to_fdset(Domain, Set) :-
    findall(Merged, (Integer in Domain, fd_dom(Integer, Merged)), Found),
    (   Found = [Merged] -> Set = Merged ; Set = 1..0 ).

%! fdset_to_range(+Set, -Domain) is clauses domain
%  Domain stands for Set in in/2.
fdset_to_range(Set, Set).

%! list_to_fdset(+Integers, -Set) is clauses domain
%  Set has the items of Integers.
:- guard(list_to_fdset(Integers, _), must_be(list, Integers)).
list_to_fdset(Integers, Set) :- union_of(Integers, 1..0, Domain), range_to_fdset(Domain, Set).

union_of([], Domain, Domain).
union_of([Part|Parts], Domain0, Domain) :- union_of(Parts, Domain0 \/ Part, Domain).

%! fdset_to_list(+Set, -Integers) is clauses domain
%  Integers are the members of the finite Set, in order.
fdset_to_list(Set, Integers) :- findall(Integer, fdset_member(Integer, Set), Integers).

%! fdset_member(?Integer, +Set) is clauses domain
%  Integer is each member of the finite Set.
fdset_member(Integer, Set) :- Integer in Set, indomain(Integer).

%! fdset_union(+Left, +Right, -Union) is clauses domain
%  Union has the members of either set.
fdset_union(Left, Right, Union) :- range_to_fdset(Left \/ Right, Union).

%! fdset_intersection(+Left, +Right, -Intersection) is clauses domain
%  Intersection has the members of both sets.
fdset_intersection(Left, Right, Intersection) :- fdset_subtract(Left, \ Right, Intersection).

%! fdset_subtract(+Left, +Right, -Difference) is clauses domain
%  Difference has the members of Left that are not in Right.
fdset_subtract(Left, Right, Difference) :- fdset_complement(\ Left \/ Right, Difference).

%! fdset_complement(+Set, -Complement) is clauses domain
%  Complement has the integers that are not in Set.
fdset_complement(Set, Complement) :- range_to_fdset(\ Set, Complement).
