% Comma-separated values, as RFC 4180 has them.
%
% Options are kept as csv(Separator, Strip, IgnoresQuotes, Converts, Case, Functor, Arity, MatchesArity), where
% the first row binds Arity.

%! csv(?Rows)// is clauses
%! csv(?Rows, +Options)// is clauses
%  The codes spell Rows, each `row(Field, ...)`. Options are `separator(Code)`, `strip(Bool)`, `ignore_quotes(Bool)`,
%  `convert(Bool)`, `case(Case)`, `functor(Name)`, `arity(Arity)`, `match_arity(Bool)` and `skip_header(Lead)`.
csv(Rows, Codes, Rest) :- csv(Rows, [], Codes, Rest).
csv(Rows, Options, Codes, Rest) :-
    csv_options(Format, Options),
    (   ground(Rows)
    ->  written_rows(Rows, Format, Codes, Rest)
    ;   must_be(list, Codes),
        after_header(Options, Codes, Body),
        rows(Body, Format, 1, Read, complete),
        Rows = Read,
        Rest = []
    ).

%! csv_options(-Format, +Options) is clauses
%  Prepares Options for `csv_read_row/3`.
csv_options(csv(Separator, Strip, IgnoresQuotes, Converts, Case, Functor, Arity, Matches), Options) :-
    must_be(list, Options),
    setting(separator(Separator), Options, 0',, integer),
    setting(strip(Strip), Options, false, boolean),
    setting(ignore_quotes(IgnoresQuotes), Options, false, boolean),
    setting(convert(Converts), Options, true, boolean),
    setting(case(Case), Options, preserve, oneof([preserve, up, down])),
    setting(functor(Functor), Options, row, atom),
    setting(match_arity(Matches), Options, true, boolean),
    option(arity(Arity), Options, _).

setting(Option, Options, Default, Type) :- option(Option, Options, Default), arg(1, Option, Value), must_be(Type, Value).

%! csv_read_file(+File, -Rows) is assumed
%! csv_read_file(+File, -Rows, +Options) is assumed
%! csv_read_stream(+Stream, -Rows, +Options) is assumed
%  Reads all rows, with the options of `csv//2` and `encoding(Name)`. A file named `.tsv` is separated by tabs.
csv_read_file(File, Rows) :- csv_read_file(File, Rows, []).
csv_read_file(File, Rows, Given) :-
    file_options(File, Given, Options),
    read_file_to_codes(File, Codes, Options),
    all_rows(Codes, Options, Rows).
csv_read_stream(Stream, Rows, Options) :- read_stream_to_codes(Stream, Codes), all_rows(Codes, Options, Rows).

all_rows(Codes, Options, Rows) :-
    csv_options(Format, Options),
    after_header(Options, Codes, Body),
    rows(Body, Format, 1, Read, Ending),
    ( Ending = faulty(Number) -> refuse_quotes(Number) ; Rows = Read ).

refuse_quotes(Number) :-
    format(atom(Place), 'in row ~d; to read quotes as text, give the option ignore_quotes(true)', [Number]),
    throw(error(syntax_error('a quoted field does not end at a closing quote'), context(_, Place))).

file_options(File, Given, Options) :-
    must_be(list, Given),
    (   atomic(File), file_name_extension(_, Extension, File), downcase_atom(Extension, tsv)
    ->  append(Given, [separator(0'\t)], Options)
    ;   Options = Given
    ).

%! csv_read_file_row(+File, -Row, +Options) is assumed
%  Row is each row in turn. The option `line(Number)` gives its number.
csv_read_file_row(File, Row, Options) :-
    csv_read_file(File, Rows, Options),
    option(line(Number), Options, _),
    nth1(Number, Rows, Row).

%! csv_read_row(+Stream, -Row, +Format) is assumed
%  Reads the next row, or gives `end_of_file`.
csv_read_row(Stream, Row, Format) :-
    must_be(nonvar, Format),
    line_count(Stream, Number),
    row_codes(Stream, Format, start, Codes),
    (   Codes == [] -> Row = end_of_file
    ;   row(Codes, Format, Number, Read, _) -> Row = Read
    ;   refuse_quotes(Number)
    ).

% Takes lines for as long as they end inside quotes.
row_codes(Stream, Format, Before, Codes) :-
    read_line_to_codes(Stream, Codes, Tail),
    (   Tail == [] -> true
    ;   Format = csv(Separator, _, false, _, _, _, _, _), state_after(Codes, Separator, Before, quoted)
    ->  row_codes(Stream, Format, quoted, Tail)
    ;   Tail = []
    ).

% Just after a closing quote, as at the start of a field, a quote leads inside.
state_after(Codes, Separator, Before, After) :-
    (   var(Codes) -> After = Before
    ;   Codes = [Code|Others],
        (   Before == quoted -> ( Code == 0'" -> Next = start ; Next = quoted )
        ;   Code == Separator -> Next = start
        ;   Code == 0'", Before == start -> Next = quoted
        ;   Next = plain
        ),
        state_after(Others, Separator, Next, After)
    ).

after_header(Options, Codes, Body) :-
    ( Codes = [0xFEFF|Unmarked] -> true ; Unmarked = Codes ),
    (   option(skip_header(Lead), Options)
    ->  string_codes(Lead, LeadCodes), after_comments(Unmarked, LeadCodes, Body)
    ;   Body = Unmarked
    ).

after_comments(Codes, Lead, Body) :-
    (   Codes = [_|_], append(Lead, _, Codes) -> after_line(Codes, Rest), after_comments(Rest, Lead, Body)
    ;   after_empty_lines(Codes, Body)
    ).

after_line(Codes, Rest) :- ( line_end(Codes, After) -> Rest = After ; Codes = [_|Others], after_line(Others, Rest) ).

after_empty_lines(Codes, Body) :-
    ( Codes = [_|_], line_end(Codes, Rest) -> after_empty_lines(Rest, Body) ; Body = Codes ).

line_end([], []).
line_end([Code|Codes], Rest) :-
    ( Code =:= 0'\n -> Rest = Codes ; Code =:= 0'\r, ( Codes = [0'\n|After] -> Rest = After ; Rest = Codes ) ).

% Ending is `complete`, or `faulty(Number)` for a row whose quotes do not read.
rows([], _, _, [], complete).
rows([Code|Codes], Format, Number, Rows, Ending) :-
    Next is Number + 1,
    (   Code =< 0'\r, needs_several_fields(Format), line_end([Code|Codes], Rest)
    ->  rows(Rest, Format, Next, Rows, Ending)
    ;   row([Code|Codes], Format, Number, Row, Rest)
    ->  Rows = [Row|Others], rows(Rest, Format, Next, Others, Ending)
    ;   Rows = [], Ending = faulty(Number)
    ).

% An empty line cannot be a row then, so it is passed over.
needs_several_fields(csv(_, _, _, _, _, _, Arity, true)) :- integer(Arity), Arity > 1.

row(Codes, Format, Number, Row, Rest) :-
    Format = csv(_, _, _, _, _, Functor, Arity, Matches),
    fields(Codes, Format, Fields, Rest),
    length(Fields, Count),
    ( Arity = Count -> true ; Matches == false -> true ; refuse_arity(Number, Count, Arity) ),
    Row =.. [Functor|Fields].

refuse_arity(Number, Count, Arity) :-
    Help = 'give separator(Code) if that is not a comma, or match_arity(false) to allow such rows',
    format(atom(Place), 'the count of fields in row ~d is ~d, not ~w; ~w', [Number, Count, Arity, Help]),
    throw(error(domain_error(row_arity(Arity), Count), context(_, Place))).

fields(Codes, Format, [Field|Fields], Rest) :-
    Format = csv(Separator, Strip, IgnoresQuotes, Converts, Case, _, _, _),
    (   IgnoresQuotes == false, Codes = [0'"|Inside] -> quoted(Inside, Text, After)
    ;   plain(Codes, Separator, Found, After), stripped(Strip, Found, Text)
    ),
    value(Converts, Case, Text, Field),
    ( After = [Separator|Next] -> fields(Next, Format, Fields, Rest) ; Fields = [], line_end(After, Rest) ).

plain([], _, [], []).
plain([Code|Codes], Separator, Text, Rest) :-
    (   Code =\= Separator, Code =\= 0'\n, Code =\= 0'\r -> Text = [Code|More], plain(Codes, Separator, More, Rest)
    ;   Text = [], Rest = [Code|Codes]
    ).

quoted([Code|Codes], Text, Rest) :-
    (   Code =\= 0'" -> Text = [Code|More], quoted(Codes, More, Rest)
    ;   Codes = [0'"|Others] -> Text = [Code|More], quoted(Others, More, Rest)
    ;   Text = [], Rest = Codes
    ).

stripped(false, Text, Text).
stripped(true, Found, Text) :- string_codes(Padded, Found), split_string(Padded, "", " \t", [Bare]), string_codes(Bare, Text).

value(Converts, Case, Text, Field) :-
    ( Converts == true, Text = [First|_], First >= 0'+, First =< 0'9 -> name(Read, Text) ; atom_codes(Read, Text) ),
    ( number(Read) -> Field = Read ; cased(Case, Read, Field) ).

cased(preserve, Atom, Atom).
cased(up, Atom, Upper) :- upcase_atom(Atom, Upper).
cased(down, Atom, Lower) :- downcase_atom(Atom, Lower).

%! csv_write_file(+File, +Rows) is assumed
%! csv_write_file(+File, +Rows, +Options) is assumed
%! csv_write_stream(+Stream, +Rows, +Options) is assumed
%  Writes the arguments of each row on a line that ends in CR LF. Options are `separator(Code)` and `encoding(Name)`.
csv_write_file(File, Rows) :- csv_write_file(File, Rows, []).
csv_write_file(File, Rows, Given) :-
    file_options(File, Given, Options),
    system:with_file(File, write, Options, Stream, csv:csv_write_stream(Stream, Rows, Options)).
csv_write_stream(Stream, Rows, Options) :-
    must_be(list, Rows),
    csv_options(Format, Options),
    forall(member(Row, Rows), ( written_rows([Row], Format, Codes, []), format(Stream, '~s', [Codes]) )).

written_rows([], _, Rest, Rest).
written_rows([Row|Rows], Format, Codes, Rest) :-
    arg(1, Format, Separator),
    Row =.. [_|Fields],
    written_fields(Fields, Separator, Codes, [0'\r, 0'\n|Next]),
    written_rows(Rows, Format, Next, Rest).

written_fields([], _, Rest, Rest).
written_fields([Field|Fields], Separator, Codes, Rest) :-
    must_be(atomic, Field),
    atom_codes(Field, Text),
    (   plain(Text, Separator, _, []), \+ memberchk(0'", Text) -> append(Text, After, Codes)
    ;   Codes = [0'"|Inside], doubled_quotes(Text, Inside, [0'"|After])
    ),
    ( Fields == [] -> After = Rest ; After = [Separator|Next], written_fields(Fields, Separator, Next, Rest) ).

doubled_quotes([], Rest, Rest).
doubled_quotes([Code|Text], [Code|Codes], Rest) :-
    ( Code =:= 0'" -> Codes = [Code|Next] ; Codes = Next ),
    doubled_quotes(Text, Next, Rest).
