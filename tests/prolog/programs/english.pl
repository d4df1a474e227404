% A grammar with agreement and attachment ambiguity.
s(s(NP, VP)) --> np(Number, NP), vp(Number, VP).

np(Number, np(D, N)) --> det(Number, D), noun(Number, N).
np(Number, np(D, N, PP)) --> det(Number, D), noun(Number, N), pp(PP).

vp(Number, vp(V, NP)) --> verb(Number, V), np(_, NP).
vp(Number, vp(V, NP, PP)) --> verb(Number, V), np(_, NP), pp(PP).

pp(pp(with, NP)) --> [with], np(_, NP).

det(_, the) --> [the].
det(singular, a) --> [a].
noun(singular, N) --> [N], { member(N, [owl, lamp]) }.
noun(plural, mice) --> [mice].
verb(singular, see) --> [sees].
verb(plural, see) --> [see].

%% ?- phrase(s(Tree), [the, owl, sees, the, mice, with, a, lamp]).
%% ?- phrase(s(_), [the, mice, Verb, a, Noun]).
