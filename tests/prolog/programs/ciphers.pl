% Text: a shift cipher, palindromes and word counts.
shift(Key, Plain, Cipher) :-
    ( between(0'a, 0'z, Plain) -> Cipher is (Plain - 0'a + Key) mod 26 + 0'a ; Cipher = Plain ).

caesar(Key, Text, Secret) :-
    string_codes(Text, Codes), maplist(shift(Key), Codes, Shifted), string_codes(Secret, Shifted).

palindrome(Text) :-
    downcase_atom(Text, Lower), atom_chars(Lower, Chars), include(is_letter, Chars, Letters),
    reverse(Letters, Letters).

is_letter(Char) :- char_type(Char, alpha).

counts(Text, Counts) :- split_string(Text, " ", ",.", Words), msort(Words, Sorted), clumped(Sorted, Counts).

capitalised(Word, Result) :-
    sub_atom(Word, 0, 1, _, First), sub_atom(Word, 1, _, 0, Rest), upcase_atom(First, Upper),
    atom_concat(Upper, Rest, Result).

%% ?- caesar(3, "attack at dawn, xyz", Secret), caesar(-3, Secret, Plain).
%% ?- palindrome('Never odd, or even').
%% ?- counts("to be, or not to be.", Counts).
%% ?- atomic_list_concat(Words, ' ', 'élan of it'), maplist(capitalised, Words, Titles).
