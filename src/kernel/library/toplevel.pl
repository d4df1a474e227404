% What scripts and interactive programs ask of the top level.

%! main is assumed
%  Calls the program's `main/1` with the list in the flag `argv`.
main :-
    (   current_predicate(user:main/1) -> current_prolog_flag(argv, Arguments), apply(user:main, [Arguments])
    ;   existence_error(procedure, main/0)
    ).

%! abort is assumed
%  Throws `'$aborted'`.
abort :- throw('$aborted').

%! sleep(+Seconds) is trivial
%  Waits for that long.
sleep(Seconds) :-
    Wanted is ceiling(max(0, min(Seconds, 1.0e12)) * 1000),
    (   nb_current('$time_bound', Last),
        integer(Last),
        statistics(cputime, Now),
        Left is ceiling(Last - Now * 1000),
        Left < Wanted
    ->  '$sleep'(Left),
        throw(time_limit_exceeded)
    ;   '$sleep'(Wanted)
    ).

%! trace is trivial
%! gtrace is assumed
%  From here on, writes the ports of each goal to the error output.

%! notrace is trivial
%  Ends the trace.

%! tracing is assumed
%  The run is being traced.

%! spy(+Predicates) is assumed
%! trace(+Predicates) is assumed
%! nospy(+Predicates) is assumed
%  Starts or ends writing the ports of these alone: `Name`, `Name/Arity`, `Name//Arity`, or a list of them.
spy(Predicates) :- set_spied(Predicates, true).
trace(Predicates) :- set_spied(Predicates, true).
nospy(Predicates) :- set_spied(Predicates, false).

set_spied(Which, IsSet) :-
    (   var(Which) -> instantiation_error(Which)
    ;   is_list(Which) -> forall(member(One, Which), set_spied(One, IsSet))
    ;   Which = _:Bare -> set_spied(Bare, IsSet)
    ;   Which = (_:Name)/Arity, nonvar(Name) -> set_spied(Name/Arity, IsSet)
    ;   Which = Name/Arity -> ( var(Arity) -> true ; must_be(nonneg, Arity) ), '$spy'(Name, Arity, IsSet)
    ;   Which = Name//Own -> Arity is Own + 2, '$spy'(Name, Arity, IsSet)
    ;   atom(Which) -> '$spy'(Which, _, IsSet)
    ;   compound(Which) -> functor(Which, Name, Arity), '$spy'(Name, Arity, IsSet)
    ;   type_error(predicate_indicator, Which)
    ).

%! nospyall is assumed
%! nodebug is trivial
%  Ends all spying. `nodebug` ends the trace too.

%! visible(+Ports) is assumed
%  Shows `+Port` in a trace, or hides `-Port`. A port is `call`, `exit`, `redo`, `fail`, `exception` or `all`, and
%  Ports may be a list.
visible(Ports) :-
    (   var(Ports) -> instantiation_error(Ports)
    ;   is_list(Ports) -> forall(member(Port, Ports), visible(Port))
    ;   Ports = +Port -> show_ports(Port, true)
    ;   Ports = -Port -> show_ports(Port, false)
    ;   show_ports(Ports, true)
    ).

show_ports(Which, IsShown) :-
    (   ( Which == all ; Which == full )
    ->  forall(member(Port, [call, exit, redo, fail, exception]), '$show_port'(Port, IsShown))
    ;   '$show_port'(Which, IsShown)
    ).

%! debug is trivial
%! leash(+Ports) is assumed
%! guitracer is assumed
%! noguitracer is assumed
%  Changes nothing, since a trace is text and never waits at a port.
debug.
leash(_).
guitracer.
noguitracer.

%! style_check(+Style) is trivial
%! set_prolog_stack(+Stack, +Property) is trivial
%  Succeeds, and changes nothing in a run.
style_check(_).
set_prolog_stack(_, _).

%! readln(-Words) is assumed
%  Reads a line as a list of words, integers and single marks.
readln(Words) :-
    current_input(Stream),
    read_line_to_codes(Stream, Line),
    ( Line == end_of_file -> Words = [end_of_file] ; words(Line, Found), Words = Found ).

words([], []).
words([Code|Codes], Words) :-
    (   code_type(Code, space) -> Words = Others, Rest = Codes
    ;   ( code_type(Code, csym) -> word(Codes, Letters, Rest) ; Letters = [], Rest = Codes ),
        name(Word, [Code|Letters]),
        Words = [Word|Others]
    ),
    words(Rest, Others).

word(Codes, Letters, Rest) :-
    (   Codes = [Code|Others], code_type(Code, csym) -> Letters = [Code|More], word(Others, More, Rest)
    ;   Letters = [], Rest = Codes
    ).
