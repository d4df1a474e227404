% Hooks that count, remember and print, and what a run then finds.
:- dynamic seen/1, setting/2.
setting(unit, 100).
:- assertz(setting(bonus, 5)), nb_setval(rules, 0).

term_expansion(price(Item, Pounds), price(Item, Pence)) :-
    setting(unit, Unit), setting(bonus, Bonus), Pence is Pounds * Unit + Bonus,
    asserta(seen(Item)), format("priced ~w~n", [Item]).
term_expansion(rule(Body), rule(Name, Number, Body)) :-
    gensym(r, Name), nb_getval(rules, Last), Number is Last + 1, nb_setval(rules, Number).
term_expansion(number(Text), value(Value)) :- catch(atom_to_term(Text, Value, _), _, Value = unreadable).
term_expansion(careful(X), caught(Ball)) :- catch(( member(Y, X), Y > 1, throw(big(Y)) ), big(Ball), true).
term_expansion(here(_, _), here(Module, Line, Names)) :-
    prolog_load_context(module, Module), source_location(_, Line),
    prolog_load_context(variable_names, Pairs), findall(Name, member(Name = _, Pairs), Names).
term_expansion(shared(Term), shared(Count)) :- term_variables(Term, Vs), append(Vs, Vs, Twice), sort(Twice, Set), length(Set, Count).
term_expansion(end_of_file, [items(Items), end_of_file]) :- findall(Item, retract(seen(Item)), Items), assertz(seen(all)).

goal_expansion(old(X), new(X)).

price(jam, 3).
:- retract(setting(bonus, _)), assertz(setting(bonus, 0)), writeln(changed).
price(tea, 2).
rule(a).
rule(b).
number('1 + 2').
number('1 +').
careful([1, 2, 3]).
here(_First, _Second).
shared(f(_, _, _)).

%% ?- price(Item, Pence).
%% ?- rule(Name, Number, Body).
%% ?- value(Value).
%% ?- caught(Ball).
%% ?- here(Module, Line, Names).
%% ?- shared(Count).
%% ?- items(Items), seen(Left).
%% ?- gensym(r, Next), nb_getval(rules, Count).
%% ?- expand_goal((old(1), \+ old(2), findall(X, old(X), _)), Goal).
%% ?- expand_term((p(X) :- old(X)), Clause).
%% ?- expand_term(number('7'), Clause).
