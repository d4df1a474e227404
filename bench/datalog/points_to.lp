% Inclusion-based points-to analysis of 200 variables.
address(((I * I + 3 * I) \ 211) \ 200, ((7 * I * I + I) \ 223) \ 200) :- I = 0..79.
copy(((5 * I * I + I) \ 227) \ 200, ((3 * I * I + 11 * I) \ 229) \ 200) :- I = 0..159.
load(((11 * I * I + I) \ 233) \ 200, ((I * I + 17 * I) \ 239) \ 200) :- I = 0..39.
store(((13 * I * I + I) \ 241) \ 200, ((I * I + 19 * I) \ 251) \ 200) :- I = 0..39.
points(P, O) :- address(P, O).
points(P, O) :- copy(P, Q), points(Q, O).
points(P, O) :- load(P, Q), points(Q, R), points(R, O).
points(R, O) :- store(P, Q), points(P, R), points(Q, O).
run(N) :- N = #count { P, O : points(P, O) }.
#show run/1.
