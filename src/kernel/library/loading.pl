% Loading is done by directives, before anything runs. As goals, they can only accept a library.

%! use_module(+Source) is assumed
%! use_module(+Source, +Imports) is assumed
%! ensure_loaded(+Source) is assumed
%! consult(+Source) is assumed
%  As a directive, loads a file beside the program. As a goal, does nothing for `library(Name)`, and
%  raises an error for a file.
use_module(Source) :- ensure_loaded(Source).
use_module(Source, _) :- ensure_loaded(Source).
consult(Source) :- ensure_loaded(Source).

ensure_loaded(Source) :-
    must_be(nonvar, Source),
    ( Source = library(_) -> true ; permission_error(load, 'file while running', Source) ).
