% Number functions as predicates, as Quintus Prolog has them.

%! ceiling(+Number, ?Integer) is clauses
%! floor(+Number, ?Integer) is clauses
%! round(+Number, ?Integer) is clauses
%! sign(+Number, ?Sign) is clauses
%! sqrt(+Number, ?Root) is clauses
%! sin(+Angle, ?Sine) is clauses
%! cos(+Angle, ?Cosine) is clauses
%! tan(+Angle, ?Tangent) is clauses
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
pow(Base, Exponent, Power) :- Power is Base ** Exponent.
