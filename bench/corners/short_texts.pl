% expect: [1488895,1488895,1477791]
% Many short atoms and strings, and the text of a long list.

run([InAtoms, InStrings, Written]) :-
    aggregate_all(sum(N), ( between(1, 200000, I), atom_concat(id, I, A), atom_length(A, N) ), InAtoms),
    aggregate_all(sum(N), ( between(1, 200000, I), string_concat("id", I, S), string_length(S, N) ), InStrings),
    findall(p(I, I), between(1, 100000, I), Points),
    format(string(Text), '~w', [Points]),
    string_length(Text, Written).
