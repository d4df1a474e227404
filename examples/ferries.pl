% Ferries that go round in circles
%
% Question: Which islands can be reached from the harbour?
%
% `reachable` calls itself first, and the routes form a loop. Either would send plain Prolog round
% for ever. A tabled predicate remembers its answers and works until there are no new ones, so it
% gives each island once and then stops.
%
% Try:
% - `reachable(skerry, harbour)` has no answer, and the search still ends.
% - Remove the `table` line and run again, to see the difference.
%
% Goal: reachable(harbour, Island)
% Tags: tabling, graphs, left recursion
% Also: reachability, transitive closure, paths, cycles, SLG

:- table reachable/2.

reachable(From, To) :- reachable(From, Via), ferry(Via, To).
reachable(From, To) :- ferry(From, To).

ferry(harbour, holm).
ferry(holm, ness).
ferry(ness, harbour).
ferry(ness, skerry).
ferry(skerry, stack).
ferry(stack, skerry).

?- reachable(harbour, Island).
