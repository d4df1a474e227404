% Messages on standard error, and assertions.

%! print_message(+Kind, ?Message) is trivial
%  Writes Message, which may be `format(Format, Arguments)`, on standard error unless Kind is `silent`.
print_message(Kind, Message) :-
    (   Kind == silent
    ->  true
    ;   ( Kind == error -> Label = 'Error: ' ; Kind == warning -> Label = 'Warning: ' ; Label = '% ' ),
        (   subsumes_term(format(_, _), Message)
        ->  Message = format(Format, Arguments),
            format(string(Text), Format, Arguments)
        ;   format(string(Text), '~p', [Message])
        ),
        format(user_error, '~N~w~w~n', [Label, Text])
    ).

%! ansi_format(+Attributes, +Format, +Arguments) is trivial
%  As `format/2`. Output has no colours.
ansi_format(_, Format, Arguments) :- format(Format, Arguments).

%! assertion(0:Goal) is clauses
%  Raises an error unless Goal holds. Binds nothing.
assertion(Goal) :- ( \+ \+ Goal -> true ; throw(error(assertion_failed(Goal), _)) ).

%! debug(+Topic, +Format, +Arguments) is trivial
%  Writes a line on standard error if Topic is switched on.
debug(Topic, Format, Arguments) :-
    ( \+ '$debugging'(Topic) -> true ; print_message(debug, format(Format, Arguments)) ).

:- dynamic('$debugging'/1).

%! debug(+Topic) is trivial
%! nodebug(+Topic) is trivial
%  Switches Topic on or off.
debug(Topic) :- assertz('$debugging'(Topic)).
nodebug(Topic) :- retractall('$debugging'(Topic)).
