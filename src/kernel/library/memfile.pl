% Files that have no name. Each is a temporary file, and its handle is the name of that.

%! new_memory_file(-Handle) is assumed
%! atom_to_memory_file(+Text, -Handle) is assumed
%  Handle is a new file, which is empty or holds Text.
new_memory_file(Handle) :- atom_to_memory_file('', Handle).
atom_to_memory_file(Text, Handle) :-
    text_to_string(Text, String),
    tmp_file_stream(text, Handle, Stream),
    write(Stream, String),
    close(Stream).

%! open_memory_file(+Handle, +Mode, -Stream) is assumed
%! open_memory_file(+Handle, +Mode, -Stream, +Options) is assumed
%! free_memory_file(+Handle) is assumed
%  As `open/4` and `delete_file/1`.
open_memory_file(Handle, Mode, Stream) :- open(Handle, Mode, Stream).
open_memory_file(Handle, Mode, Stream, Options) :-
    findall(encoding(Name), option(encoding(Name), Options), Opening),
    open(Handle, Mode, Stream, Opening).
free_memory_file(Handle) :- delete_file(Handle).

%! memory_file_to_atom(+Handle, -Atom) is assumed
%! memory_file_to_atom(+Handle, -Atom, +Encoding) is assumed
%! memory_file_to_string(+Handle, -String) is assumed
%! memory_file_to_string(+Handle, -String, +Encoding) is assumed
%! memory_file_to_codes(+Handle, -Codes) is assumed
%! memory_file_to_codes(+Handle, -Codes, +Encoding) is assumed
%! size_memory_file(+Handle, -Characters) is assumed
%  The text of the file, or its length.
memory_file_to_atom(Handle, Atom) :- memory_file_to_atom(Handle, Atom, utf8).
memory_file_to_atom(Handle, Atom, Encoding) :- memory_file_to_string(Handle, Text, Encoding), atom_string(Atom, Text).
memory_file_to_string(Handle, String) :- memory_file_to_string(Handle, String, utf8).
memory_file_to_string(Handle, String, Encoding) :- read_file_to_string(Handle, String, [encoding(Encoding)]).
memory_file_to_codes(Handle, Codes) :- memory_file_to_codes(Handle, Codes, utf8).
memory_file_to_codes(Handle, Codes, Encoding) :- read_file_to_codes(Handle, Codes, [encoding(Encoding)]).
size_memory_file(Handle, Characters) :- memory_file_to_string(Handle, Text), string_length(Text, Characters).
