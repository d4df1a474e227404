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

%! foldsubterms(3:Goal, +Term, ?Start, ?End) is clauses
%  Carries a value from Start to End, through each outermost subterm for which `call(Goal, Part, Before, After)` holds.
foldsubterms(Goal, Term, Start, End) :-
    (   call(Goal, Term, Start, Next) -> End = Next
    ;   compound(Term) -> Term =.. [_|Arguments], foldl(foldsubterms(Goal), Arguments, Start, End)
    ;   End = Start
    ).

%! same_functor(?Left, ?Right) is clauses
%! same_functor(?Left, ?Right, ?Arity) is clauses
%  The two terms have one name and arity.
same_functor(Left, Right) :- same_functor(Left, Right, _).
same_functor(Left, Right, Arity) :-
    (   nonvar(Left) -> functor(Left, Name, Arity), functor(Right, Name, Arity)
    ;   functor(Right, Name, Arity), functor(Left, Name, Arity)
    ).

%! nonground(?Term, -Variable) is assumed
%  Variable is the first variable of Term.
nonground(Term, Variable) :- term_variables(Term, [Variable|_]).

%! term_singletons(?Term, -Variables) is assumed
%  Variables lists the variables that occur just once in Term.
term_singletons(Term, Variables) :-
    must_be(acyclic, Term),
    term_variables(Term, All),
    duplicate_term(All-Term, Marks-Copy),
    foldsubterms(occurrence, Copy, Occurrences, []),
    maplist(mark_once_or_more, Occurrences),
    pairs_keys_values(Pairs, Marks, All),
    convlist(singleton, Pairs, Variables).

occurrence(Term, [Term|Rest], Rest) :- var(Term).
mark_once_or_more(Mark) :- ( var(Mark) -> Mark = seen(_) ; Mark = seen(again) ).
singleton(seen(Again)-Variable, Variable) :- var(Again).

%! numbervars(?Term, +Start, -End, +Options) is assumed
%  As `numbervars/3`. With `singletons(true)`, a variable that occurs once becomes `'$VAR'('_')`.
numbervars(Term, Start, End, Options) :-
    ( option(singletons(true), Options) -> term_singletons(Term, Lone), maplist(=('$VAR'('_')), Lone) ; true ),
    numbervars(Term, Start, End).

%! semicolon_list(?Disjunction, ?Goals) is clauses
%  Goals lists the alternatives of Disjunction, however it is nested.
semicolon_list(Disjunction, Goals) :- '$mode'(Disjunction, Mode), disjuncts(Mode, Disjunction, Goals).

disjuncts(bound, Disjunction, Goals) :- split_disjunction(Disjunction, Goals, []).
disjuncts(unbound, Disjunction, [Goal|Goals]) :- '$expect'(list, Goals), disjoined(Goals, Goal, Disjunction).

split_disjunction(Term, Goals, Tail) :-
    (   nonvar(Term), Term = ( First ; Second )
    ->  split_disjunction(First, Goals, Middle), split_disjunction(Second, Middle, Tail)
    ;   Goals = [Term|Tail]
    ).

disjoined([], Last, Last).
disjoined([Next|Goals], Goal, ( Goal ; Rest )) :- disjoined(Goals, Next, Rest).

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
