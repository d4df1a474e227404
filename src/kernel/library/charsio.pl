% Reading from a list of codes, and writing to one. For history's sake, `chars` in these names means codes.

%! read_from_chars(+Text, -Term) is assumed
%! read_from_codes(+Text, -Term) is assumed
%! read_term_from_chars(+Text, -Term, +Options) is assumed
%! read_term_from_codes(+Text, -Term, +Options) is assumed
%  Reads the first term of Text, whose full stop may be left out.
read_from_chars(Text, Term) :- read_term_from_codes(Text, Term, []).
read_from_codes(Text, Term) :- read_term_from_codes(Text, Term, []).
read_term_from_chars(Text, Term, Options) :- read_term_from_codes(Text, Term, Options).
read_term_from_codes(Text, Term, Options) :-
    text_to_string(Text, String),
    ( normalize_space(atom(''), String) -> Ended = String ; string_concat(String, "\n.", Ended) ),
    open_string(Ended, Stream),
    system:closing(Stream, system:read_term(Stream, Term, Options)).

%! open_chars_stream(+Text, -Stream) is assumed
%! open_codes_stream(+Text, -Stream) is assumed
%  As `open_string/2`.
open_chars_stream(Text, Stream) :- open_string(Text, Stream).
open_codes_stream(Text, Stream) :- open_string(Text, Stream).

%! format_to_chars(+Format, +Arguments, -Codes) is clauses
%! format_to_chars(+Format, +Arguments, -Codes, ?Tail) is clauses
%! format_to_codes(+Format, +Arguments, -Codes) is clauses
%! format_to_codes(+Format, +Arguments, -Codes, ?Tail) is clauses
%  Codes is what `format/2` would write, before Tail.
format_to_chars(Format, Arguments, Codes) :- format(codes(Codes), Format, Arguments).
format_to_chars(Format, Arguments, Codes, Tail) :- format(codes(Codes, Tail), Format, Arguments).
format_to_codes(Format, Arguments, Codes) :- format(codes(Codes), Format, Arguments).
format_to_codes(Format, Arguments, Codes, Tail) :- format(codes(Codes, Tail), Format, Arguments).

%! write_to_chars(?Term, -Codes) is clauses
%! write_to_chars(?Term, -Codes, ?Tail) is clauses
%! write_to_codes(?Term, -Codes) is clauses
%! write_to_codes(?Term, -Codes, ?Tail) is clauses
%! atom_to_chars(?Term, -Codes) is clauses
%! atom_to_chars(?Term, -Codes, ?Tail) is clauses
%! number_to_chars(?Term, -Codes) is clauses
%! number_to_chars(?Term, -Codes, ?Tail) is clauses
%  Codes is what `write/1` would write, before Tail.
write_to_chars(Term, Codes) :- write_to_codes(Term, Codes).
write_to_chars(Term, Codes, Tail) :- write_to_codes(Term, Codes, Tail).
write_to_codes(Term, Codes) :- format(codes(Codes), '~w', [Term]).
write_to_codes(Term, Codes, Tail) :- format(codes(Codes, Tail), '~w', [Term]).
atom_to_chars(Term, Codes) :- write_to_codes(Term, Codes).
atom_to_chars(Term, Codes, Tail) :- write_to_codes(Term, Codes, Tail).
number_to_chars(Term, Codes) :- write_to_codes(Term, Codes).
number_to_chars(Term, Codes, Tail) :- write_to_codes(Term, Codes, Tail).

%! write_term_to_codes(?Term, -Codes, +Options) is clauses
%! write_term_to_codes(?Term, -Codes, ?Tail, +Options) is clauses
%  Codes is what `write_term/2` would write, before Tail.
write_term_to_codes(Term, Codes, Options) :- format(codes(Codes), '~W', [Term, Options]).
write_term_to_codes(Term, Codes, Tail, Options) :- format(codes(Codes, Tail), '~W', [Term, Options]).

%! with_output_to_chars(0:Goal, -Codes) is assumed
%! with_output_to_chars(0:Goal, -Codes, ?Tail) is assumed
%! with_output_to_chars(0:Goal, -Stream, -Codes, ?Tail) is assumed
%! with_output_to_codes(0:Goal, -Codes) is assumed
%! with_output_to_codes(0:Goal, -Codes, ?Tail) is assumed
%! with_output_to_codes(0:Goal, -Stream, -Codes, ?Tail) is assumed
%  Calls Goal once. Codes is what it writes to the current output, which is Stream, before Tail.
with_output_to_chars(Goal, Codes) :- with_output_to(codes(Codes), Goal).
with_output_to_chars(Goal, Codes, Tail) :- with_output_to(codes(Codes, Tail), Goal).
with_output_to_chars(Goal, Stream, Codes, Tail) :- with_output_to_codes(Goal, Stream, Codes, Tail).
with_output_to_codes(Goal, Codes) :- with_output_to(codes(Codes), Goal).
with_output_to_codes(Goal, Codes, Tail) :- with_output_to(codes(Codes, Tail), Goal).
with_output_to_codes(Goal, Stream, Codes, Tail) :- with_output_to(codes(Codes, Tail), ( current_output(Stream), Goal )).
