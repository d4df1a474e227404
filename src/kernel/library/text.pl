% Atoms and strings. Lengths and positions count code points.

%! atom_length(+Atom, ?Length) is recomputed iso
%! string_length(+Text, ?Length) is recomputed
%  The text has Length characters.

%! atom_chars(?Atom, ?Characters) is recomputed iso
%! atom_codes(?Atom, ?Codes) is recomputed iso
%! string_chars(?String, ?Characters) is recomputed
%! string_codes(?String, ?Codes) is recomputed
%  Converts between a text and the list of its characters or codes.

%! char_code(?Character, ?Code) is recomputed iso
%  Code is the code point of Character.

%! number_chars(?Number, ?Characters) is recomputed iso
%! number_codes(?Number, ?Codes) is recomputed iso
%  The list spells Number. Any other text is a syntax error.

%! atom_number(?Atom, ?Number) is recomputed
%! number_string(?Number, ?String) is recomputed
%  The text spells Number. Any other text fails.

%! name(?Atomic, ?Codes) is recomputed
%  Codes spells Atomic, which is a number if it can be.

%! atom_string(?Atom, ?String) is recomputed
%! string_to_atom(?String, ?Atom) is recomputed
%  Atom and String have the same text.

%! text_to_string(+Text, -String) is recomputed
%  String has the text of an atom, a string, or a list of characters or codes.

%! atom_concat(?Front, ?Back, ?Whole) is recomputed iso
%! string_concat(?Front, ?Back, ?Whole) is recomputed
%  Whole is Front followed by Back. Given only Whole, gives each way to split it.

%! atomic_list_concat(+Parts, -Atom) is recomputed
%! atomic_list_concat(?Parts, +Separator, ?Atom) is recomputed
%  Atom is Parts joined, with Separator between them. If Parts is not known, splits Atom.

%! concat_atom(+Parts, -Atom) is clauses
%! concat_atom(?Parts, +Separator, ?Atom) is clauses
%  The older name of `atomic_list_concat`.
concat_atom(Parts, Atom) :- atomic_list_concat(Parts, Atom).
concat_atom(Parts, Separator, Atom) :- atomic_list_concat(Parts, Separator, Atom).

%! atomic_concat(+Front, +Back, -Atom) is clauses
%  Atom is Front followed by Back.
atomic_concat(Front, Back, Atom) :- atomic_list_concat([Front, Back], Atom).

%! atomics_to_string(+Parts, -String) is clauses
%! atomics_to_string(+Parts, +Separator, -String) is clauses
%  As `atomic_list_concat`, joining into a string.
atomics_to_string(Parts, String) :- atomic_list_concat(Parts, Atom), atom_string(Atom, String).
atomics_to_string(Parts, Separator, String) :- atomic_list_concat(Parts, Separator, Atom), atom_string(Atom, String).

%! sub_atom_icasechk(+Text, ?Before, +Part) is clauses
%  Part first occurs in Text after so many characters, whatever the case of its letters.
sub_atom_icasechk(Text, Before, Part) :-
    downcase_atom(Text, Whole), downcase_atom(Part, Wanted), once(sub_atom(Whole, Before, _, _, Wanted)).

%! text_concat(?Front, ?Back, ?Whole) is assumed
%  As `string_concat/3` if a string is given, and otherwise as `atom_concat/3`.
text_concat(Front, Back, Whole) :-
    (   ( string(Front) ; string(Back) ; string(Whole) ) -> string_concat(Front, Back, Whole)
    ;   atom_concat(Front, Back, Whole)
    ).

%! string_lines(?String, ?Lines) is clauses
%  String is Lines, each ended by a new line. The last ending may be missing.
string_lines(String, Lines) :- '$mode'(String, Mode), lines_of(Mode, String, Lines).

lines_of(bound, String, Lines) :-
    split_string(String, "\n", "", Parts),
    ( last(Parts, "") -> once(append(Found, [_], Parts)) ; Found = Parts ),
    Lines = Found.
lines_of(unbound, String, Lines) :-
    '$expect'(list, Lines),
    append(Lines, [''], Ended),
    atomic_list_concat(Ended, '\n', Atom),
    atom_string(Atom, String).

%! sub_atom(+Atom, ?Before, ?Length, ?After, ?Part) is recomputed iso
%! sub_string(+Text, ?Before, ?Length, ?After, ?Part) is recomputed
%  Part has Length characters of the text, with Before in front of it and After behind it.

%! string_code(?Index, +Text, -Code) is recomputed
%  Code is the code at Index, from 1.

%! split_string(+Text, +Separators, +Padding, -Parts) is recomputed
%  Splits Text at each character of Separators, and strips the characters of Padding from each part.

%! upcase_atom(+Text, -Atom) is recomputed
%! downcase_atom(+Text, -Atom) is recomputed
%! string_upper(+Text, -String) is recomputed
%! string_lower(+Text, -String) is recomputed
%  Converts each character to upper or lower case.

%! normalize_space(+Sink, +Text) is timed
%  Writes Text with single spaces between its words, to a stream or a sink such as `atom(Atom)`.

%! char_type(?Character, ?Class) is recomputed
%! code_type(?Code, ?Class) is recomputed
%  The character is in a class such as `alpha`, `alnum`, `digit`, `space`, `punct`, `upper`,
%  `digit(Weight)`, `upper(Lower)` or `to_lower(Upper)`.

%! term_to_atom(?Term, ?Atom) is timed
%! term_string(?Term, ?String) is timed
%  Reads Term from the text if that is given, and otherwise writes it with quotes.

%! atom_to_term(+Text, -Term, -Bindings) is assumed
%  Reads Term from Text. Bindings lists its variables as `Name = Variable`.

%! read_term_from_atom(+Text, -Term, +Options) is assumed
%  Reads Term from Text, with the options of `read_term/2`.
read_term_from_atom(Text, Term, Options) :-
    string_concat(Text, '\n.', Ended),
    setup_call_cleanup(open_string(Ended, Stream), read_term(Stream, Term, Options), close(Stream)).

%! term_string(?Term, ?String, +Options) is assumed
%  As `term_string/2`, with the options of `read_term/2` or of `write_term/2`.
term_string(Term, String, Options) :-
    (   var(String) -> format(string(String), '~W', [Term, [quoted(true)|Options]])
    ;   read_term_from_atom(String, Term, Options)
    ).

%! get_string_code(+Index, +Text, -Code) is clauses
%  As `string_code/3`, but an index outside the text is an error.
get_string_code(Index, Text, Code) :-
    string_length(Text, Length),
    ( Index >= 1, Index =< Length -> string_code(Index, Text, Code) ; domain_error(range(1, Length), Index) ).

%! indent_lines(+Prefix, +Text, -String) is clauses
%! indent_lines(1:Test, +Prefix, +Text, -String) is clauses
%  String is Text with Prefix before each line that is not blank, or for which Test holds.
indent_lines(Prefix, Text, String) :- indent_lines(system:has_ink, Prefix, Text, String).
indent_lines(Test, Prefix, Text, String) :-
    split_string(Text, "\n", "", Lines),
    indented(Lines, Test, Prefix, Changed),
    atomics_to_string(Changed, "\n", String).

has_ink(Line) :- \+ split_string(Line, "", " \t", [""]).

indented([], _, _, []).
indented([Line|Lines], Test, Prefix, [First|Rest]) :-
    ( call(Test, Line) -> string_concat(Prefix, Line, First) ; First = Line ),
    indented(Lines, Test, Prefix, Rest).

%! dedent_lines(+Text, -String, +Options) is clauses
%  String is Text without the spaces and tabs that begin all its lines that are not blank. Options is ignored.
dedent_lines(Text, String, _) :-
    split_string(Text, "\n", "", Lines),
    include(has_ink, Lines, Inked),
    maplist(string_codes, Inked, Spelled),
    ( Spelled = [First|_] -> foldl(shared_margin, Spelled, First, Margin) ; Margin = [] ),
    string_codes(Prefix, Margin),
    maplist(dedented(Prefix), Lines, Changed),
    atomics_to_string(Changed, "\n", String).

shared_margin(Line, Other, Margin) :-
    (   Line = [Code|Codes], Other = [Code|Others], code_type(Code, white)
    ->  Margin = [Code|Rest], shared_margin(Codes, Others, Rest)
    ;   Margin = []
    ).

dedented(Prefix, Line, Changed) :- ( string_concat(Prefix, Rest, Line) -> Changed = Rest ; Changed = "" ).

%! utf8_codes(?Codes)// is clauses
%  The bytes that encode Codes in UTF-8.
utf8_codes([Code|Codes]) --> { '$mode'(Code, Mode) }, utf8_code(Mode, Code), !, utf8_codes(Codes).
utf8_codes([]) --> [].

utf8_code(bound, Code) -->
    { utf8_form(Count, Mark, Bits), Code < 1 << (Bits + 6 * Count), !, Lead is Mark + Code >> (6 * Count) },
    [Lead],
    utf8_written(Count, Code).
utf8_code(unbound, Code) -->
    [Lead],
    { utf8_form(Count, Mark, Bits), Start is Lead - Mark, Start >> Bits =:= 0, ! },
    utf8_read(Count, Start, Code).

% How many bytes follow the first, the mark of that one, and how many bits of the code it holds.
utf8_form(0, 0, 7).
utf8_form(1, 0xC0, 5).
utf8_form(2, 0xE0, 4).
utf8_form(3, 0xF0, 3).

utf8_written(0, _) --> !.
utf8_written(Count, Code) -->
    { Left is Count - 1, Byte is 0x80 + (Code >> (6 * Left)) mod 64 }, [Byte], utf8_written(Left, Code).

utf8_read(0, Code, Code) --> !.
utf8_read(Count, Start, Code) -->
    [Byte], { Byte >> 6 =:= 2, Left is Count - 1, Next is Start * 64 + Byte - 0x80 }, utf8_read(Left, Next, Code).
