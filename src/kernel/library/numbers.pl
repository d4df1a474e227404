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

%! rational(?Term) is clauses
%  Term is an integer, since there are no other rational numbers.
rational(Term) :- integer(Term).

%! nth_integer_root_and_remainder(+Degree, +Integer, -Root, -Remainder) is clauses
%  Integer is `Root^Degree + Remainder`, with Root as far from zero as it can be.
nth_integer_root_and_remainder(Degree, Integer, Root, Remainder) :-
    '$expect'(positive_integer, Degree),
    ( Degree mod 2 =:= 0 -> '$expect'(nonneg, Integer) ; '$expect'(integer, Integer) ),
    (   Integer =:= 0 -> Root = 0
    ;   Size is abs(Integer),
        Above is 1 << (msb(Size) // Degree + 1),
        root_from_above(Degree, Size, Above, Found),
        Root is sign(Integer) * Found
    ),
    Remainder is Integer - Root ^ Degree.

% Newton's method.
root_from_above(Degree, Integer, Guess, Root) :-
    Next is ((Degree - 1) * Guess + Integer // Guess ^ (Degree - 1)) // Degree,
    ( Next < Guess -> root_from_above(Degree, Integer, Next, Root) ; Root = Guess ).
