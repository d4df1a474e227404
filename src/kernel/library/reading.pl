% Reading from the current input, or from a given stream.

%! read(-Term) is assumed iso
%! read(+Stream, -Term) is assumed iso
%  Reads a term that ends in a full stop, or gives `end_of_file`.
read(Term) :- read_term(Term, []).
read(Stream, Term) :- read_term(Stream, Term, []).

%! read_term(-Term, +Options) is assumed iso
%! read_term(+Stream, -Term, +Options) is assumed iso
%  As `read`, with `variables(List)`, `variable_names(Bindings)` and `singletons(Bindings)`.

%! get_char(-Character) is assumed iso
%! get_char(+Stream, -Character) is assumed iso
%! get_code(-Code) is assumed iso
%! get_code(+Stream, -Code) is assumed iso
%! get0(-Code) is assumed
%! get_single_char(-Code) is assumed
%  Reads one character. The end is `end_of_file`, or the code -1.
get0(Code) :- get_code(Code).
get_single_char(Code) :- get_code(user_input, Code).

%! get(-Code) is assumed
%  Reads the next character that is not white space.
get(Code) :- get_code(Next), ( code_type(Next, space) -> get(Code) ; Code = Next ).

%! skip(+CharacterOrCode) is assumed
%  Reads up to and including this character.
skip(Wanted) :-
    ( integer(Wanted) -> Code = Wanted ; char_code(Wanted, Code) ),
    get_code(Next),
    ( ( Next == Code ; Next == -1 ) -> true ; skip(Code) ).

%! peek_char(-Character) is assumed iso
%! peek_char(+Stream, -Character) is assumed iso
%! peek_code(-Code) is assumed iso
%! peek_code(+Stream, -Code) is assumed iso
%  Gives the next character, and leaves it to be read.

%! get_byte(-Byte) is assumed iso
%! get_byte(+Stream, -Byte) is assumed iso
%! peek_byte(-Byte) is assumed iso
%! peek_byte(+Stream, -Byte) is assumed iso
%  Raises a permission error, since every stream holds text.

%! read_line_to_string(+Stream, -String) is assumed
%! read_line_to_codes(+Stream, -Codes) is assumed
%  Reads a line without its ending, or gives `end_of_file`.
read_line_to_string(Stream, String) :-
    read_string(Stream, '\n', '\r', End, Line),
    ( End == -1, string_length(Line, 0) -> String = end_of_file ; String = Line ).
read_line_to_codes(Stream, Codes) :-
    read_line_to_string(Stream, Line),
    ( string(Line) -> string_codes(Line, Codes) ; Codes = Line ).

%! read_string(+Stream, ?Length, -String) is assumed
%  Reads Length characters, or all that are left.

%! read_string(+Stream, +Separators, +Padding, -Separator, -String) is assumed
%  Reads up to a character of Separators, whose code is Separator, and strips Padding.

%! at_end_of_stream is assumed iso
%! at_end_of_stream(+Stream) is assumed iso
%  Nothing is left to read.
