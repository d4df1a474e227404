% Arithmetic. Evaluation is timed because an expression may use random or cputime.

%! is(?Value, +Expression) is timed iso
%  Value is the value of Expression.

%! =:=(+Left, +Right) is timed iso
%! =\=(+Left, +Right) is timed iso
%! <(+Left, +Right) is timed iso
%! =<(+Left, +Right) is timed iso
%! >(+Left, +Right) is timed iso
%! >=(+Left, +Right) is timed iso
%  Compares the values of two expressions.

%! between(+Low, +High, ?Value) is recomputed
%  Value is an integer from Low to High, which may be `inf` or `infinite`.

%! succ(?Before, ?After) is recomputed
%  After is Before + 1, and neither is negative.

%! plus(?Left, ?Right, ?Sum) is recomputed
%  Sum is Left + Right. Any two give the third.

%! divmod(+Dividend, +Divisor, -Quotient, -Remainder) is clauses
%  Quotient is `Dividend div Divisor`, and Remainder is `Dividend mod Divisor`.
divmod(Dividend, Divisor, Quotient, Remainder) :-
    Quotient is Dividend div Divisor,
    Remainder is Dividend mod Divisor.
