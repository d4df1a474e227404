% Clocks and counts.

%! time(0:Goal) is clauses
%  Calls Goal, and reports its inferences and time on standard error.

%! '$start_timer'(-Timer) is trivial
%! '$report_timer'(+Timer) is trivial
%  Trivial, since the timer goes nowhere but to the report.

%! statistics(+Key, -Value) is assumed
%  Value is the figure for `runtime`, `cputime`, `process_cputime`, `walltime`, `real_time`, `inferences` or `memory`.

%! statistics is trivial
%  Reports the inferences and time so far on standard error.

%! get_time(-Seconds) is assumed
%  Seconds have passed since 1970 began.

%! garbage_collect is trivial
%  Succeeds. The collector runs by itself.
garbage_collect.
