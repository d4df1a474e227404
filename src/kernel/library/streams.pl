% Streams: user_input, user_output, user_error, and text in memory.

%! current_input(?Stream) is assumed iso
%! current_output(?Stream) is assumed iso
%  Stream is where reading or writing goes when no stream is given.

%! set_input(+Stream) is assumed iso
%! set_output(+Stream) is assumed iso
%  Makes Stream the current input or output.

%! open_string(+Text, -Stream) is assumed
%  Stream reads Text.

%! open(+File, +Mode, -Stream) is assumed
%! open(+File, +Mode, -Stream, +Options) is assumed
%! see(+File) is assumed
%! tell(+File) is assumed
%  Raises a permission error, since a program has no files.
open(File, Mode, Stream) :- open(File, Mode, Stream, []).
see(File) :- ( File == user -> set_input(user_input) ; open(File, read, _) ).
tell(File) :- ( File == user -> set_output(user_output) ; open(File, write, _) ).

%! close(+Stream) is assumed
%! close(+Stream, +Options) is assumed
%  Closes Stream. The three standard streams stay open.
close(Stream) :- close(Stream, []).

%! seen is assumed
%! told is assumed
%  Closes the current input or output.
seen :- current_input(Stream), close(Stream).
told :- current_output(Stream), close(Stream).

%! flush_output is trivial iso
%! flush_output(+Stream) is trivial iso
%! ttyflush is trivial
%  Succeeds, since output is never held back.
flush_output.
ttyflush.

%! stream_property(?Stream, ?Property) is assumed iso
%  Stream has `input`, `output`, `mode(Mode)`, `alias(Alias)`, `eof_action(Action)`,
%  `end_of_stream(State)`, `reposition(false)` or `type(text)`.

%! is_stream(?Term) is assumed
%  Term is an open stream, or the alias of one.
is_stream(Term) :- nonvar(Term), catch(once(stream_property(Term, _)), error(_, _), fail).

%! set_stream_position(+Stream, +Position) is assumed iso
%  Raises an error, since no stream can be repositioned.
