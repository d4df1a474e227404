% Messages on standard error, and assertions.

%! print_message(+Kind, ?Message) is trivial
%  Writes Message on standard error, unless Kind is `silent` or the program's `message_hook/3` takes it. It may be
%  `format(Format, Arguments)`, or a term that the program's `prolog:message//1` puts into lines.
print_message(Kind, Message) :-
    \+ \+ (   message_lines(Message, Lines),
              (   '$has_message_hook', is_intercepted(Message, Kind, Lines) -> true
              ;   Kind == silent -> true
              ;   print_message_lines(user_error, kind(Kind), Lines)
              )
          ).

message_lines(Message, Lines) :-
    (   nonvar(Message), '$has_messages', call(prolog:message, Message, Lines, []) -> true
    ;   subsumes_term(format(_, _), Message) -> Message = format(Format, Arguments), Lines = [Format-Arguments]
    ;   Lines = ['~p'-[Message]]
    ).

% A message that the hook itself prints does not come back to it.
is_intercepted(Message, Kind, Lines) :-
    \+ nb_current('$in_message_hook', true),
    b_setval('$in_message_hook', true),
    call(user:message_hook, Message, Kind, Lines).

%! print_message_lines(+Stream, +Prefix, +Lines) is assumed
%  Writes Lines, each after Prefix, which may be `kind(Kind)`. An item is `Format-Arguments`, a format, `nl`,
%  `ansi(Style, Format, Arguments)`, `url(Place)`, a leading `at_same_line` or a final `flush`.
print_message_lines(Stream, Prefix, Lines) :-
    must_be(list, Lines),
    (   subsumes_term(kind(_), Prefix) -> Prefix = kind(Kind), label(Kind, Label)
    ;   item_text('', Prefix, Label)
    ),
    maplist(item_text(Label), Lines, Texts),
    atomic_list_concat(Texts, Text),
    ( last(Lines, flush) -> Ending = '' ; Ending = '\n' ),
    (   Lines == [] -> true
    ;   Lines = [at_same_line|_] -> format(Stream, '~w~w', [Text, Ending])
    ;   format(Stream, '~N~w~w~w', [Label, Text, Ending])
    ).

label(Kind, Label) :- ( Kind == error -> Label = 'Error: ' ; Kind == warning -> Label = 'Warning: ' ; Label = '% ' ).

item_text(Label, Item, Text) :-
    must_be(nonvar, Item),
    (   Item = nl -> format(string(Text), '~n~w', [Label])
    ;   memberchk(Item, [at_same_line, flush, begin(_, _), end(_)]) -> Text = ""
    ;   ( Item = Format-Arguments ; Item = ansi(_, Format, Arguments) ) -> format(string(Text), Format, Arguments)
    ;   ( Item = url(Shown) ; Item = url(_, Shown) ) -> format(string(Text), '~w', [Shown])
    ;   format(string(Text), Item, [])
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
