% Names from older systems and textbooks.

%! checklist(1:Goal, ?List) is clauses
%! sublist(1:Test, +List, -Passed) is clauses
%  As `maplist/2` and `include/3`.
checklist(Goal, List) :- maplist(Goal, List).
sublist(Test, List, Passed) :- include(Test, List, Passed).

%! merge(+Left, +Right, -Merged) is clauses
%! merge_set(+Left, +Right, -Merged) is clauses
%  Merges two sorted lists, with or without duplicates.
merge(Left, Right, Merged) :- append(Left, Right, Both), msort(Both, Merged).
merge_set(Left, Right, Merged) :- ord_union(Left, Right, Merged).

%! concat(?Front, ?Back, ?Whole) is clauses
%! string_to_list(?String, ?Codes) is clauses
%! sformat(-String, +Format, +Arguments) is clauses
%! flush is trivial
%  As `atom_concat/3`, `string_codes/2`, `format/3` to a string and `flush_output/0`.
concat(Front, Back, Whole) :- atom_concat(Front, Back, Whole).
string_to_list(String, Codes) :- string_codes(String, Codes).
sformat(String, Format, Arguments) :- format(string(String), Format, Arguments).
flush.

%! abs(+Number, ?Absolute) is clauses
%! truncate(+Number, ?Integer) is clauses
%  The functions of these names.
abs(Number, Absolute) :- Absolute is abs(Number).
truncate(Number, Integer) :- Integer is truncate(Number).

%! on_exception(?Catcher, 0:Goal, 0:Recovery) is clauses
%! raise_exception(+Ball) is clauses
%! write_ln(?Term) is clauses
%! proper_list(?Term) is clauses
%! genarg(?Index, +Term, ?Argument) is clauses
%! atom_char(?Character, ?Code) is clauses
%  As `catch/3`, `throw/1`, `writeln/1`, `is_list/1`, `arg/3` and `char_code/2`.
on_exception(Catcher, Goal, Recovery) :- catch(Goal, Catcher, Recovery).
raise_exception(Ball) :- throw(Ball).
write_ln(Term) :- writeln(Term).
proper_list(Term) :- is_list(Term).
genarg(Index, Term, Argument) :- arg(Index, Term, Argument).
atom_char(Character, Code) :- char_code(Character, Code).

%! substring(+Text, +Start, ?Length, -Part) is clauses
%  As `sub_string/5`, counting from 1.
substring(Text, Start, Length, Part) :- Before is Start - 1, sub_string(Text, Before, Length, _, Part).

%! to_lower(+Character, -Code) is clauses
%! to_upper(+Character, -Code) is clauses
%  Code is that of the small or the capital form of a code or a character.
to_lower(Character, Code) :- as_character(Character, Given), downcase_atom(Given, Small), first_code(Small, Code).
to_upper(Character, Code) :- as_character(Character, Given), upcase_atom(Given, Capital), first_code(Capital, Code).

as_character(Given, Character) :- ( integer(Given) -> char_code(Character, Given) ; Character = Given ).
first_code(Atom, Code) :- atom_codes(Atom, [Code|_]).

%! is_alpha(?Code) is clauses
%! is_alnum(?Code) is clauses
%! is_digit(?Code) is clauses
%! is_lower(?Code) is clauses
%! is_upper(?Code) is clauses
%! is_punct(?Code) is clauses
%! is_space(?Code) is clauses
%! is_ascii(?Code) is clauses
%! is_csym(?Code) is clauses
%! is_csymf(?Code) is clauses
%! is_graph(?Code) is clauses
%! is_newline(?Code) is clauses
%! is_period(?Code) is clauses
%! is_white(?Code) is clauses
%! is_print(?Code) is clauses
%! is_cntrl(?Code) is clauses
%! is_quote(?Code) is clauses
%  As `code_type/2` with the class that the predicate names.
is_alpha(Code) :- code_type(Code, alpha).
is_alnum(Code) :- code_type(Code, alnum).
is_digit(Code) :- code_type(Code, digit).
is_lower(Code) :- code_type(Code, lower).
is_upper(Code) :- code_type(Code, upper).
is_punct(Code) :- code_type(Code, punct).
is_space(Code) :- code_type(Code, space).
is_ascii(Code) :- code_type(Code, ascii).
is_csym(Code) :- code_type(Code, csym).
is_csymf(Code) :- code_type(Code, csymf).
is_graph(Code) :- code_type(Code, graph).
is_newline(Code) :- code_type(Code, newline).
is_period(Code) :- code_type(Code, period).
is_white(Code) :- code_type(Code, white).
is_print(Code) :- code_type(Code, print).
is_cntrl(Code) :- code_type(Code, cntrl).
is_quote(Code) :- code_type(Code, quote).

%! upper_lower(?Upper, ?Lower) is clauses
%  The codes of a capital letter and of its small form.
upper_lower(Upper, Lower) :- code_type(Upper, upper(Lower)).

%! is_digit(?Code, +Base, ?Weight) is clauses
%  Code is the digit of this Weight in a Base of at most 36, whose letters are small.
is_digit(Code, Base, Weight) :-
    Last is min(Base, 36) - 1,
    between(0, Last, Weight),
    ( Weight < 10 -> Code is 0'0 + Weight ; Code is 0'a + Weight - 10 ).

%! swritef(-String, +Format) is assumed
%! swritef(-String, +Format, +Arguments) is assumed
%  String is what `writef/2` writes.
swritef(String, Format) :- swritef(String, Format, []).
swritef(String, Format, Arguments) :- with_output_to(string(String), writef(Format, Arguments)).
