% Who tells the truth, in every connective.

:- use_module(library(clpfd)).

run(All) :- findall(Ps, island(Ps), All).
island([A,B,C,D,E]) :-
    A #<==> (#\ B #\/ #\ C), B #<==> (A #\ D), C #<==> (D #==> E), D #<==> (A + B + C + D + E #>= 2),
    (A #/\ B) #<== (E #/\ #\ C), label([A,B,C,D,E]).
