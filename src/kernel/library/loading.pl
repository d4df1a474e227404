% Loading is done by directives, before anything runs. As goals, these can only assert clauses.

%! use_module(+Source) is assumed
%! use_module(+Source, +Imports) is assumed
%  As a directive, loads a file beside the program. As a goal, does nothing for `library(Name)`, and
%  raises an error for a file, which `consult/1` can read.
use_module(Source, _) :- use_module(Source).
use_module(Source) :-
    must_be(nonvar, Source),
    (   Source \= library(_) -> permission_error(load, 'file while running', Source)
    ;   source_location(_, _), \+ exists_source(Source) -> existence_error(source_sink, Source)
    ;   true
    ).

%! ensure_loaded(+Source) is assumed
%  As a directive, loads a file beside the program. As a goal, consults a file unless it has been.
ensure_loaded(Source) :-
    must_be(nonvar, Source),
    (   is_list(Source) -> maplist(ensure_loaded, Source)
    ;   Source = library(_) -> use_module(Source)
    ;   '$consult_once'(Source)
    ).

%! exists_source(+Source) is assumed
%  Source is `library(Name)`, and that library is bundled, or it is a file that can be read; `.pl` may be left out.
exists_source(Source) :-
    must_be(nonvar, Source),
    (   Source = library(Name) -> '$has_library'(Name)
    ;   absolute_file_name(Source, File, [file_type(prolog), access(read), file_errors(fail)]), exists_file(File)
    ).
