% Lists of options, each written Name(Value) or Name = Value.

%! option(?Option, +Options) is clauses
%  The first of Options that has the name of Option unifies with it.
option(Option, Options) :- first_named(Option, Options, Found), Option = Found.

%! option(?Option, +Options, ?Default) is clauses
%  As `option/2`, and the value is Default if Options has no such name.
option(Option, Options, Default) :-
    ( first_named(Option, Options, Found) -> Option = Found ; arg(1, Option, Default) ).

first_named(Option, Options, Found) :-
    functor(Option, Name, Arity),
    functor(Found, Name, Arity),
    once(( member(Given, Options), ( Given = Found ; Given = (Name = Value), Found =.. [Name, Value] ) )).
