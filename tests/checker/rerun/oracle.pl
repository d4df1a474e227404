% Reads programs, each ended by `ask.`, and prints a line for each: the answers of p2/2, `error` or `unknown`.

:- initialization(main, main).

main :-
    current_prolog_flag(argv, [File]),
    read_file_to_terms(File, Terms, []),
    forall(member(Term, Terms), take(Term)).

take(ask) :- !,
    set_prolog_flag(occurs_check, error),
    catch(answers(Line), Error, ( Error = error(occurs_check(_, _), _) -> Line = unknown ; Line = error )),
    set_prolog_flag(occurs_check, false),
    format("~q~n", [Line]),
    forall(member(Head, [p0(_, _), p1(_, _), p2(_, _)]), retractall(Head)).
take(Clause) :- assertz(Clause).

answers(Line) :-
    findall(Answer, limit(41, answer(Answer)), Answers),
    ( length(Answers, 41) -> Line = unknown ; Line = Answers ).

answer(Answer) :-
    p2(X, Y),
    copy_term_nat(p2(X, Y), Answer),
    numbervars(Answer, 0, _).
