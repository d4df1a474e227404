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
%  Term is an integer, or a rational number such as `2r3`.
rational(Term) :- integer(Term).
rational(Term) :- '$is_ratio'(Term).

%! '$is_ratio'(?Term) is recomputed
%  Term is a rational number, and no integer.

%! rational(?Term, ?Numerator, ?Denominator) is clauses
%  Term is the rational number Numerator / Denominator, in lowest terms.
rational(Term, Numerator, Denominator) :-
    ( integer(Term) -> true ; '$is_ratio'(Term) ),
    Numerator is numerator(Term),
    Denominator is denominator(Term).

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
