% Clocks and counts.

%! time(0:Goal) is clauses
%  Calls Goal, and reports its inferences and time on standard error.
time(Goal) :- '$start_timer'(Timer), ( call(Goal) *-> '$report_timer'(Timer) ; '$report_timer'(Timer), fail ).

%! '$start_timer'(-Timer) is trivial
%! '$report_timer'(+Timer) is trivial
%  Trivial, since the timer goes nowhere but to the report.
'$start_timer'(Inferences-Seconds) :- statistics(inferences, Inferences), statistics(cputime, Seconds).
'$report_timer'(Counted-Started) :-
    '$start_timer'(Inferences-Seconds),
    format(user_error, '% ~D inferences in ~3f seconds~n', [Inferences - Counted, Seconds - Started]).

%! statistics(+Key, -Value) is assumed
%  Value is the figure for `runtime`, `cputime`, `process_cputime`, `walltime`, `real_time`, `inferences` or `memory`.
%  The keys for single stacks, such as `global_stack`, give the figure for all memory.

%! statistics is trivial
%  Reports the inferences and time so far on standard error.
statistics :- '$report_timer'(0-0).

%! get_time(-Seconds) is assumed
%  Seconds have passed since 1970 began.

%! garbage_collect is trivial
%  Succeeds. The collector runs by itself.
garbage_collect.
