% Grammar rules for text, over character codes.

%! eos// is clauses
%  The end of the input.
eos([], []).

%! remainder(?Rest)// is clauses
%  All that is left of the input.
remainder(Rest, Rest, []).

%! string(?Codes)// is clauses
%! seq(?Items)// is clauses
%! ...// is clauses
%  Any items, as few as possible first.
string(Codes) --> seq(Codes).

seq([]) --> [].
seq([Item|Items]) --> [Item], seq(Items).

... --> seq(_).

%! string_without(+Stops, -Codes)// is clauses
%  As many codes as possible that are not in the list or string Stops.
:- guard(string_without(Stops, _, _, _), ( \+ string(Stops), must_be(list, Stops) )).
string_without(Stops, Codes, S0, S) :-
    ( string(Stops) -> string_codes(Stops, List) ; List = Stops ),
    longest(outside(List), Codes, S0, S).

%! blank// is clauses
%! blanks// is clauses
%  One character of layout, or as many as possible.
blank --> [Code], { nonvar(Code), code_type(Code, space) }.
blanks --> longest(space, _).

%! white// is clauses
%! whites// is clauses
%  One space or tab, or as many as possible.
white --> [Code], { nonvar(Code), code_type(Code, white) }.
whites --> longest(white, _).

%! nonblank(?Code)// is clauses
%! nonblanks(?Codes)// is clauses
%  One visible character, or as many as possible.
nonblank(Code) --> [Code], { code_type(Code, graph) }.
nonblanks(Codes) --> longest(graph, Codes).

%! eol// is clauses
%! blanks_to_nl// is clauses
%  The end of a line or of the input, alone or after layout.
eol --> ( "\n" -> [] ; "\r\n" -> [] ; eos ).
blanks_to_nl --> ( "\n" -> [] ; blank -> blanks_to_nl ; eos ).

%! alpha_to_lower(?Lower)// is clauses
%  A letter whose small form is Lower.
:- retired(alpha_to_lower/3, 1).
alpha_to_lower(Lower) -->
    [Code],
    {   var(Code) -> Code = Lower
    ;   code_type(Code, csym), char_code(Character, Code), downcase_atom(Character, Small),
        char_code(Small, Lower)
    }.
alpha_to_lower(Lower) -->
    [Letter],
    {   var(Letter) -> Letter = Lower
    ;   code_type(Letter, csymf), \+ memberchk(Letter, [0'_, '_']),
        ( atom(Letter) -> Character = Letter ; char_code(Character, Letter) ),
        downcase_atom(Character, Small),
        ( atom(Lower) -> Lower = Small ; char_code(Small, Lower) )
    }.

%! digit(?Code)// is clauses
%! digits(?Codes)// is clauses
%  One digit, or as many as possible.
digit(Code) --> [Code], { code_type(Code, digit) }.
digits(Codes) --> longest(digit, Codes).

%! xdigit(?Weight)// is clauses
%! xdigits(-Weights)// is clauses
%! xinteger(-Integer)// is clauses
%  Hexadecimal digits, by their values.
xdigit(Weight) --> [Code], { code_type(Code, xdigit(Weight)) }.
xdigits(Weights) --> ( xdigit(Weight) -> { Weights = [Weight|Rest] }, xdigits(Rest) ; { Weights = [] } ).
xinteger(Integer) --> xdigits([Weight|Weights]), { foldl(next_hexadecimal, Weights, Weight, Integer) }.

next_hexadecimal(Weight, Before, After) :- After is Before * 16 + Weight.

%! integer(?Integer)// is clauses
%! number(?Number)// is clauses
%! float(?Float)// is clauses
%  A number with an optional sign. A float has a fraction or an exponent.
integer(Integer) --> { '$mode'(Integer, Mode) }, numeral(Mode, integer, Integer).
number(Number) --> { '$mode'(Number, Mode) }, numeral(Mode, number, Number).
:- retired(float/3, 1).
float(Float) --> ( { var(Float) } -> number(Number), { Float is float(Number) } ; number(Float) ).
float(Float) --> number(Float), { float(Float) }.

:- guard(numeral(Mode, Type, Number, _, _), ( Mode == bound, must_be(Type, Number) )).
numeral(bound, Type, Number) --> { call(Type, Number), number_codes(Number, Codes) }, seq(Codes).
numeral(unbound, Type, Number) -->
    signed_digits(Whole), after_whole(Type, Rest),
    { append(Whole, Rest, Codes), number_codes(Number, Codes) }.

signed_digits(Codes) -->
    ( "-" -> { Codes = [0'-, Digit|Digits] } ; ( "+" -> [] ; [] ), { Codes = [Digit|Digits] } ),
    digits([Digit|Digits]).

after_whole(integer, []) --> [].
after_whole(number, Codes) -->
    ( ".", digits([Digit|Digits]) -> { Fraction = [0'., Digit|Digits] } ; { Fraction = [] } ),
    (   ( "e" | "E" ), signed_digits(Power) -> { append(Fraction, [0'e|Power], Codes) }
    ;   { Codes = Fraction }
    ).

%! atom(+Atomic)// is clauses
%  The text of Atomic.
atom(Atomic) --> { atom_codes(Atomic, Codes) }, seq(Codes).

%! csym(?Code)// is clauses
%! csymf(?Code)// is clauses
%  A character that may stand in an identifier, or start one.
csym(Code) --> [Code], { code_type(Code, csym) }.
csymf(Code) --> [Code], { code_type(Code, csymf) }.

%! sequence(3:Element, ?Items)// is clauses
%  Each of Items as Element describes it, as many as possible first.
sequence(Element, [Item|Items]) --> call(Element, Item), sequence(Element, Items).
sequence(_, []) --> [].

%! sequence(3:Element, //:Separator, ?Items)// is clauses
%! sequence(//:Start, 3:Element, //:Separator, //:End, ?Items)// is clauses
%  Items with Separator between them. After a separator another item must follow. With Start and End, only the
%  first match is taken.
:- retired(sequence/5, 2).
sequence(Element, Separator, [Item|Items]) --> call(Element, Item), later_items(Element, Separator, Items).
sequence(_, _, []) --> [].
sequence(Element, Separator, Items) -->
    (   { Items = [Item|Rest] }, call(Element, Item)
    *-> ( { Rest = [_|_] }, Separator -> !, sequence(Element, Separator, Rest) ; { Rest = [] } )
    ;   { Items = [] }
    ).

sequence(Start, Element, Separator, End, Items) --> ( Start, sequence(Element, Separator, Items), End -> [] ).

% Only the retired clauses use it.
later_items(Element, Separator, [Item|Items]) -->
    Separator, call(Element, Item), later_items(Element, Separator, Items).
later_items(_, _, []) --> [].

%! foreach(0:Generator, //:Body)// is clauses
%! foreach(0:Generator, //:Body, //:Separator)// is clauses
%  Body for each solution of Generator, with Separator between them.
foreach(Generator, Body) --> foreach(Generator, Body, []).

foreach(Generator, Body, Separator) -->
    {   term_variables(Generator, Generated),
        term_variables(Generated-Body-Separator, All),
        append(Generated, Shared, All),
        findall(Instance, ( Generator, duplicate_term(Shared-Body-Separator, Instance) ), Instances)
    },
    each_instance(Instances, Shared).

each_instance([], _) --> [].
each_instance([Shared-Body-Separator|Instances], Shared) -->
    Body, ( { Instances == [] } -> [] ; Separator ), each_instance(Instances, Shared).

%! optional(//:Body, //:Otherwise)// is clauses
%  Body if it matches, and else Otherwise.
optional(Body, Otherwise) --> ( Body -> [] ; Otherwise ).

% As many codes of a class as possible, or as a given list has. When generating, the codes given, or none.
:- retired(longest/4, 1).
longest(Class, Codes, S0, S) :-
    (   var(S0) -> ( var(Codes) -> Codes = [] ; true ), append(Codes, S, S0)
    ;   S0 = [Code|Rest]
    ->  membership(Class, Code, Membership),
        ( Membership == in -> Codes = [Code|Others], longest(Class, Others, Rest, S) ; Codes = [], S = S0 )
    ;   Codes = [], S = S0
    ).
longest(Class, Codes, S0, S) :-
    (   var(S0) -> ( var(Codes) -> Codes = [] ; true ), append(Codes, S, S0)
    ;   S0 = [Code|Rest]
    ->  membership(Class, Code, Membership),
        ( Membership == in, Codes \== [] -> Codes = [Code|Others], longest(Class, Others, Rest, S) ; Codes = [], S = S0 )
    ;   Codes = [], S = S0
    ).

membership(Class, Code, Membership) :-
    (   Class = outside(Stops) -> ( memberchk(Code, Stops) -> Membership = out ; Membership = in )
    ;   code_type(Code, Class) -> Membership = in
    ;   Membership = out
    ).
