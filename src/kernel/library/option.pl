% Lists of options, each written Name(Value) or Name = Value.

%! option(?Option, +Options) is clauses
%  The first of Options that has the name of Option unifies with it.
option(Option, Options) :- first_named(Option, Options, Found), Option = Found.

%! option(?Option, +Options, ?Default) is clauses
%  As `option/2`, and the value is Default if Options has no such name.
option(Option, Options, Default) :-
    ( first_named(Option, Options, Found) -> Option = Found ; arg(1, Option, Default) ).

%! select_option(?Option, +Options, -Rest) is clauses
%! select_option(?Option, +Options, -Rest, ?Default) is clauses
%  As `option/2` and `option/3`, where Rest has the other options.
select_option(Option, Options, Rest) :-
    option(Option, Options),
    once(( select(Given, Options, Rest), first_named(Option, [Given], _) )).
select_option(Option, Options, Rest, Default) :-
    (   first_named(Option, Options, _) -> select_option(Option, Options, Rest)
    ;   arg(1, Option, Default), Rest = Options
    ).

%! merge_options(+New, +Old, -Merged) is clauses
%  Merged has the options of New and those of Old with other names, sorted, each as `Name(Value)`.
merge_options(New, Old, Merged) :-
    append(New, Old, All), maplist(named, All, Pairs), sort(1, @<, Pairs, Firsts), pairs_values(Firsts, Merged).

named(Given, Name/Arity-Option) :-
    ( Given = (Key = Value) -> Option =.. [Key, Value] ; Option = Given ), functor(Option, Name, Arity).

:- guard(first_named(_, Options, _), must_be(list, Options)).
first_named(Option, Options, Found) :-
    functor(Option, Name, Arity),
    functor(Found, Name, Arity),
    once(( member(Given, Options), ( Given = Found ; Given = (Name = Value), Found =.. [Name, Value] ) )).
