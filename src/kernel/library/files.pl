% Files. Those that a program writes are in memory, and it reads only those and what it may include.

%! open(+File, +Mode, -Stream) is assumed
%! open(+File, +Mode, -Stream, +Options) is assumed
%  Opens File to `read`, `write`, `append` or `update`, with `alias(Alias)`, `type(binary)`, `encoding(Name)`,
%  `bom(Bool)` and `eof_action(Action)`.
open(File, Mode, Stream) :- open(File, Mode, Stream, []).

%! see(+File) is assumed
%! tell(+File) is assumed
%! append(+File) is assumed
%  Makes File the current input or output, and opens it unless one of these has. It may be a stream, or `user`.
see(File) :- '$select_file'(File, read).
tell(File) :- '$select_file'(File, write).
append(File) :- '$select_file'(File, append).

%! seeing(?Stream) is assumed
%! telling(?Stream) is assumed
%  Stream is the current input or output, which is `user` if it is the standard one.
seeing(Stream) :- current_input(Current), edinburgh_name(Current, user_input, Stream).
telling(Stream) :- current_output(Current), edinburgh_name(Current, user_output, Stream).

edinburgh_name(Stream, Standard, Name) :- ( stream_property(Stream, alias(Standard)) -> Name = user ; Name = Stream ).

%! seen is assumed
%! told is assumed
%  Closes the current input or output, and goes back to the one before.
seen :- close(current_input).
told :- close(current_output).

%! read_file_to_string(+File, -String, +Options) is assumed
%! read_file_to_codes(+File, -Codes, +Options) is assumed
%! read_file_to_terms(+File, -Terms, +Options) is assumed
%  Reads all of File. Options are `encoding(Name)`, `type(binary)` and, for a list, `tail(Tail)`.
read_file_to_string(File, String, Options) :-
    with_file(File, read, Options, Stream, system:read_string(Stream, _, Text)),
    String = Text.
read_file_to_codes(File, Codes, Options) :-
    read_file_to_string(File, Text, Options),
    option(tail(Tail), Options, []),
    format(codes(Codes, Tail), '~s', [Text]).
read_file_to_terms(File, Terms, Options) :-
    option(tail(Tail), Options, []),
    with_file(File, read, Options, Stream, system:remaining_terms(Stream, Read, Tail)),
    Terms = Read.

remaining_terms(Stream, Terms, Tail) :-
    read(Stream, Term),
    ( Term == end_of_file -> Terms = Tail ; Terms = [Term|Others], remaining_terms(Stream, Others, Tail) ).

% Options may hold others than those of open/4.
with_file(File, Mode, Options, Stream, Goal) :-
    must_be(list, Options),
    findall(Option, ( member(Option, [type(_), encoding(_), bom(_)]), option(Option, Options) ), Opening),
    open(File, Mode, Stream, Opening),
    closing(Stream, Goal).

% Calls a goal, given with its module, once, and closes the stream whatever comes of that.
closing(Stream, Goal) :-
    (   catch(Goal, Ball, ( close(Stream), throw(Ball) )) -> close(Stream)
    ;   close(Stream), fail
    ).

%! read_stream_to_codes(+Stream, -Codes) is assumed
%! read_stream_to_codes(+Stream, -Codes, ?Tail) is assumed
%  Codes is all that is left to read, before Tail.
read_stream_to_codes(Stream, Codes) :- read_stream_to_codes(Stream, Codes, []).
read_stream_to_codes(Stream, Codes, Tail) :- read_string(Stream, _, Text), format(codes(Codes, Tail), '~s', [Text]).

%! phrase_from_file(//:Body, +File) is assumed
%! phrase_from_file(//:Body, +File, +Options) is assumed
%! phrase_from_stream(//:Body, +Stream) is assumed
%  Body describes the codes of File, or all that is left to read.
phrase_from_file(Body, File) :- phrase_from_file(Body, File, []).
phrase_from_file(Body, File, Options) :- read_file_to_codes(File, Codes, Options), phrase(Body, Codes).
phrase_from_stream(Body, Stream) :- read_stream_to_codes(Stream, Codes), phrase(Body, Codes).

%! exists_file(+File) is assumed
%! size_file(+File, -Bytes) is assumed
%  There is such a file, and the program may read it.

%! access_file(+File, +Mode) is assumed
%  File can be opened in this mode. Mode may also be `exist`, `execute` or `none`.
access_file(File, Mode) :-
    must_be(oneof([read, write, append, update, exist, execute, none]), Mode),
    ( memberchk(Mode, [read, exist]) -> once(( exists_file(File) ; exists_directory(File) )) ; Mode \== execute ).

%! delete_file(+File) is assumed
%! rename_file(+Old, +New) is assumed
%! copy_file(+From, +To) is assumed
%  Changes the files as the program sees them. The disk stays as it is.

%! tmp_file(+Base, -File) is assumed
%! tmp_file_stream(+Encoding, -File, -Stream) is assumed
%  File is a new name for a file that is never saved, and Stream writes to it. Encoding may be `text` or `binary`.
tmp_file_stream(Encoding, File, Stream) :-
    (   is_list(Encoding) -> findall(encoding(Name), option(encoding(Name), Encoding), Options)
    ;   Encoding == binary -> Options = [type(binary)]
    ;   Options = [encoding(Encoding)]
    ),
    tmp_file(stream, File),
    open(File, write, Stream, Options).

%! make_directory(+Folder) is assumed
%! make_directory_path(+Folder) is assumed
%! exists_directory(+Folder) is assumed
%  Notes a folder, or asks whether there is one that the program may read. A file in memory needs none.
make_directory(Folder) :- make_directory_path(Folder).
make_directory_path(Folder) :- ( exists_directory(Folder) -> true ; folder_name(Folder, Name), assertz('$folder'(Name)) ).
exists_directory(Folder) :- folder_name(Folder, Name), once(( Name == '.' ; '$folder'(Name) ; '$has_folder'(Name) )).

:- dynamic('$folder'/1).

folder_name(Folder, Name) :- path_parts(Folder, Outer, Inner), directory_file_path(Outer, Inner, Name).

%! absolute_file_name(+Name, -File) is assumed
%! absolute_file_name(+Name, -File, +Options) is assumed
%  File is Name, with the first of `extensions(List)` that gives it `access(Mode)`. It stays relative, since a program
%  is not told where it is. `file_type(prolog)` and `file_errors(fail)` are understood too.
absolute_file_name(Name, File) :- absolute_file_name(Name, File, []).
absolute_file_name(Name, File, Options) :-
    must_be(ground, Name),
    format(atom(Base), '~w', [Name]),
    ( option(file_type(prolog), Options) -> Usual = [pl, ''] ; Usual = [''] ),
    option(extensions(Extensions), Options, Usual),
    option(access(Mode), Options, none),
    (   member(Extension, Extensions), file_name_extension(Base, Extension, Found), access_file(Found, Mode)
    ->  File = Found
    ;   \+ option(file_errors(fail), Options), existence_error(source_sink, Name)
    ).

%! file_base_name(+Path, -Name) is assumed
%! file_directory_name(+Path, -Folder) is assumed
%! directory_file_path(?Folder, ?Name, ?Path) is assumed
%  Path is Name in Folder.
file_base_name(Path, Name) :- path_parts(Path, _, Name).
file_directory_name(Path, Folder) :- path_parts(Path, Folder, _).
directory_file_path(Folder, Name, Path) :-
    (   ( var(Folder) ; var(Name) ) -> path_parts(Path, Folder, Name)
    ;   ( Folder == '.' ; sub_atom(Name, 0, _, _, /) ) -> atom_string(Path, Name)
    ;   sub_atom(Folder, _, _, 0, /) -> atom_concat(Folder, Name, Path)
    ;   atomic_list_concat([Folder, Name], /, Path)
    ).

path_parts(Path, Folder, Name) :-
    atomic_list_concat([First|Others], /, Path),
    exclude(==(''), Others, Named),
    once(append(Before, [Last], [First|Named])),
    (   Before == [], ( Last \== '' ; Others == [] ) -> Folder = '.'
    ;   memberchk(Before, [[], ['']]) -> Folder = (/)
    ;   atomic_list_concat(Before, /, Folder)
    ),
    Name = Last.

%! file_name_extension(?Base, ?Extension, ?File) is assumed
%  File is Base with Extension after a dot, unless Base has that already.
file_name_extension(Base, Extension, File) :-
    (   nonvar(File)
    ->  atomic_list_concat(Parts, '.', File),
        (   append([First|Before], [Last], Parts), \+ sub_atom(Last, _, _, _, /)
        ->  atomic_list_concat([First|Before], '.', Stem)
        ;   atom_string(Stem, File), Last = ''
        ),
        ( var(Base) -> Base = Stem ; atom_string(Stem, Base) ),
        ( var(Extension) -> Extension = Last ; dotted(Extension, Ending), dotted(Last, Ending) )
    ;   dotted(Extension, Ending),
        ( sub_atom(Base, _, _, 0, Ending) -> atom_string(File, Base) ; atom_concat(Base, Ending, File) )
    ).

dotted(Extension, Ending) :-
    atom_string(Given, Extension),
    ( ( Given == '' ; sub_atom(Given, 0, _, _, '.') ) -> Ending = Given ; atom_concat('.', Given, Ending) ).
