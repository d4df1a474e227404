% Prints what SWI-Prolog answers to the `%% ?-` queries of a program, in Hornbook's form:
%     swipl oracle.pl -- programs/hanoi.pl > programs/hanoi.out

:- module(oracle, []).
:- use_module(library(lists)).
:- initialization(main, main).

main :-
    current_prolog_flag(argv, [File]),
    set_stream(user_output, encoding(utf8)),
    load_files(user:File, [encoding(utf8)]),
    read_file_to_string(File, Text, [encoding(utf8)]),
    split_string(Text, "\n", "", Lines),
    forall(( member(Line, Lines), string_concat("%% ?-", Query, Line) ), ask(Query)).

ask(Query) :-
    term_string(Goal, Query, [module(user)]),
    forall(user:Goal, show(Goal)).

show(Answer) :-
    copy_term_nat(Answer, Copy),
    numbervars(Copy, 0, _),
    write_term(Copy, [quoted(true), numbervars(true), spacing(next_argument), module(user)]),
    format(".~n").
