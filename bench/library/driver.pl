% Times the cases of one area. It runs unchanged in Hornbook and in SWI-Prolog:
%
%     hornbook driver.pl lists.pl --goal 'sweep([nth1, last])'
%     swipl -O -g 'sweep(all)' -t halt driver.pl lists.pl
%
% A case is `case(Name, Size, N) :- SetUp, go, Goal.` It is timed from `go` until Goal has no more solutions, with N at
% Size and at ten times that. `go(Times)` repeats Goal, and `go(N, I)` does so for each I from 1 to N. Size is such
% that the faster system takes about 10 ms at ten times it. Hornbook's `cputime` is the time on the clock, so the
% machine should be idle.

%! sweep(+Names)
%  Prints `case Name Solutions Digest Ms MsAtTenTimes`, or `case Name Ball`, for each of the names or for `all`.
sweep(Names) :-
    forall(( clause(case(Name, Size, _), _), ( Names == all -> true ; memberchk(Name, Names) ) ),
           catch(call_with_time_limit(20, report(Name, Size)), Ball, format('case ~w ~q~n', [Name, Ball]))).

% Finding the result also has the libraries loaded and the code compiled before the clock runs.
report(Name, Size) :-
    Few is min(Size, 24),
    aggregate_all(count, case(Name, _, Few), Solutions),
    ( own_values(Names), memberchk(Name, Names) -> Digest = 0 ; digest(Name, Few, Digest) ),
    milliseconds(Name, Size, Small),
    Larger is 10 * Size,
    milliseconds(Name, Larger, Large),
    format('case ~w ~d ~d ~3f ~3f~n', [Name, Solutions, Digest, Small, Large]).

% A hash of what the first solutions give to the variables that only Goal has, even the anonymous ones.
digest(Name, N, Digest) :-
    clause(case(Name, _, N), Body),
    set_up(Body, SetUp),
    term_variables(SetUp, Given),
    term_variables(Given-Body, All),
    append(Given, Results, All),
    findall(Results, limit(10, Body), Rows),
    numbervars(Rows, 0, _),
    format(codes(Codes), '~W', [Rows, [quoted(true), ignore_ops(true), numbervars(true)]]),
    foldl(hash, Codes, 0, Digest).

% The cases whose values are each system's own. Only their solutions are counted.
own_values([catch_error, reset_shift, translate_rule, term_to_atom, term_hash, term_hash_long]).
own_values([random, random_between, random_member, random_select, random_permutation, randseq]).
own_values([open_string, open_many, read_stream_to_codes, copy_stream_data]).
own_values([memory_file, memory_file_long, memory_file_append]).
own_values([put_assoc, put_assoc_atoms, get_assoc_5, del_assoc, del_min_assoc, list_to_assoc, map_assoc]).
own_values([rb_insert, rb_insert_new, rb_update, rb_delete, delete_from_heap]).

set_up(( Goal, Goals ), SetUp) :-
    ( functor(Goal, go, _) -> SetUp = [] ; SetUp = [Goal|Rest], set_up(Goals, Rest) ).
set_up(go(_), []).

hash(Code, Before, After) :- After is ( 31 * Before + Code ) mod 1000003.

milliseconds(Name, N, Ms) :-
    ( case(Name, _, N), fail ; statistics(cputime, End) ),
    nb_getval(started, Start),
    Ms is 1000 * (End - Start).

go :- statistics(cputime, Start), nb_setval(started, Start).
go(Times) :- go(Times, _).
go(N, I) :- go, between(1, N, I).

% Data of N items for the set-ups. All but `integers` are out of order.

integers(N, List) :- numlist(1, N, List).
scrambled(N, List) :- findall(X, ( between(1, N, I), X is I * 7919 mod N + 1 ), List).
atoms(N, List) :- scrambled(N, Numbers), maplist(atom_concat(word), Numbers, List).
strings(N, List) :- atoms(N, Atoms), maplist(atom_string, Atoms, List).
floats(N, List) :- scrambled(N, Numbers), findall(X, ( member(I, Numbers), X is I / 7.0 ), List).
pairs(N, List) :- scrambled(N, Keys), pairs_keys_values(List, Keys, Keys).
records(N, List) :- scrambled(N, Numbers), findall(r(K, f(I), a), ( member(I, Numbers), K is I mod 10 ), List).

% An atom of N characters, in words of seven letters.
text(N, Atom) :- letters_from(0'a, N, Atom).
greek(N, Atom) :- letters_from(0x3B1, N, Atom).

letters_from(First, N, Atom) :-
    findall(Code, ( between(1, N, I), ( I mod 8 =:= 0 -> Code = 32 ; Code is First + I mod 17 ) ), Codes),
    atom_codes(Atom, Codes).

% Goals for the cases to pass around.

even(X) :- X mod 2 =:= 0.
double(X, Y) :- Y is 2 * X.
add(X, Y, Z) :- Z is X + Y.
