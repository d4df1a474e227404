% Fresh atoms.

%! gensym(+Base, -Atom) is assumed
%  Atom is Base followed by the next number for Base, from 1.
gensym(Base, Atom) :-
    must_be(atomic, Base),
    ( retract(last_number(Base, Last)) -> Number is Last + 1 ; Number = 1 ),
    assertz(last_number(Base, Number)),
    atom_concat(Base, Number, Atom).

%! reset_gensym is assumed
%! reset_gensym(+Base) is assumed
%  Numbers start from 1 again, for every base or for one.
reset_gensym :- retractall(last_number(_, _)).
reset_gensym(Base) :- retractall(last_number(Base, _)).

:- dynamic last_number/2.
