% expect: 558925872
% A product of odd numbers, which grows as a deep recursion returns.

product(1, 1) :- !.
product(Odd, Product) :- Below is Odd - 2, product(Below, Rest), Product is Odd * Rest.

run(Residue) :- product(23999, Product), Residue is Product mod 1000000007.
