% The terms within a term.

%! sub_term(?Part, +Term) is clauses
%  Part is Term, or lies within it.
sub_term(Term, Term).
sub_term(Part, Term) :- compound(Term), arg(_, Term, Argument), sub_term(Part, Argument).

%! sub_var(?Part, +Term) is clauses
%! contains_var(?Part, +Term) is clauses
%! contains_term(?Part, +Term) is clauses
%  Some subterm of Term is identical to Part or, for `contains_term/2`, unifies with it.
sub_var(Part, Term) :- once(( sub_term(Found, Term), Found == Part )).
contains_var(Part, Term) :- sub_var(Part, Term).
contains_term(Part, Term) :- once(sub_term(Part, Term)).

%! free_of_var(?Part, +Term) is clauses
%! free_of_term(?Part, +Term) is clauses
%  The opposites of `contains_var/2` and `contains_term/2`.
free_of_var(Part, Term) :- \+ sub_var(Part, Term).
free_of_term(Part, Term) :- \+ sub_term(Part, Term).

%! occurrences_of_var(?Part, +Term, -Count) is collected
%! occurrences_of_term(?Part, +Term, -Count) is collected
%  Count subterms of Term are identical to Part, or unify with it.
occurrences_of_var(Part, Term, Count) :-
    aggregate_all(count, ( sub_term(Found, Term), Found == Part ), Count).
occurrences_of_term(Part, Term, Count) :- aggregate_all(count, sub_term(Part, Term), Count).

%! mapsubterms(2:Goal, ?Term, -Mapped) is clauses
%  Mapped is Term with each outermost subterm for which Goal holds replaced by its result.
mapsubterms(Goal, Term, Mapped) :-
    (   nonvar(Term), call(Goal, Term, Result) -> Mapped = Result
    ;   compound(Term) -> mapargs(mapsubterms(Goal), Term, Mapped)
    ;   Mapped = Term
    ).

%! comma_list(?Conjunction, ?Goals) is clauses
%  Goals lists the parts of Conjunction, however it is nested.
comma_list(Conjunction, Goals) :- '$mode'(Conjunction, Mode), conjuncts(Mode, Conjunction, Goals).

conjuncts(bound, Conjunction, Goals) :- split_conjunction(Conjunction, Goals, []).
conjuncts(unbound, Conjunction, [Goal|Goals]) :- '$expect'(list, Goals), conjoined(Goals, Goal, Conjunction).

split_conjunction(Term, Goals, Tail) :-
    (   nonvar(Term), Term = (First, Second)
    ->  split_conjunction(First, Goals, Middle), split_conjunction(Second, Middle, Tail)
    ;   Goals = [Term|Tail]
    ).

conjoined([], Last, Last).
conjoined([Next|Goals], Goal, (Goal, Rest)) :- conjoined(Goals, Next, Rest).
