% Writing to the current output, or to a given stream.

%! write(?Term) is trivial iso
%! write(+Stream, ?Term) is trivial iso
%  Writes Term with operators and without quotes.

%! writeln(?Term) is trivial
%! writeln(+Stream, ?Term) is trivial
%  As `write`, and ends the line.

%! writeq(?Term) is trivial iso
%! writeq(+Stream, ?Term) is trivial iso
%  Writes Term with quotes where they are needed to read it back.

%! print(?Term) is trivial
%! print(+Stream, ?Term) is trivial
%  As `writeq`, but each part for which the program's `portray/1` succeeds is as that writes it.
'$print'(Stream, Term) :- '$portray'(Stream, Term, [quoted(true), numbervars(true)]).

% Each portrayed part becomes a variable that has its text for a name.
'$portray'(Stream, Term, Options) :-
    (   acyclic_term(Term) -> portrayed(Term, Shown, Names, [])
    ;   portrait(Term, Text) -> Names = [Text = Shown]
    ;   Shown = Term, Names = []
    ),
    append(Options, [portray(false), variable_names(Names)], Plain),
    write_term(Stream, Shown, Plain).

portrait(Term, Text) :- findall(Written, with_output_to(atom(Written), user:portray(Term)), [Text]).

portrayed(Term, Shown, Names, Rest) :-
    (   var(Term) -> Shown = Term, Names = Rest
    ;   portrait(Term, Text) -> Names = [Text = Shown|Rest]
    ;   Term = [_|_] -> portrayed_items(Term, Shown, Names, Rest)
    ;   compound(Term), Term \= '$VAR'(_)
    ->  Term =.. [Name|Arguments], portrayed_items(Arguments, Parts, Names, Rest), Shown =.. [Name|Parts]
    ;   Shown = Term, Names = Rest
    ).

portrayed_items(List, Shown, Names, Rest) :-
    (   List == [] -> Shown = [], Names = Rest
    ;   nonvar(List), List = [Item|Items]
    ->  Shown = [First|Others], portrayed(Item, First, Names, Later), portrayed_items(Items, Others, Later, Rest)
    ;   portrayed(List, Shown, Names, Rest)
    ).

%! write_canonical(?Term) is trivial iso
%! write_canonical(+Stream, ?Term) is trivial iso
%! display(?Term) is trivial
%  Writes Term with quotes and without operators.
display(Term) :- write_canonical(Term).

%! write_term(?Term, +Options) is trivial iso
%! write_term(+Stream, ?Term, +Options) is trivial iso
%  Writes Term under `quoted(Bool)`, `ignore_ops(Bool)`, `numbervars(Bool)`, `max_depth(Depth)`,
%  `variable_names(Bindings)`, `spacing(next_argument)`, `priority(Priority)`, `portray(Bool)`,
%  `fullstop(Bool)` and `nl(Bool)`.

%! nl is trivial iso
%! nl(+Stream) is trivial iso
%  Ends the line.

%! tab(+Count) is trivial
%! tab(+Stream, +Count) is trivial
%  Writes Count spaces. Count may be an expression.

%! put_char(+Character) is trivial iso
%! put_char(+Stream, +Character) is trivial iso
%! put_code(+Code) is trivial iso
%! put_code(+Stream, +Code) is trivial iso
%! put(+CharacterOrCode) is trivial
%! put(+Stream, +CharacterOrCode) is trivial
%  Writes one character.

%! put_byte(+Byte) is assumed iso
%! put_byte(+Stream, +Byte) is assumed iso
%  Writes one byte to a file.

%! format(+Format) is trivial
%! format(+Format, +Arguments) is trivial
%! format(+Sink, +Format, +Arguments) is timed
%  Writes Format with its directives filled in: `~w ~p ~q ~k ~a ~s ~c ~d ~D ~I ~e ~f ~g ~r ~R ~W ~i ~n ~N ~~`,
%  `~@` for what a goal writes, and `~t ~| ~+` for columns. Sink is a stream, or as for `with_output_to/2`.

% Puts what Goal writes in place of the argument before the last Unused ones, and starts again.
'$format_after_goal'(Format, Given, Unused, Goal) :-
    ( is_list(Given) -> Arguments = Given ; Arguments = [Given] ),
    length(After, Unused),
    once(append(Before, [_|After], Arguments)),
    findall(Text, with_output_to(string(Text), ignore(Goal)), [Written]),
    append(Before, ['$written'(Written)|After], Filled),
    call(system:Format, Filled).

%! print_term(?Term, +Options) is trivial
%  Writes Term with quotes, on one line.
print_term(Term, _) :- writeq(Term).

%! writef(+Format) is trivial
%! writef(+Format, +Arguments) is trivial
%  Writes Format with an argument for each `%w` or `%d`.
writef(Format) :- writef(Format, []).
writef(Format, Arguments) :- string_chars(Format, Characters), write_filled(Characters, Arguments).

write_filled([], _).
write_filled([First|Rest], Arguments) :-
    (   First == '%', Rest = [Letter|Others], memberchk(Letter, [w, d, p]), Arguments = [Argument|More]
    ->  write(Argument),
        write_filled(Others, More)
    ;   First == (\), Rest = [Letter|Others], memberchk(Letter, [n, l])
    ->  nl,
        write_filled(Others, Arguments)
    ;   put_char(First),
        write_filled(Rest, Arguments)
    ).

%! with_output_to(+Sink, 0:Goal) is assumed
%  Calls Goal once, and gives what it writes to `atom(Atom)`, `string(String)`, `codes(Codes)` or `chars(Characters)`.
with_output_to(Sink, Goal) :-
    '$capture'(Sink, Stream, Previous),
    (   catch(Goal, Ball, ( '$release'(string(_), Stream, Previous), throw(Ball) ))
    ->  '$release'(Sink, Stream, Previous)
    ;   '$release'(string(_), Stream, Previous),
        fail
    ).
