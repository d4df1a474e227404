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
%! get0(+Stream, -Code) is assumed
%! get_single_char(-Code) is assumed
%  Reads one character. The end is `end_of_file`, or the code -1.
get0(Code) :- get_code(Code).
get0(Stream, Code) :- get_code(Stream, Code).
get_single_char(Code) :- get_code(user_input, Code).

%! get(-Code) is assumed
%! get(+Stream, -Code) is assumed
%  Reads the next character that is not white space.
get(Code) :- get(current_input, Code).
get(Stream, Code) :- get_code(Stream, Next), ( Next >= 0, code_type(Next, space) -> get(Stream, Code) ; Code = Next ).

%! skip(+CharacterOrCode) is assumed
%! skip(+Stream, +CharacterOrCode) is assumed
%  Reads up to and including this character.
skip(Wanted) :- skip(current_input, Wanted).
skip(Stream, Wanted) :-
    ( integer(Wanted) -> Code = Wanted ; char_code(Wanted, Code) ),
    get_code(Stream, Next),
    ( ( Next == Code ; Next == -1 ) -> true ; '$skip_through'(Stream, Code) ).

%! peek_char(-Character) is assumed iso
%! peek_char(+Stream, -Character) is assumed iso
%! peek_code(-Code) is assumed iso
%! peek_code(+Stream, -Code) is assumed iso
%  Gives the next character, and leaves it to be read.

%! get_byte(-Byte) is assumed iso
%! get_byte(+Stream, -Byte) is assumed iso
%! peek_byte(-Byte) is assumed iso
%! peek_byte(+Stream, -Byte) is assumed iso
%  Reads one byte of a file, or only looks at it. The end is -1.

%! read_line_to_string(+Stream, -String) is assumed
%! read_line_to_codes(+Stream, -Codes) is assumed
%  Reads a line without its ending, or gives `end_of_file`.
read_line_to_string(Stream, String) :-
    read_string(Stream, '\n', '\r', End, Line),
    ( End == -1, string_length(Line, 0) -> String = end_of_file ; String = Line ).
read_line_to_codes(Stream, Codes) :-
    read_line_to_string(Stream, Line),
    ( string(Line) -> string_codes(Line, Codes) ; Codes = Line ).

%! read_line_to_codes(+Stream, -Codes, ?Tail) is assumed
%  Reads a line with its ending, before Tail. At the end of the stream Tail is `[]`.
read_line_to_codes(Stream, Codes, Tail) :-
    read_string(Stream, '\n', '', End, Line),
    ( End == -1 -> Tail = [], Rest = [] ; Rest = [End|Tail] ),
    format(codes(Codes, Rest), '~s', [Line]).

%! read_string(+Stream, ?Length, -String) is assumed
%  Reads Length characters, or all that are left.

%! read_string(+Stream, +Separators, +Padding, -Separator, -String) is assumed
%  Reads up to a character of Separators, whose code is Separator, and strips Padding.

%! prompt(-Old, +New) is assumed
%! prompt1(+Prompt) is trivial
%  Sets what a dialogue shows while a read waits: from now on, or for the next line only. At first it is `'|: '`.

%! at_end_of_stream is assumed iso
%! at_end_of_stream(+Stream) is assumed iso
%  Nothing is left to read.
