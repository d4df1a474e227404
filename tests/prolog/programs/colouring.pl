% Colouring a map, with dif/2 posted before the colours are chosen.
map([Portugal, Spain, France, Belgium, Germany, Luxembourg]) :-
    dif(Portugal, Spain), dif(Spain, France),
    maplist(dif(France), [Belgium, Germany, Luxembourg]),
    dif(Belgium, Germany), dif(Belgium, Luxembourg), dif(Germany, Luxembourg).

colour(red). colour(green). colour(blue). colour(yellow).

coloured(Colours) :- map(Colours), Colours = [red, green, red|_], maplist(colour, Colours).

%% ?- coloured(Colours).
