% Streams: user_input, user_output, user_error, files, and text in memory.

%! current_input(?Stream) is assumed iso
%! current_output(?Stream) is assumed iso
%  Stream is where reading or writing goes when no stream is given.

%! set_input(+Stream) is assumed iso
%! set_output(+Stream) is assumed iso
%  Makes Stream the current input or output.

%! open_string(+Text, -Stream) is assumed
%  Stream reads Text.

%! open_null_stream(-Stream) is assumed
%  Stream drops what is written to it.
open_null_stream(Stream) :- open('/dev/null', write, Stream).

%! close(+Stream) is assumed
%! close(+Stream, +Options) is assumed
%  Closes Stream. The three standard streams stay open.
close(Stream) :- close(Stream, []).

%! flush_output is trivial iso
%! flush_output(+Stream) is trivial iso
%! ttyflush is trivial
%  Succeeds, since output is never held back.
flush_output.
ttyflush.

%! stream_property(?Stream, ?Property) is assumed iso
%  Stream has `input`, `output`, `mode(Mode)`, `alias(Alias)`, `file_name(File)`, `type(Type)`, `encoding(Name)`,
%  `eof_action(Action)`, `end_of_stream(State)`, `position(Position)` or `reposition(Bool)`.

%! set_stream(+Stream, +Property) is trivial
%  Sets `alias(Alias)`, `eof_action(Action)`, `type(Type)` or, for writing, `encoding(Name)`. Ignores any other.

%! current_stream(?File, ?Mode, ?Stream) is assumed
%  Stream is open on File.
current_stream(File, Mode, Stream) :- stream_property(Stream, file_name(File)), stream_property(Stream, mode(Mode)).

%! is_stream(?Term) is assumed
%  Term is an open stream, or the alias of one.
is_stream(Term) :- nonvar(Term), catch(once(stream_property(Term, _)), error(_, _), fail).

%! set_stream_position(+Stream, +Position) is assumed iso
%  Goes back to a position that `stream_property/2` gave, in a file or a string.

%! stream_position_data(?Field, +Position, -Count) is assumed
%  Position has this `char_count`, `line_count`, `line_position` or `byte_count`.
stream_position_data(Field, '$stream_position'(Characters, Line, Column, Bytes), Count) :-
    Fields = [char_count-Characters, line_count-Line, line_position-Column, byte_count-Bytes],
    ( var(Field) -> member(Field-Count, Fields) ; memberchk(Field-Count, Fields) ).

%! character_count(+Stream, -Count) is assumed
%! line_count(+Stream, -Line) is assumed
%! line_position(+Stream, -Column) is assumed
%  How far Stream has come. Lines count from 1, and columns from 0.
character_count(Stream, Count) :- stream_count(Stream, char_count, Count).
line_count(Stream, Line) :- stream_count(Stream, line_count, Line).
line_position(Stream, Column) :- stream_count(Stream, line_position, Column).

stream_count(Stream, Field, Count) :-
    must_be(nonvar, Stream),
    stream_property(Stream, position(Position)),
    stream_position_data(Field, Position, Count).

%! copy_stream_data(+From, +To) is assumed
%  Writes all that is left to read.
copy_stream_data(From, To) :-
    ( at_end_of_stream(From) -> true ; read_string(From, 4096, Text), write(To, Text), copy_stream_data(From, To) ).
