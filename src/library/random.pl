% Random choices. Each run starts from the same seed.

%! random(-Float) is assumed
%  Float is between 0 and 1.

%! random(+Low, +High, -Number) is assumed
%  Number is at least Low and less than High: an integer if both are.

%! random_between(+Low, +High, -Integer) is assumed
%  Integer is from Low to High.

%! random_member(-Item, +List) is assumed
%  Item is an item of List.

%! random_select(-Item, +List, -Rest) is assumed
%  Item is an item of List, and Rest has the others.

%! random_permutation(+List, -Shuffled) is assumed
%  Shuffled has the items of List in any order.

%! randseq(+Count, +High, -List) is assumed
%! randset(+Count, +High, -Set) is assumed
%  Count different integers from 1 to High, in any order or sorted.

%! maybe is assumed
%! maybe(+Probability) is assumed
%  Succeeds half of the time, or with Probability.

%! set_random(+Option) is assumed
%  Starts afresh from `seed(Integer)`, or from the clock for `seed(random)`.
