% Running grammar bodies, and translating those that are only known while running.

%! phrase(//:Body, ?List) is clauses
%! phrase(//:Body, ?List, ?Rest) is clauses
%  Body describes List, or the part of List before Rest.
phrase(Body, List) :- '$phrase_kind'(Body, List, [], Kind), run_body(Kind, Body, List, []).
phrase(Body, List, Rest) :- '$phrase_kind'(Body, List, Rest, Kind), run_body(Kind, Body, List, Rest).

%! call_dcg(//:Body, ?Before, ?After) is clauses
%  As `phrase/3`, for states that need not be lists.
call_dcg(Body, Before, After) :- grammar_goal(Body, Before, After, Goal), call(Goal).

%! '$phrase_kind'(?Body, ?List, ?Rest, -Kind) is trivial
%! '$grammar_kind'(?Body, -Kind) is trivial
%  Which clause fits Body. Each is true of any body, as no program can define `,//2` and its like.
'$phrase_kind'(Body, List, Rest, Kind) :-
    expect_terminals(List),
    expect_terminals(Rest),
    strip_module(Body, _, Plain),
    '$grammar_kind'(Plain, Kind),
    ( Kind == unbound -> instantiation_error(Body) ; true ).

expect_terminals(List) :- ( List \= [], List \= [_|_] -> type_error(list, List) ; true ).

'$grammar_kind'(Body, Kind) :-
    (   var(Body) -> Kind = unbound
    ;   ( string(Body) ; is_grammar_construct(Body) ) -> Kind = construct
    ;   callable(Body) -> Kind = non_terminal
    ;   type_error(callable, Body)
    ).

is_grammar_construct((_, _)).
is_grammar_construct((_ ; _)).
is_grammar_construct((_ | _)).
is_grammar_construct((_ -> _)).
is_grammar_construct((_ *-> _)).
is_grammar_construct(\+ _).
is_grammar_construct(_:_).
is_grammar_construct({_}).
is_grammar_construct(!).
is_grammar_construct([]).
is_grammar_construct([_|_]).

run_body(non_terminal, Body, List, Rest) :- call(Body, List, Rest).
run_body(construct, Body, List, Rest) :- grammar_goal(construct, Body, List, Rest, Goal), call(Goal).

grammar_goal(Body, S0, S, Goal) :- '$grammar_kind'(Body, Kind), grammar_goal(Kind, Body, S0, S, Goal).

:- guard(grammar_goal(Kind, Body, _, _, _), ( Kind == construct, Body = [_|_], must_be(list, Body) )).
grammar_goal(unbound, Body, S0, S, phrase(Body, S0, S)).
grammar_goal(non_terminal, Body, S0, S, Goal) :- with_lists(Body, S0, S, Goal).
grammar_goal(construct, Body, S0, S, Goal) :-
    (   string(Body) -> string_codes(Body, Codes), construct_goal(Codes, S0, S, Goal)
    ;   construct_goal(Body, S0, S, Goal)
    ).

with_lists(Body, S0, S, Goal) :- Body =.. Parts, append(Parts, [S0, S], Longer), Goal =.. Longer.

construct_goal((A, B), S0, S, (X, Y)) :- grammar_goal(A, S0, S1, X), grammar_goal(B, S1, S, Y).
construct_goal((A ; B), S0, S, (X ; Y)) :- grammar_goal(A, S0, S, X), grammar_goal(B, S0, S, Y).
construct_goal((A | B), S0, S, (X ; Y)) :- grammar_goal(A, S0, S, X), grammar_goal(B, S0, S, Y).
construct_goal((A -> B), S0, S, (X -> Y)) :- grammar_goal(A, S0, S1, X), grammar_goal(B, S1, S, Y).
construct_goal((A *-> B), S0, S, (X *-> Y)) :- grammar_goal(A, S0, S1, X), grammar_goal(B, S1, S, Y).
% Rest means any rest. The test keeps a proof from putting one list in its place.
construct_goal(\+ A, S0, S, (\+ X, S0 = S)) :- grammar_goal(A, S0, Rest, X), var(Rest).
construct_goal(Module:A, S0, S, Module:X) :- grammar_goal(A, S0, S, X).
construct_goal({Goal}, S0, S, (Goal, S0 = S)).
construct_goal(!, S0, S, (!, S0 = S)).
construct_goal([], S0, S, S0 = S).
construct_goal([Item|Items], S0, S, S0 = [Item|List]) :- append(Items, S, List).

%! dcg_translate_rule(+Rule, -Clause) is clauses
%  Clause is what the grammar rule stands for.
dcg_translate_rule((Left --> Body), (Head :- Goal)) :-
    '$expect'(callable, Left),
    (   Left = (NonTerminal, Pushed)
    ->  Goal = (First, Second), grammar_goal(Body, S0, S1, First), grammar_goal(Pushed, S, S1, Second)
    ;   NonTerminal = Left, grammar_goal(Body, S0, S, Goal)
    ),
    with_lists(NonTerminal, S0, S, Head).

%! expand_term(?Term, -Expanded) is clauses
%  Expanded is what loading makes of Term: by `term_expansion/2`, as a grammar rule, and by `goal_expansion/2`.
expand_term(Term, Expanded) :-
    ( subsumes_term((_ --> _), Term) -> dcg_translate_rule(Term, Expanded) ; Expanded = Term ).
