% Loading is done by directives, before anything runs. As goals, these can only accept a library.

%! use_module(+Source) is assumed
%! use_module(+Source, +Imports) is assumed
%! ensure_loaded(+Source) is assumed
%  As a directive, loads a file beside the program. As a goal, does nothing for `library(Name)`, and
%  raises an error for a file, which `consult/1` can read.
use_module(Source) :- ensure_loaded(Source).
use_module(Source, _) :- ensure_loaded(Source).

ensure_loaded(Source) :-
    must_be(nonvar, Source),
    (   Source \= library(_) -> permission_error(load, 'file while running', Source)
    ;   source_location(_, _), \+ exists_source(Source) -> existence_error(source_sink, Source)
    ;   true
    ).

%! exists_source(+Source) is assumed
%  Source is `library(Name)`, and that library is bundled.
exists_source(Source) :-
    must_be(nonvar, Source),
    ( Source = library(Name) -> '$has_library'(Name) ; domain_error(library, Source) ).
