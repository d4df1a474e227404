% The length of a list, and sorting.

%! length(?List, ?Length) is recomputed
%  List has Length items.

%! sort(+List, -Sorted) is timed
%  Sorted is List in the standard order, without duplicates.

%! msort(+List, -Sorted) is timed
%  Sorted is List in the standard order, with duplicates.

%! sort(+Key, +Order, +List, -Sorted) is timed
%  Sorts stably on the argument at Key, or on the whole item for 0. Order is `@<` or `@>`, which
%  drop items with equal keys, or `@=<` or `@>=`.

%! keysort(+Pairs, -Sorted) is timed
%  Sorts `Key-Value` pairs stably by key.

%! predsort(3:Compare, +List, -Sorted) is clauses
%  Sorts by `call(Compare, Order, Left, Right)`, and drops an item whose Order is `=`.
