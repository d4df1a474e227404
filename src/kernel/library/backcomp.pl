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

%! is_alpha(?Code) is clauses
%! is_alnum(?Code) is clauses
%! is_digit(?Code) is clauses
%! is_lower(?Code) is clauses
%! is_upper(?Code) is clauses
%! is_punct(?Code) is clauses
%! is_space(?Code) is clauses
%  As `code_type/2` with the class that the predicate names.
is_alpha(Code) :- code_type(Code, alpha).
is_alnum(Code) :- code_type(Code, alnum).
is_digit(Code) :- code_type(Code, digit).
is_lower(Code) :- code_type(Code, lower).
is_upper(Code) :- code_type(Code, upper).
is_punct(Code) :- code_type(Code, punct).
is_space(Code) :- code_type(Code, space).
