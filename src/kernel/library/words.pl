% Splitting text into words, and finding the stems of English ones.

%! tokenize_atom(+Text, -Tokens) is assumed
%  Tokens lists the words, numbers and single marks of Text. A minus sign joins the number after it.
tokenize_atom(Text, Tokens) :- atom_codes(Text, Codes), tokens(Found, Codes, []), Tokens = Found.

% Spaces and small letters are most of a text, so they are told by their codes alone.
tokens(Tokens) -->
    (   " " -> tokens(Tokens)
    ;   [Code], { Code >= 0'a, Code =< 0'z } -> word(Code, Word), { Tokens = [Word|Rest] }, tokens(Rest)
    ;   blanks,
        ( eos -> { Tokens = [] } ; token(Token), { Tokens = [Token|Rest] }, tokens(Rest) )
    ).

token(Token) -->
    (   \+ "+", number(Number) -> { Token = Number }
    ;   [Code], ( { is_letter(Code) } -> word(Code, Token) ; { char_code(Token, Code) } )
    ).

word(First, Word) --> letters(Codes), { atom_codes(Word, [First|Codes]) }.

letters(Codes) -->
    (   [Code], { Code >= 0'a, Code =< 0'z } -> { Codes = [Code|Rest] }, letters(Rest)
    ;   [Code], { Code >= 0'0, is_letter(Code) } -> { Codes = [Code|Rest] }, letters(Rest)
    ;   { Codes = [] }
    ).

is_letter(Code) :- Code =\= 0'_, code_type(Code, alnum).

%! unaccent_atom(+Text, -Plain) is assumed
%  Plain is Text without the accents of Latin-1.
unaccent_atom(Text, Plain) :- atom_chars(Text, Letters), maplist(unaccented, Letters, Parts), atomic_list_concat(Parts, Plain).

unaccented(Letter, Plain) :-
    (   Letter @< 'À' -> Plain = Letter
    ;   sub_atom('ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖÙÚÛÜÝàáâãäåçèéêëìíîïñòóôõöùúûüýÿ', Place, 1, _, Letter)
    ->  sub_atom('AAAAAACEEEEIIIINOOOOOUUUUYaaaaaaceeeeiiiinooooouuuuyy', Place, 1, _, Plain)
    ;   memberchk(Letter-Pair, ['Æ'-'AE', æ-ae, ß-ss]) -> Plain = Pair
    ;   Plain = Letter
    ).

%! porter_stem(+Word, -Stem) is assumed
%  Stem is Word in small letters, without the endings that Porter's algorithm takes off.
porter_stem(Word, Stem) :-
    unaccent_atom(Word, Plain),
    downcase_atom(Plain, Small),
    (   atom_length(Small, Length), Length =< 2 -> Stem = Small
    ;   foldl(step, [plural, participle, y, compound, suffix, ending, e, l], Small, Shortest), Stem = Shortest
    ).

%! atom_to_stem_list(+Text, -Stems) is assumed
%  Stems lists the numbers of Text and the stems of its words.
atom_to_stem_list(Text, Stems) :- tokenize_atom(Text, Tokens), convlist(token_stem, Tokens, Stems).

token_stem(Token, Stem) :-
    ( number(Token) -> Stem = Token ; atom_codes(Token, [First|_]), is_letter(First), porter_stem(Token, Stem) ).

% In each step only the first ending that fits is considered.
step(Step, Word, Shorter) :-
    endings(Step, Endings),
    (   member(Old-New, Endings), atom_concat(Stem, Old, Word)
    ->  ( shape(Stem, Shape), allows(Step, Old, Stem, Shape) -> joined(Step, Stem, New, Shorter) ; Shorter = Word )
    ;   Shorter = Word
    ).

endings(plural, [sses-ss, ies-i, ss-ss, s-'']).
endings(participle, [eed-ee, ed-'', ing-'']).
endings(y, [y-i]).
endings(compound, [
    ational-ate, tional-tion, enci-ence, anci-ance, izer-ize, bli-ble, alli-al, entli-ent, eli-e, ousli-ous, ization-ize,
    ation-ate, ator-ate, alism-al, iveness-ive, fulness-ful, ousness-ous, aliti-al, iviti-ive, biliti-ble, logi-log
]).
endings(suffix, [icate-ic, ative-'', alize-al, iciti-ic, ical-ic, ful-'', ness-'']).
endings(ending, [
    al-'', ance-'', ence-'', er-'', ic-'', able-'', ible-'', ant-'', ement-'', ment-'', ent-'', ion-'', ou-'', ism-'',
    ate-'', iti-'', ous-'', ive-'', ize-''
]).
endings(e, [e-'']).
endings(l, [l-'']).

allows(plural, _, _, _).
allows(participle, Ending, _, Shape) :- ( Ending == eed -> measure(Shape, M), M > 0 ; memberchk(v, Shape) ).
allows(y, _, _, Shape) :- memberchk(v, Shape).
allows(compound, _, _, Shape) :- measure(Shape, M), M > 0.
allows(suffix, _, _, Shape) :- measure(Shape, M), M > 0.
allows(ending, Ending, Stem, Shape) :- measure(Shape, M), M > 1, ( Ending == ion -> ends_in(Stem, [s, t]) ; true ).
allows(e, _, Stem, Shape) :- measure(Shape, M), ( M > 1 -> true ; M =:= 1, \+ is_short(Stem, Shape) ).
allows(l, _, Stem, Shape) :- ends_in(Stem, [l]), measure(Shape, M), M > 1.

joined(Step, Stem, New, Word) :-
    ( Step-New == participle-'' -> shape(Stem, Shape), mended(Stem, Shape, Word) ; atom_concat(Stem, New, Word) ).

mended(Stem, Shape, Word) :-
    (   ends_in(Stem, [at, bl, iz]) -> atom_concat(Stem, e, Word)
    ;   Shape = [c|_], sub_atom(Stem, _, 1, 0, Last), sub_atom(Stem, _, 1, 1, Last)
    ->  ( ends_in(Stem, [l, s, z]) -> Word = Stem ; sub_atom(Stem, 0, _, 1, Word) )
    ;   measure(Shape, 1), is_short(Stem, Shape) -> atom_concat(Stem, e, Word)
    ;   Word = Stem
    ).

ends_in(Word, Endings) :- once(( member(Ending, Endings), atom_concat(_, Ending, Word) )).

is_short(Stem, [c, v, c|_]) :- \+ ends_in(Stem, [w, x, y]).

% A `v` for each vowel and a `c` for each consonant, last first.
shape(Word, Shape) :- atom_chars(Word, Letters), foldl(sound, Letters, [], Shape).

sound(Letter, Earlier, [Sound|Earlier]) :-
    ( ( memberchk(Letter, [a, e, i, o, u]) ; Letter == y, Earlier = [c|_] ) -> Sound = v ; Sound = c ).

% How often a consonant follows a vowel.
measure(Shape, Count) :- aggregate_all(count, nextto(c, v, Shape), Count).
