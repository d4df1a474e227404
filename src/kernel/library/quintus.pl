% Number functions as predicates, and other names that programs for Quintus Prolog use.

%! ceiling(+Number, ?Integer) is clauses
%! floor(+Number, ?Integer) is clauses
%! round(+Number, ?Integer) is clauses
%! sign(+Number, ?Sign) is clauses
%! sqrt(+Number, ?Root) is clauses
%! sin(+Angle, ?Sine) is clauses
%! cos(+Angle, ?Cosine) is clauses
%! tan(+Angle, ?Tangent) is clauses
%! asin(+Sine, ?Angle) is clauses
%! acos(+Cosine, ?Angle) is clauses
%! atan(+Tangent, ?Angle) is clauses
%! atan2(+Y, +X, ?Angle) is clauses
%! log10(+Number, ?Logarithm) is clauses
%! pow(+Base, +Exponent, ?Power) is clauses
%  The functions of these names.
ceiling(Number, Integer) :- Integer is ceiling(Number).
floor(Number, Integer) :- Integer is floor(Number).
round(Number, Integer) :- Integer is round(Number).
sign(Number, Sign) :- Sign is sign(Number).
sqrt(Number, Root) :- Root is sqrt(Number).
sin(Angle, Sine) :- Sine is sin(Angle).
cos(Angle, Cosine) :- Cosine is cos(Angle).
tan(Angle, Tangent) :- Tangent is tan(Angle).
asin(Sine, Angle) :- Angle is asin(Sine).
acos(Cosine, Angle) :- Angle is acos(Cosine).
atan(Tangent, Angle) :- Angle is atan(Tangent).
atan2(Y, X, Angle) :- Angle is atan2(Y, X).
log10(Number, Logarithm) :- Logarithm is log10(Number).
pow(Base, Exponent, Power) :- Power is Base ** Exponent.

%! 'C'(?List, ?Terminal, ?Rest) is clauses
%  List is Terminal and then Rest, as older translations of grammar rules put it.
'C'([Terminal|Rest], Terminal, Rest).

%! skip_line is assumed
%! skip_line(+Stream) is assumed
%  Reads past the end of the line.
skip_line :- skip(0'\n).
skip_line(Stream) :- skip(Stream, 0'\n).
