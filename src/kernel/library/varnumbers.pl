% Terms whose variables have been numbered, as by numbervars/3.

%! var_number(?Term, -Number) is clauses
%  Term is `'$VAR'(Number)`.
var_number(Term, Number) :- nonvar(Term), Term = '$VAR'(Number).

%! varnumbers(+Term, -Copy) is assumed
%! varnumbers(+Term, +Start, -Copy) is assumed
%  Copy is Term with a variable for each `'$VAR'(Number)`, from 0 or from Start.
varnumbers(Term, Copy) :- varnumbers(Term, 0, Copy).
varnumbers(Term, Start, Copy) :-
    must_be(integer, Start),
    must_be(acyclic, Term),
    unnumbered(Start, Term, Opened, Pairs, []),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(one_variable, Groups),
    Copy = Opened.

unnumbered(Start, Term, Copy, Pairs, Rest) :-
    (   var_number(Term, Number), integer(Number), Number >= Start -> Pairs = [Number-Copy|Rest]
    ;   compound(Term)
    ->  Term =.. [Name|Arguments], foldl(unnumbered(Start), Arguments, Copies, Pairs, Rest), Copy =.. [Name|Copies]
    ;   Copy = Term, Pairs = Rest
    ).

one_variable(_-[Variable|Others]) :- maplist(=(Variable), Others).

%! max_var_number(+Term, +Start, -Max) is collected
%  Max is the greatest of Start and the numbers of the variables in Term.
max_var_number(Term, Start, Max) :-
    must_be(acyclic, Term),
    findall(Number, ( sub_term(Part, Term), var_number(Part, Number), integer(Number) ), Numbers),
    max_list([Start|Numbers], Max).
