% From sentences to first-order formulas.
:- op(500, xfy, &).
:- op(600, xfy, ==>).

sentence(F) --> noun_phrase(X, Scope, F), verb_phrase(X, Scope).

noun_phrase(X, Scope, F) --> determiner(X, Range, Scope, F), noun(X, P), relative(X, P, Range).
noun_phrase(mia, F, F) --> [mia].

relative(X, P, P & Q) --> [that], verb_phrase(X, Q).
relative(_, P, P) --> [].

verb_phrase(X, F) --> [reads], noun_phrase(Y, reads(X, Y), F).
verb_phrase(X, sleeps(X)) --> [sleeps].

determiner(X, P, Q, all(X, P ==> Q)) --> [every].
determiner(X, P, Q, some(X, P & Q)) --> [a].

noun(X, child(X)) --> [child].
noun(X, book(X)) --> [book].

%% ?- sentence(F, [every, child, that, reads, a, book, sleeps], []).
%% ?- sentence(F, [mia, reads, every, book], []).
