% Written by random.pl, with seed 1.
:- style_check(-singleton).
outcome(G, O) :- catch((G, O = true), Ball, (Ball = error(O, _) -> true ; O = Ball)).
p1_1(A,B):-catch((!,A=A,var(f(1))->(between(2,3,C)*->throw(ball(B));between(1,2,C))),ball(2),succ(3,D)).
p1_1(A,1):-!.
p1_1(A,2):-call(catch(B=A,ball(C),D=2)),catch(call(fail),ball(A),(member(B,[1,2,3]);between(2,3,B))).
p1_2(A,2):-B=(forall(p1_1(C,f(1)),between(1,2,A)),call(p1_1(C,D))),B.
p1_2(A,A):-B=call(p1_1(C,D)),B*->(call(p1_1(D,C))*->findall(D,f(1)==D,E),member(F,E);member(D,[1,2,3])->p1_1(F,1);p1_1(A,C));ignore((f(1)==A->member(A,[1,2]))).
p1_3(A,1):-ignore(2\==B).
p1_3(A,1):-catch(call(ignore(!)),ball(A),!).
p1_3(2,A):-forall(((true*->p1_2(A,A);true);B=(A=C),B),(D=catch(true,error(E,F),p1_1(C,C)),D)).
p1_4(A,B):-catch((\+p1_2(f(1),C);forall(2=D,p1_3(C,C))),ball(D),(findall(C,p1_3(B,B),E),member(B,E))).
%% ?- outcome(p1_4(A,B), Outcome).
p2_1(A,B):-(findall(A,between(1,2,B),C),member(D,C)),(!*->member(3,[1,2]);A==D)*->once((3==f(1)->true));ignore(ignore(between(2,3,D))).
p2_1(A,B):- \+C=f(1).
p2_1(2,A):-f(1)=A.
p2_2(A,3):-(between(2,3,B),!*->throw(ball(A));true;A=C)->once((findall(2,!,D),member(B,D)));(integer(A),C is A+1),p2_1(A,E);F=true,F.
p2_2(1,3):-call((catch((integer(A),f(1)is A+1),error(B,C),D=D);!->p2_1(2,A))).
p2_3(A,B):-(call(between(2,3,C))*->var(D);catch(throw(ball(B)),ball(A),!));ignore((p2_2(f(1),3),p2_2(1,A),true)).
p2_4(A,B):-call(C\=B),forall((D=succ(C,E),D),B=B),findall(3,once(fail),F),member(G,F).
%% ?- outcome(p2_4(A,A), Outcome).
p3_1(A,f(1)):-catch((integer(B)->B<3;true),error(C,D),(once(fail);member(1,[1,2])->var(f(1)))).
p3_1(1,A):-member(A,[1,2,3]).
p3_2(A,2):- \+ ((p3_1(2,f(1))->f(1)==3)->(B==C;!)).
p3_2(3,A):-forall(((p3_1(f(1),2);p3_1(B,A))*->p3_1(B,C);member(A,[1,2,3]);p3_1(A,2)),((fail,D=D),(throw(ball(A))*->var(D);between(2,3,B)))).
p3_2(1,A):-member(B,[1,2]),p3_1(3,f(1)).
p3_3(A,A):-B=f(1).
p3_3(A,1):-ignore(forall((p3_1(3,1);true),call(p3_2(A,A)))).
p3_4(A,2):-p3_2(B,C).
p3_4(A,A):-(var(1)*->p3_3(B,A),1=C;throw(ball(C));C=f(1));throw(ball(B))->(p3_1(B,C);integer(D)->D<3;true).
p3_4(A,B):-B==2->var(f(1)).
%% ?- outcome(p3_4(A,B), Outcome).
p4_1(A,A):-var(1).
p4_1(A,1):-once(true)->nonvar(B);B==C.
p4_1(1,A):-forall(nonvar(B),((member(2,[1,2]);A=1)*->once(throw(ball(C)));catch(!,ball(D),fail))).
p4_2(A,B):-p4_1(C,f(1)).
p4_2(A,A):-call((\+between(2,3,1),(p4_1(A,B)*->C==f(1);p4_1(A,A)))).
p4_3(A,1):-p4_1(B,1)*->(p4_2(C,3)*->between(1,2,D),D=C;\+throw(ball(f(1))));catch((C=B,A\==C,var(D)),error(E,F),catch(between(1,2,D),error(G,H),p4_2(C,D))).
p4_3(A,B):-once(p4_2(C,2)),catch((integer(A),D is A+1),ball(A),p4_2(D,3))-> \+ (integer(A),f(1)is A+1;member(2,[1,2,3])).
p4_4(A,B):-p4_1(f(1),C).
p4_4(A,B):-B==f(1).
p4_4(A,B):-p4_3(B,A).
%% ?- outcome(p4_4(A,A), Outcome).
p5_1(3,3):-catch(\+ (fail,!),ball(A),forall((succ(B,C);!),once(1=A))).
p5_1(A,B):-findall(C,(catch(B\=D,ball(D),fail)->(succ(A,E);var(A))),F),member(B,F).
p5_2(1,A):-findall(A,(\+p5_1(B,C);forall(p5_1(B,B),(integer(D)->D<3;true))),E),member(1,E).
p5_2(A,B):-C=between(2,3,2),C.
p5_3(A,B):-3=A,(once(true),once(C=A)),A\==1.
p5_3(A,B):-fail.
p5_4(2,A):-forall(call(B=2),p5_1(A,B));true->(between(1,2,f(1));p5_2(C,B)).
p5_4(A,B):-between(1,2,C).
%% ?- outcome(p5_4(A,B), Outcome).
p6_1(A,B):- \+f(1)=C.
p6_1(A,B):-findall(2,((findall(3,true,C),member(A,C)),(member(D,[1,2]);true)),E),member(2,E).
p6_1(A,B):-C=(D=(fail,var(B)),D),C.
p6_2(A,B):-C=ignore(call(nonvar(A))),C.
p6_3(1,A):-p6_1(B,C).
p6_3(A,B):-forall(B=C,p6_1(3,C)).
p6_4(A,B):-(p6_1(C,2)->3==2;\+p6_2(D,A))->nonvar(B);findall(A,p6_2(D,B),E),member(f(1),E)*->forall(nonvar(1),3=A);succ(C,F)*->p6_2(B,f(1));fail.
%% ?- outcome(p6_4(3,A), Outcome).
p7_1(3,A):-true.
p7_1(A,B):-call(((findall(B,true,C),member(B,C)),ignore(between(2,3,D)),3\=E)).
p7_2(A,B):-B\=B.
p7_2(A,A):-catch((catch((integer(B),f(1)is B+1),error(C,D),(integer(A),E is A+1));(integer(F),1 is F+1),F\==B),ball(B),fail).
p7_3(A,B):-forall(catch((p7_2(2,C),between(2,3,C),p7_2(C,A)),ball(B),once(nonvar(A))),(((integer(1)->1<3;true)*->D\=f(1);p7_2(A,A)),p7_2(C,C),integer(D),B is D+1)).
p7_3(A,B):-!.
p7_3(A,1):-(ignore(A=B);ignore(!))->p7_1(C,D),!;call(p7_1(C,C)).
p7_4(A,B):-p7_2(C,1).
p7_4(A,B):-2\=C.
%% ?- outcome(p7_4(A,B), Outcome).
p8_1(3,A):-findall(B,call(call(!)),C),member(B,C).
p8_1(A,B):-true.
p8_1(A,A):-B=(1==1),B.
p8_2(A,A):-ignore(call((p8_1(B,C),p8_1(B,3)))).
p8_3(A,A):- \+ignore((findall(f(1),p8_1(B,C),D),member(B,D))).
p8_3(2,A):-p8_2(B,A).
p8_3(A,B):-between(1,2,2),(findall(C,(var(A);p8_2(B,A)),D),member(E,D)),catch((integer(C),3 is C+1),error(F,G),call(p8_2(E,C))).
p8_4(A,1):-integer(f(1)),B is f(1)+1.
p8_4(A,B):-(C=D,var(B)),true->p8_3(C,B);p8_2(1,A)->B=D,!,D=C;catch(succ(1,E),ball(B),between(1,2,B)).
%% ?- outcome(p8_4(A,A), Outcome).
p9_1(1,A):-(true,catch(true,error(B,C),succ(D,E)),(integer(F),f(1)is F+1;member(F,[1,2]))),((G==F->member(G,[1,2,3]);integer(F)->F<3;true)->G==D).
p9_1(A,3):-catch((B=fail,B*->(throw(ball(C));fail);between(2,3,C);nonvar(D)),error(E,F),((findall(D,(integer(D)->D<3;true),G),member(H,G)),(nonvar(D)->integer(C),H is C+1;true))).
p9_1(1,A):-catch(((B=B->(integer(2)->2<3;true))->member(f(1),[1,2,3]),2=A;between(2,3,C),between(1,2,A)),ball(3),catch((integer(D),D is D+1->between(1,2,A)),ball(A),(findall(B,C==C,E),member(A,E)))).
p9_2(A,B):-p9_1(C,D);(p9_1(A,C);p9_1(3,1)),p9_1(C,C),\+D\==A.
p9_3(A,B):-C=(((integer(B)->B<3;true),fail),member(D,[1,2]),var(D)),C.
p9_3(A,B):-p9_1(B,A),forall(true,(var(C);p9_2(A,C))).
p9_3(A,B):-forall(fail,(C=(findall(D,p9_1(B,3),E),member(A,E)),C)).
p9_4(A,B):-forall((p9_3(3,1)-> \+true),(integer(B)->B<3;true)).
%% ?- outcome(p9_4(A,B), Outcome).
p10_1(A,B):- \+ (!,((integer(2)->2<3;true)*->fail;true)).
p10_1(1,A):-ignore((member(B,[1,2,3]),C=C,D\==C));((integer(2)->2<3;true);!)*->(D=C*->A\=A;member(B,[1,2]));member(2,[1,2,3]),B==B.
p10_2(A,B):-forall((findall(f(1),p10_1(B,A),C),member(B,C)),catch(f(1)\==D,ball(A),succ(E,F)));catch(catch((integer(E)->E<3;true),error(G,H),member(D,[1,2,3])),error(I,J),(p10_1(3,B);!)).
p10_2(A,B):-true,(p10_1(f(1),3)->p10_1(B,C));member(D,[1,2,3]),member(B,[1,2,3])*->(integer(A)->A<3;true);A\==D*->p10_1(2,1);B==f(1).
p10_2(A,3):-catch(((var(A)->p10_1(B,B);between(1,2,C));ignore((integer(D)->D<3;true))),ball(A),(forall(p10_1(C,A),p10_1(2,C)),catch(succ(C,E),error(F,G),p10_1(3,B)))).
p10_3(2,3):-p10_2(A,B);C=(fail,p10_1(D,B)),C.
p10_3(f(1),A):-ignore(p10_2(A,f(1))).
p10_4(A,B):-true.
%% ?- outcome(p10_4(A,f(1)), Outcome).
p11_1(f(1),A):-call(\+true);(B==A->nonvar(C);integer(B),3 is B+1);succ(D,E),3\==B,between(2,3,D).
p11_2(A,3):-member(2,[1,2]),(call(true);var(3)->throw(ball(2));nonvar(B)),call(p11_1(B,2)).
p11_2(A,B):-fail.
p11_3(A,2):-p11_2(B,3).
p11_3(A,B):-(C=(D=2),C*->catch(1=D,error(E,F),between(1,2,D));fail->p11_2(D,B);!),forall(once(p11_2(A,A)),forall(p11_1(B,B),f(1)\=B)),\+once(B=3).
p11_3(A,f(1)):-!*->((member(B,[1,2])->var(1);p11_2(A,B))*->p11_1(C,C),true;forall(p11_1(B,1),succ(C,D)));(findall(A,p11_1(A,3),E),member(C,E)),(F=p11_2(A,C),F),succ(C,G).
p11_4(f(1),f(1)):-(\+p11_2(A,B)->p11_2(f(1),B);catch(true,ball(3),p11_1(3,A)))->ignore(call(p11_3(3,C))).
%% ?- outcome(p11_4(A,A), Outcome).
p12_1(A,B):-(C=!,C),((integer(D)->D<3;true),member(E,[1,2])->(fail*->nonvar(E);integer(E),A is E+1);fail),throw(ball(2)).
p12_2(A,B):-ignore(once(1=f(1))),((p12_1(C,D)->p12_1(B,2)),3=B,p12_1(A,C),nonvar(D)),(nonvar(A)->forall(!,A\==C);throw(ball(A))).
p12_2(A,B):-catch(p12_1(C,B),error(D,E),once(p12_1(B,3)))->(p12_1(B,F);call(p12_1(B,A))).
p12_2(A,3):-forall(\+member(B,[1,2,3]),once(A==C)).
p12_3(A,A):-once((findall(B,var(C),D),member(A,D))).
p12_3(A,B):-once((member(B,[1,2]),call(p12_1(B,C)))).
p12_3(A,B):-C=(D=(3\==B,nonvar(1)),D),C.
p12_4(1,A):- \+member(B,[1,2]).
%% ?- outcome(p12_4(A,B), Outcome).
p13_1(A,B):-catch(catch(succ(A,C),ball(3),!),ball(B),member(D,[1,2,3])),var(f(1)),call(forall(var(A),fail)).
p13_1(A,A):-((integer(B)->B<3;true),fail),succ(C,D);E=forall(3\==B,C=B),E.
p13_1(A,B):-throw(ball(C)).
p13_2(A,B):-call((\+p13_1(A,C)->throw(ball(C)))).
p13_3(A,B):-integer(C)->C<3;true.
p13_3(A,B):-succ(B,C).
p13_4(A,B):-catch((C=member(B,[1,2]),C->catch(true,ball(A),B=B);catch(p13_2(D,B),error(E,F),fail)),error(G,H),ignore((succ(D,I);succ(2,J)))).
p13_4(1,A):-forall(call((var(B),!)),(forall(C==B,var(B));p13_3(B,f(1))->p13_3(C,B);p13_2(A,1))).
%% ?- outcome(p13_4(A,f(1)), Outcome).
p14_1(A,A):-catch(catch((!;succ(A,B)),ball(C),(2==D,nonvar(A))),error(E,F),((A=A;member(G,[1,2]));var(C))).
p14_1(A,B):-once(true)->C=once(throw(ball(D))),C;ignore((D\==A->fail;member(B,[1,2]))).
p14_2(A,2):-catch((findall(B,(integer(A)->A<3;true),C),member(D,C)),ball(A),(p14_1(A,A),p14_1(f(1),B))),p14_1(D,D).
p14_3(A,B):-catch(\+ (succ(C,D);succ(A,E)),ball(A),(true->(var(C);p14_2(C,C)))).
p14_3(A,B):-forall((C=(between(1,2,B)->A=A;p14_2(B,2)),C),(findall(D,catch(throw(ball(3)),error(E,F),fail),G),member(1,G))).
p14_4(2,A):-(throw(ball(3)),var(A),succ(f(1),B)*-> \+p14_1(1,A);C=throw(ball(f(1))),C)*->(once(succ(D,E))*->f(1)=2;catch(fail,ball(F),(integer(f(1)),f(1)is f(1)+1)));true->f(1)=G;p14_1(G,D).
%% ?- outcome(p14_4(A,A), Outcome).
p15_1(A,A):-var(B).
p15_1(A,A):-ignore(forall((nonvar(B),!),(between(1,2,C);!))).
p15_1(1,A):-(between(1,2,2)*->call(succ(B,C));findall(A,true,D),member(B,D)),(member(1,[1,2,3])->between(1,2,A),var(B),throw(ball(3))).
p15_2(A,B):-(member(f(1),[1,2,3]),member(C,[1,2]);D=!,D);between(2,3,C).
p15_2(A,1):-!->B=(C=(integer(A),D is A+1),C),B.
p15_2(A,A):-p15_1(B,3).
p15_3(A,B):-nonvar(1)->p15_2(1,B).
p15_3(2,f(1)):-A=B.
p15_4(A,f(1)):-catch(member(3,[1,2]),ball(B),C==3).
p15_4(A,3):-p15_3(B,C);once(true).
p15_4(3,A):-p15_1(B,C).
%% ?- outcome(p15_4(f(1),3), Outcome).
p16_1(A,2):-fail;once(2==B).
p16_2(A,B):-p16_1(B,2).
p16_3(A,A):-call((call(p16_1(B,B))*->findall(A,B\=B,C),member(A,C);succ(D,E))).
p16_4(A,f(1)):-integer(B)->B<3;true.
p16_4(A,B):-ignore(((p16_1(C,B)*->p16_1(A,1);p16_1(2,2)),p16_3(f(1),B))).
%% ?- outcome(p16_4(A,A), Outcome).
p17_1(A,B):-(C=once(2\==A),C),(call((integer(1)->1<3;true))->(A=A*->var(3);fail);D==3,!,succ(D,E)),catch((between(1,2,F),1==2),error(G,H),3\==D).
p17_1(A,f(1)):-once((!,catch(B==1,error(C,D),!))).
p17_2(1,1):-once(A=1).
p17_2(A,2):-(findall(2,p17_1(A,1),B),member(A,B);1=A;2=3),p17_1(C,1).
p17_3(A,B):-p17_1(A,A),var(A);integer(f(1))->f(1)<3;true.
p17_3(A,B):-forall((C=ignore(p17_2(D,A)),C),call(p17_1(3,E))).
p17_3(A,B):-(C=true,C),findall(D,p17_2(B,B),E),member(F,E)->member(F,[1,2]);nonvar(D)->(B\=A->p17_1(B,A);p17_1(f(1),A));forall((integer(f(1))->f(1)<3;true),!).
p17_4(A,f(1)):-ignore((B=member(C,[1,2,3]),B))->true;forall((integer(3)->3<3;true),D==A)-> \+true.
%% ?- outcome(p17_4(1,A), Outcome).
p18_1(A,B):-ignore(((true;!)->catch(between(1,2,B),error(C,D),1=E);once(A=A))).
p18_1(A,A):-A\==3.
p18_1(A,B):-integer(A)->A<3;true.
p18_2(A,2):-B=(C=between(1,2,D),C),B*->integer(D),D is D+1;forall(p18_1(A,E),p18_1(2,E))->p18_1(A,A),p18_1(F,F).
p18_2(A,1):-succ(3,B).
p18_3(1,A):-findall(B,ignore(forall(p18_2(C,1),between(2,3,C))),D),member(2,D).
p18_4(A,A):-findall(2,(ignore(A=B),catch(member(C,[1,2,3]),ball(2),p18_1(C,D)),once(true)),E),member(1,E).
p18_4(f(1),A):-succ(A,B)*->(C=throw(ball(f(1))),C;ignore(true));p18_3(D,E).
%% ?- outcome(p18_4(A,B), Outcome).
p19_1(A,B):-!*->(once(var(1))*->nonvar(f(1));(integer(C)->C<3;true),throw(ball(C)));A=D,var(B),2==C->succ(A,E);!,member(B,[1,2,3]).
p19_1(A,B):-between(1,2,C).
p19_2(A,B):-findall(3,catch(catch(!,ball(C),C=D),error(E,F),(G=(A\=C),G)),H),member(D,H).
p19_2(A,B):-ignore(p19_1(B,2));findall(B,!,C),member(1,C)->call(B\==D);!.
p19_2(A,A):-B\=A->p19_1(A,C).
p19_3(1,f(1)):-forall(catch(p19_1(A,B),ball(C),(integer(f(1))->f(1)<3;true)),p19_1(C,A)).
p19_3(3,A):-B=(p19_1(A,C)->call(between(2,3,D));p19_2(D,D)),B.
p19_4(A,A):-ignore(once(member(B,[1,2]))),(integer(1)->1<3;true).
%% ?- outcome(p19_4(A,1), Outcome).
p20_1(2,A):-forall(catch(B\==B,ball(A),(integer(3),C is 3+1)),((integer(3)->3<3;true),var(B))),between(1,2,D).
p20_1(A,A):-forall(\+call(succ(B,C)),call((D==A,B=D))).
p20_2(A,B):-C=catch((p20_1(3,A),nonvar(D)),error(E,F),between(2,3,D)),C.
p20_3(1,A):- \+catch((p20_2(B,A),1\==C),error(D,E),(F=p20_1(C,A),F)).
p20_3(A,B):-var(C).
p20_3(A,B):-ignore((call(member(1,[1,2]));A=A)).
p20_4(f(1),A):-ignore(((p20_3(B,f(1));p20_2(A,C));var(A))).
%% ?- outcome(p20_4(A,2), Outcome).
p21_1(2,A):-catch(((var(2)*->between(2,3,B);B=3);A\=B,A\==A),error(C,D),catch((B\=E,throw(ball(F)),(integer(F)->F<3;true)),ball(E),catch(succ(1,G),error(H,I),fail))).
p21_2(A,1):- \+ ((true->true;p21_1(1,A));true).
p21_3(A,B):-(catch(p21_2(C,C),error(D,E),member(2,[1,2,3]));p21_1(A,A);p21_1(A,A)),catch((F=B->var(B)),ball(C),catch(!,error(G,H),1=1)).
p21_4(A,B):-((succ(A,C)->succ(1,D);throw(ball(E)))*->(p21_3(F,F);integer(F)->F<3;true);findall(A,p21_3(A,F),G),member(A,G))->fail.
p21_4(3,A):-call((forall(p21_3(B,3),p21_3(C,B));1\=B,2==D)).
p21_4(A,1):-catch((findall(B,2\==B,C),member(3,C)),ball(B),p21_1(D,E))->succ(D,F),call(p21_3(3,f(1))).
%% ?- outcome(p21_4(A,B), Outcome).
p22_1(A,f(1)):-call((integer(B),C is B+1)).
p22_1(A,B):-A=C.
p22_2(A,B):-member(B,[1,2]),(p22_1(f(1),C);findall(D,member(D,[1,2]),E),member(f(1),E)).
p22_3(A,A):-2=1.
p22_3(A,1):-forall((\+fail,findall(2,fail,B),member(C,B)),\+ (findall(f(1),p22_2(D,C),E),member(C,E))).
p22_4(A,B):-once(((throw(ball(C)),p22_3(2,B)),catch(p22_3(D,2),error(E,F),p22_1(1,B)))).
p22_4(A,1):-ignore((p22_1(B,B)*->p22_2(3,B);p22_1(A,C))),((p22_2(B,B);p22_1(C,B));nonvar(B)).
%% ?- outcome(p22_4(A,B), Outcome).
p23_1(3,A):-findall(B,succ(C,D),E),member(C,E).
p23_1(A,2):-ignore(((!,between(2,3,f(1))),\+between(1,2,B),findall(C,!,D),member(2,D))).
p23_2(A,A):-p23_1(B,C),ignore(catch(D==2,error(E,F),member(C,[1,2]))).
p23_3(A,B):-ignore(call(nonvar(f(1)))).
p23_3(A,1):-p23_1(A,B).
p23_4(A,1):-(catch(succ(1,B),ball(A),p23_3(A,C))*->throw(ball(D)),true,p23_2(3,3);catch(between(2,3,A),error(E,F),succ(1,G))),(between(2,3,H);member(A,[1,2,3]),3\=H).
p23_4(A,A):-(p23_2(B,3)->between(1,2,A);between(1,2,A));\+call(p23_3(C,2)).
%% ?- outcome(p23_4(A,A), Outcome).
p24_1(A,A):-(catch(!,ball(A),succ(2,B));C==C;fail)->between(1,2,C);(var(1)->A\==D;true);\+fail.
p24_1(1,A):-findall(B,f(1)==B,C),member(B,C).
p24_2(A,B):-catch((C=C,between(2,3,1)->(!;p24_1(f(1),D));nonvar(B)),error(E,F),(A=B*->G=p24_1(A,f(1)),G;p24_1(3,C))).
p24_2(A,B):-findall(C,(true;call(C=D)),E),member(C,E).
p24_2(A,B):-call(ignore(p24_1(A,C)))*->once(p24_1(A,1)),forall((integer(B),C is B+1),p24_1(A,B));D=forall(B=2,fail),D.
p24_3(A,3):- \+call(p24_1(1,B))->forall((C=p24_1(A,1),C),catch(member(A,[1,2]),error(D,E),!)).
p24_3(A,B):-throw(ball(C))*->((between(2,3,B);C\==1)*->member(B,[1,2]),!;ignore(p24_2(D,D)));p24_2(C,B).
p24_4(A,B):-p24_2(A,B).
p24_4(A,f(1)):-once((catch(nonvar(B),error(C,D),true),findall(E,p24_1(1,3),F),member(A,F))).
p24_4(A,B):-true,throw(ball(1)).
%% ?- outcome(p24_4(A,A), Outcome).
p25_1(A,B):-between(2,3,B).
p25_1(A,3):-forall(ignore(ignore(true)),member(A,[1,2,3])).
p25_2(1,A):-integer(B),3 is B+1.
p25_2(A,B):- \+ (p25_1(A,C)*->p25_1(C,2);p25_1(B,B))->p25_1(A,3).
p25_3(2,A):- \+ (call(p25_2(B,B))*->findall(B,p25_2(2,3),C),member(D,C);\+member(1,[1,2,3])).
p25_4(A,2):-call(B=A),between(2,3,C).
p25_4(A,B):-integer(A)->A<3;true.
%% ?- outcome(p25_4(A,A), Outcome).
p26_1(A,B):-catch((fail,throw(ball(C)),member(C,[1,2,3])),error(D,E),(!;B\==F))->catch((member(f(1),[1,2])->nonvar(f(1));3=A),ball(C),between(1,2,F)).
p26_1(A,B):-(!,member(B,[1,2,3])),(integer(2),C is 2+1->B\=D);throw(ball(C)),var(C),A\==A.
p26_1(1,A):-catch((ignore(member(B,[1,2]));nonvar(C),var(f(1))),ball(B),(integer(C)->C<3;true)).
p26_2(A,B):- \+ (!,!)->catch(forall(!,p26_1(C,A)),ball(D),(B=f(1);between(1,2,3))).
p26_3(A,B):- \+ (C=member(B,[1,2,3]),C).
p26_3(A,A):-ignore(call((findall(B,p26_2(A,C),D),member(C,D)))).
p26_3(A,B):-p26_2(A,C).
p26_4(A,A):-ignore(!)*->p26_2(B,A);(p26_2(f(1),1)->p26_1(A,A))->(C\==A->true;member(3,[1,2])).
p26_4(A,B):-catch(((member(B,[1,2]),p26_1(C,D)),(p26_2(C,3)*->B=D;true)),error(E,F),catch((findall(B,(integer(D),B is D+1),G),member(D,G)),error(H,I),throw(ball(3)))).
p26_4(A,2):-once(p26_2(A,A)).
%% ?- outcome(p26_4(A,B), Outcome).
p27_1(A,B):-findall(A,(!->findall(f(1),throw(ball(f(1))),C),member(f(1),C)),D),member(B,D).
p27_1(1,A):-B==C->(!->throw(ball(B));between(2,3,1)*->member(C,[1,2,3]);true).
p27_1(A,f(1)):-call((findall(2,\+B=C,D),member(B,D))).
p27_2(A,A):-nonvar(B).
p27_3(A,2):- \+ (\+var(1);A\=f(1),!).
p27_3(A,B):-fail,forall(p27_2(A,3),member(A,[1,2])),1==C.
p27_3(A,1):-!.
p27_4(A,B):-ignore((findall(A,true,C),member(D,C))).
p27_4(A,3):-p27_3(B,B).
%% ?- outcome(p27_4(A,1), Outcome).
p28_1(A,1):-ignore((true,catch(succ(B,C),error(D,E),(integer(B)->B<3;true)))).
p28_1(A,B):-once((!*->succ(C,D);C\=3));f(1)==E,A\=B;A=A;A==B.
p28_2(2,A):-(findall(B,succ(C,D),E),member(A,E)),(A=B*->fail;throw(ball(C)));ignore(p28_1(B,A)).
p28_2(A,3):-ignore(p28_1(A,3)).
p28_2(A,A):-once(ignore((p28_1(A,f(1)),var(B),succ(C,D)))).
p28_3(A,A):-findall(1,catch(true,ball(A),var(2)),B),member(C,B)->((throw(ball(C));member(C,[1,2,3]));!).
p28_4(A,B):-p28_2(C,B),(D=throw(ball(f(1))),D),call(throw(ball(f(1)))).
%% ?- outcome(p28_4(A,1), Outcome).
p29_1(A,f(1)):-ignore((between(2,3,1),between(1,2,B)*->catch(true,error(C,D),member(E,[1,2]));true)).
p29_2(A,1):-findall(B,(p29_1(C,1),(integer(B)->B<3;true)),D),member(C,D);ignore(member(C,[1,2]));ignore(p29_1(A,3)).
p29_2(2,3):-forall(((A=B;between(2,3,B))->(member(A,[1,2]);fail)),ignore((B\=2*->p29_1(2,1);var(B)))).
p29_2(1,A):-p29_1(A,3).
p29_3(A,B):-once(catch(p29_2(f(1),A),error(C,D),p29_1(f(1),B)))->forall(p29_2(B,1),call(var(E))).
p29_3(A,3):-B=succ(C,D),B.
p29_3(1,3):-catch(ignore(call(p29_2(A,A))),ball(B),(C=(D=(E=F),D),C)).
p29_4(A,B):-findall(B,((succ(C,D),between(2,3,C)),p29_2(A,f(1)),!),E),member(B,E).
p29_4(A,B):-ignore(true)->findall(B,member(C,[1,2,3]),D),member(2,D);forall(ignore(p29_1(1,B)),!).
%% ?- outcome(p29_4(A,A), Outcome).
p30_1(1,A):-catch(forall(((integer(B)->B<3;true),true,integer(A),C is A+1),!),ball(3),call(once(member(B,[1,2])))).
p30_1(A,B):-((fail;!),(succ(C,D)->var(C);member(E,[1,2,3])),F=between(2,3,B),F),catch((nonvar(2)->A==A;nonvar(2)),error(G,H),(member(C,[1,2]),E==E)).
p30_1(3,A):- \+ignore(!),once(B\=B),(throw(ball(A));!).
p30_2(A,B):- \+ (throw(ball(3)),forall(throw(ball(A)),var(2))).
p30_2(A,B):-(succ(C,D)->p30_1(1,A);f(1)=C),(p30_1(E,C),E==3,p30_1(1,E)),call(p30_1(E,E))->findall(E,call(p30_1(E,A)),F),member(E,F);integer(E),2 is E+1->p30_1(1,B);\+p30_1(C,A).
p30_3(A,B):-findall(C,(findall(D,(throw(ball(D)),true),E),member(B,E)),F),member(A,F).
p30_4(A,B):-catch(ignore(succ(A,C)),ball(A),(A=A;3=A))->p30_1(D,B).
%% ?- outcome(p30_4(A,B), Outcome).
p31_1(A,2):-throw(ball(B)).
p31_1(A,3):-catch(((throw(ball(3))->!;member(B,[1,2,3]))->member(C,[1,2,3]);3\==2->f(1)\=B),ball(3),(fail,findall(2,B==D,E),member(A,E))).
p31_1(A,f(1)):-call((\+nonvar(f(1))->catch(A==f(1),error(B,C),between(1,2,D));between(2,3,3)->nonvar(E))).
p31_2(A,B):-findall(A,once(catch(between(1,2,B),error(C,D),p31_1(E,3))),F),member(G,F).
p31_2(A,B):-(fail*->(p31_1(C,B)*->C\=A;p31_1(A,3));1\==A);once((nonvar(C);throw(ball(2)))).
p31_2(A,B):-ignore((C=(true->true),C)).
p31_3(A,A):-forall((call(nonvar(2))->call((integer(1)->1<3;true))),(findall(B,\+between(1,2,A),C),member(1,C))).
p31_4(A,1):-((A\==A,succ(A,B)),member(C,[1,2]),true),p31_1(f(1),D),catch((p31_1(D,2)->p31_2(3,D)),error(E,F),(findall(1,p31_1(D,f(1)),G),member(D,G))).
%% ?- outcome(p31_4(A,B), Outcome).
p32_1(A,B):-throw(ball(f(1))).
p32_1(A,B):- \+catch(call(2=C),error(D,E),between(1,2,f(1))).
p32_1(A,A):-succ(f(1),B),(C=forall(throw(ball(D)),E\=1),C),\+ (!,member(E,[1,2]),(integer(D)->D<3;true)).
p32_2(A,B):-p32_1(B,1);\+ (p32_1(C,B);p32_1(C,B)).
p32_2(3,A):-(call(throw(ball(B)))*->(p32_1(2,C);nonvar(B));!,C==C);member(C,[1,2,3]).
p32_2(1,A):-forall(var(f(1)),(B==2;p32_1(3,C)->p32_1(A,2))).
p32_3(f(1),A):- \+ (fail*->!;member(A,[1,2,3])),(between(2,3,1),B\==A;p32_1(f(1),1);p32_2(C,C)).
p32_4(3,A):-between(1,2,A).
%% ?- outcome(p32_4(A,A), Outcome).
p33_1(A,B):-catch((C=throw(ball(D)),C->findall(D,true,E),member(D,E)),error(F,G),(D\=2,(integer(H),3 is H+1),B==H;between(2,3,1))).
p33_1(A,B):-between(2,3,3).
p33_2(f(1),2):-catch(forall(catch(p33_1(A,B),ball(C),3=3),(nonvar(1),integer(D),B is D+1)),ball(B),call((B\==2,p33_1(1,D)))).
p33_2(A,3):-findall(B,(findall(C,member(B,[1,2,3]),D),member(3,D)),E),member(B,E).
p33_2(A,B):- \+ (var(B);fail),(forall(nonvar(C),p33_1(A,B))*->ignore(between(1,2,2));between(1,2,f(1))->p33_1(D,C)).
p33_3(A,3):-once(ignore((true->B=f(1);!))).
p33_3(A,f(1)):- \+ (p33_2(A,B)->3=B;between(2,3,C))*->(\+p33_2(2,B)*->call((integer(B),A is B+1));B=1->nonvar(f(1));p33_2(D,B));call(catch((integer(A),D is A+1),ball(D),!)).
p33_3(1,1):-catch((A=(B=B),A*->(integer(C)->C<3;true);member(B,[1,2]);integer(2)->2<3;true),error(D,E),(catch(nonvar(f(1)),ball(F),G\==B),(H=(integer(B)->B<3;true),H),(p33_1(C,G)->p33_2(G,C)))).
p33_4(A,3):-(between(1,2,B)->2\==A->!;\+ (integer(A),C is A+1))*->D=member(f(1),[1,2]),D;catch(var(A),ball(E),p33_1(3,C));p33_3(A,E)*->!;integer(C),f(1)is C+1.
p33_4(2,2):-var(A).
p33_4(2,A):-nonvar(B);(nonvar(C)->member(D,[1,2])),(member(2,[1,2,3]);between(1,2,2)),E=var(1),E.
%% ?- outcome(p33_4(A,1), Outcome).
p34_1(1,A):-B\==B.
p34_1(A,B):-forall(catch(fail,ball(C),member(2,[1,2,3])),(D=succ(B,E),D))->forall((integer(C)->C<3;true),once(B==B));var(A);between(2,3,B),!.
p34_1(A,A):-catch(succ(f(1),B),ball(C),forall((D=(C\=C),D),!)).
p34_2(A,B):-C=(member(3,[1,2,3])*->fail;findall(D,D=3,E),member(F,E)),C.
p34_2(A,1):-once(ignore((findall(B,p34_1(A,B),C),member(A,C)))).
p34_2(A,2):-forall(call((A==2,1\==B)),((member(A,[1,2]),p34_1(A,C)),(member(A,[1,2])*->(integer(A)->A<3;true);p34_1(C,D)))).
p34_3(1,A):-B=1.
p34_3(A,A):-findall(B,(nonvar(B),p34_1(1,C)->member(f(1),[1,2,3]),p34_2(D,B),p34_2(D,B)),E),member(A,E).
p34_3(A,A):- \+ (B=(!;integer(A),A is A+1),B).
p34_4(3,A):-(between(1,2,B)->forall((integer(B),f(1)is B+1),succ(1,C))),catch(\+member(B,[1,2]),error(D,E),B\==F).
p34_4(3,A):-((fail;!)*->p34_2(B,A),C=C;integer(D)->D<3;true)->forall((p34_2(2,f(1))->throw(ball(A));p34_1(D,2)),(member(C,[1,2,3]);member(D,[1,2,3])));\+!;p34_1(D,B);p34_1(C,D).
%% ?- outcome(p34_4(A,A), Outcome).
p35_1(2,A):-call(forall(ignore(nonvar(B)),once(fail))).
p35_1(3,A):-B\==3.
p35_2(f(1),A):- \+ (integer(B)->B<3;true).
p35_2(A,3):-once(call(call(p35_1(1,A)))).
p35_3(A,3):-catch((findall(3,p35_2(B,A),C),member(B,C)),ball(B),(between(2,3,B),throw(ball(B))));\+between(1,2,3)*->findall(D,(integer(E),D is E+1),F),member(B,F);E==D,D\==D,integer(A),D is A+1.
p35_3(2,A):-findall(B,(C=call(between(1,2,A)),C),D),member(A,D).
p35_3(A,3):-1==f(1);(true->nonvar(B);var(C)),between(2,3,C),D\==2.
p35_4(A,B):-member(B,[1,2]).
p35_4(A,B):-call(forall((integer(1)->1<3;true),(integer(B)->B<3;true)))->(fail*->2\==B;integer(A),1 is A+1),(p35_2(C,A)->true),call(p35_3(A,A)).
%% ?- outcome(p35_4(A,B), Outcome).
p36_1(A,B):-findall(B,between(1,2,C),D),member(A,D).
p36_2(A,B):-once((p36_1(C,A),p36_1(1,2)*->findall(A,nonvar(2),D),member(A,D);forall(p36_1(A,1),C\=C))).
p36_2(A,f(1)):-once((var(B),p36_1(C,f(1)))),(D=(var(A)->fail;p36_1(C,B)),D),p36_1(C,A).
p36_3(A,B):-f(1)\==B,(once(var(A));A\=2).
p36_4(f(1),A):-call(catch(between(1,2,B),error(C,D),!))-> \+catch(throw(ball(1)),ball(A),p36_1(E,3)).
p36_4(A,2):-catch(((p36_1(B,B)->B=C;member(2,[1,2,3])),p36_1(A,B)),error(D,E),(findall(B,(findall(C,member(A,[1,2,3]),F),member(C,F)),G),member(1,G))).
%% ?- outcome(p36_4(A,A), Outcome).
p37_1(f(1),A):-1==B.
p37_2(A,B):-2=C.
p37_3(A,2):-catch(B\==1,ball(C),(once(p37_2(3,C)),once(throw(ball(f(1)))),(integer(3)->3<3;true))).
p37_3(2,3):-ignore((findall(A,A=B,C),member(f(1),C)*->catch(p37_1(B,D),ball(A),E\=D);p37_1(3,3),(integer(A)->A<3;true))).
p37_3(A,A):-ignore((p37_1(B,B),succ(B,C)->succ(f(1),D);ignore(member(E,[1,2])))).
p37_4(1,A):-B=once(true),B.
p37_4(A,B):-findall(A,call(call((integer(C)->C<3;true))),D),member(C,D).
%% ?- outcome(p37_4(A,B), Outcome).
p38_1(A,3):-(!,(true->!)),true,(catch(A=B,error(C,D),E\==2)*->(nonvar(A)->member(B,[1,2,3]);var(F));F\==F->between(1,2,E);f(1)\=f(1)).
p38_2(A,B):-succ(A,C),call((p38_1(A,f(1));p38_1(2,D))).
p38_3(A,A):- \+ ((true->B=1;succ(B,C))->succ(D,E),p38_2(A,2)).
p38_4(A,B):-(p38_1(B,A),C=D,true),call(succ(D,E));forall(C\=A,p38_2(D,f(1))),p38_1(A,A).
p38_4(f(1),f(1)):-once(p38_2(A,B)).
p38_4(f(1),A):-throw(ball(3)).
%% ?- outcome(p38_4(A,3), Outcome).
p39_1(A,B):-C=C->D=(member(A,[1,2,3])->nonvar(1);3=A),D;once((throw(ball(3));C==E)).
p39_2(1,A):-B=(findall(A,(p39_1(2,C),var(D)),E),member(D,E)),B.
p39_3(A,B):-p39_1(1,C),once(call(!)).
p39_4(A,B):-once(forall(p39_3(B,C),p39_3(D,B)))->nonvar(B);p39_2(B,A).
%% ?- outcome(p39_4(A,A), Outcome).
p40_1(1,3):- \+member(A,[1,2,3]).
p40_1(A,2):-catch(once(member(B,[1,2,3])),error(C,D),(findall(E,between(1,2,E),F),member(2,F)));\+ (findall(E,member(G,[1,2,3]),H),member(E,H)).
p40_1(A,2):-forall(catch(fail,ball(f(1)),member(A,[1,2,3])),\+member(f(1),[1,2]));member(B,[1,2,3]).
p40_2(A,B):-findall(B,(C=p40_1(2,1),C->!;p40_1(B,A)->member(D,[1,2])),E),member(F,E).
p40_2(A,B):-true.
p40_3(A,A):-ignore(p40_1(B,2)).
p40_3(3,A):-succ(B,C).
p40_3(1,A):-catch(succ(B,C),error(D,E),((F=p40_1(A,B),F),(nonvar(G),!),member(G,[1,2]))).
p40_4(A,B):-(\+p40_1(C,2)*->(B\=1->integer(2),1 is 2+1;p40_3(C,C));(integer(D)->D<3;true);p40_1(A,C));ignore(member(C,[1,2,3]));\+true.
p40_4(A,B):- \+ (p40_2(A,A),!,!;integer(A),C is A+1;p40_1(C,1)).
%% ?- outcome(p40_4(A,B), Outcome).
p41_1(A,A):-var(B).
p41_2(A,B):-once(p41_1(B,A)).
p41_3(3,A):-forall((forall(B=1,p41_2(B,2)),p41_2(A,C)),catch((!,succ(2,D),(integer(E)->E<3;true)),ball(f(1)),catch(member(B,[1,2]),ball(E),p41_2(1,2)))).
p41_3(f(1),A):-member(3,[1,2]),((findall(B,true,C),member(B,C)),p41_2(D,D),member(D,[1,2]),member(E,[1,2])),catch(catch(succ(D,F),error(G,H),(integer(1),E is 1+1)),error(I,J),(p41_2(A,D),A=1,integer(D),D is D+1)).
p41_3(A,B):-(true;catch(p41_2(C,1),error(D,E),(integer(C)->C<3;true))),((findall(f(1),member(A,[1,2]),F),member(B,F)),forall(between(2,3,A),true)),(ignore(A\==C)->p41_1(f(1),B),3\==B).
p41_4(A,B):-ignore((true,p41_2(C,A),p41_2(C,f(1))->between(1,2,D),p41_3(A,A),D=D;D=B,A\==C)).
p41_4(A,B):-call(catch((!->throw(ball(C));throw(ball(2))),ball(C),ignore(member(B,[1,2,3])))).
%% ?- outcome(p41_4(A,B), Outcome).
p42_1(f(1),A):-catch(catch(B\=B,ball(B),A=B),ball(A),(throw(ball(A));integer(C)->C<3;true));call((!*->!;between(2,3,D))).
p42_1(A,B):-between(1,2,C),(D=(integer(E)->E<3;true),D->fail,B=B,var(3)),(forall(between(1,2,B),var(C));succ(C,F),true).
p42_2(1,A):-((true->p42_1(B,C);var(D)),forall(!,member(C,[1,2]))),call(\+B==C),forall((findall(B,C=A,E),member(D,E)),(p42_1(B,C),p42_1(B,B))).
p42_2(A,B):-nonvar(B).
p42_2(A,2):-catch(forall((between(1,2,A)->!;!),(p42_1(B,A);between(2,3,2))),ball(f(1)),\+once(p42_1(C,A))).
p42_3(A,A):-catch((p42_1(A,B),var(A),p42_1(A,f(1))),error(C,D),(p42_2(1,f(1))->p42_1(3,B);p42_2(A,B)));findall(E,(p42_1(B,A),member(E,[1,2]),between(1,2,E)),F),member(A,F).
p42_3(A,A):-succ(B,C).
p42_4(2,A):-(!*->p42_3(B,A);p42_1(3,B)),(!->fail;!),catch(p42_3(B,1),ball(C),member(D,[1,2,3]));fail.
%% ?- outcome(p42_4(A,B), Outcome).
p43_1(A,2):-(ignore(member(B,[1,2,3]))->(true;between(1,2,C));throw(ball(C));1\==2),catch((D=A,nonvar(2)),ball(A),(!->integer(B),D is B+1;A=f(1))).
p43_1(3,A):-((between(1,2,B)->!;integer(f(1))->f(1)<3;true)*->(nonvar(C);true);integer(C),1 is C+1)->(between(1,2,C)->between(2,3,C);member(D,[1,2]))->findall(B,succ(C,E),F),member(D,F).
p43_1(1,A):-catch(var(B),ball(C),ignore(!))*-> \+!;D=A.
p43_2(A,f(1)):-!.
p43_2(A,A):-(B=!,B*->p43_1(A,C);p43_1(D,C),p43_1(E,D),true)->call(once(member(D,[1,2])));once((true->1=C;integer(D),A is D+1)).
p43_2(A,B):-(member(C,[1,2]),nonvar(3)*->p43_1(D,D)->(integer(C)->C<3;true);fail;true);findall(C,(!->(integer(B)->B<3;true);between(2,3,C)),E),member(C,E).
p43_3(A,B):-!.
p43_3(A,B):-p43_1(A,C).
p43_4(A,3):-forall(((member(A,[1,2,3])->p43_1(B,f(1))),var(C),D=p43_1(B,B),D),p43_2(f(1),f(1))).
%% ?- outcome(p43_4(2,A), Outcome).
p44_1(A,B):-forall(\+B=C,f(1)\=C)->(C\=A*->true;once(D\=A)).
p44_2(A,B):-catch(between(2,3,B),error(C,D),(p44_1(E,3),p44_1(E,E))).
p44_2(2,A):-catch(\+ (p44_1(A,2),p44_1(B,f(1))),error(C,D),((p44_1(E,E);p44_1(B,E))->(p44_1(B,1)->p44_1(2,2);var(E));ignore(between(2,3,f(1))))).
p44_3(A,1):-forall(((p44_1(B,C);between(1,2,2)),D=(integer(E)->E<3;true),D),forall(member(E,[1,2]),forall(B\=2,nonvar(1)))).
p44_4(A,B):-once((p44_2(B,C);p44_3(A,1)))*->(C=D->p44_3(A,B)),forall(!,p44_3(C,C)),1=2,p44_2(C,B),(integer(B)->B<3;true);!,A==C->p44_3(f(1),D).
p44_4(f(1),A):-forall(true,p44_3(B,3)),(p44_1(B,C);member(2,[1,2]))->D\=A,(E=p44_1(B,A),E),(throw(ball(A));D==D).
p44_4(A,B):-true.
%% ?- outcome(p44_4(A,A), Outcome).
p45_1(1,A):-catch((catch(throw(ball(B)),error(C,D),between(1,2,B)),forall((integer(2)->2<3;true),1\=E)),error(F,G),member(B,[1,2])).
p45_1(A,A):-var(2).
p45_1(A,3):-B=(true,member(C,[1,2])),B;ignore((C==D,var(D),true)).
p45_2(A,B):-!.
p45_2(A,1):-(p45_1(3,A),p45_1(B,f(1))->catch(p45_1(C,A),ball(C),D\==B)),succ(A,E),(!,between(1,2,f(1)),p45_1(f(1),A);p45_1(D,D);p45_1(C,2)).
p45_2(A,A):-(call(!);integer(B),C is B+1->(integer(3)->3<3;true);integer(A),B is A+1);succ(D,E)->p45_1(D,D)->p45_1(D,A).
p45_3(A,B):-once(((C=(3\==D),C),1\==A,D==A)).
p45_3(A,B):-(catch(between(2,3,3),ball(3),f(1)\=C),(1=D*->p45_1(D,B);!)),(findall(C,p45_2(C,1),E),member(B,E)),catch(!,ball(A),p45_2(C,B)),p45_1(A,2),D\=D.
p45_3(A,B):-((findall(A,p45_1(1,2),C),member(A,C)),succ(A,D)),(call(f(1)=f(1))*->!;true).
p45_4(A,2):-ignore((p45_2(B,C)->findall(1,!,D),member(B,D))).
p45_4(A,B):-throw(ball(B))->forall((C=between(2,3,A),C),(findall(1,fail,D),member(B,D))).
p45_4(A,B):-findall(C,forall((member(C,[1,2,3]);C=C),(findall(D,p45_1(B,D),E),member(2,E))),F),member(A,F).
%% ?- outcome(p45_4(A,2), Outcome).
p46_1(A,B):-var(C).
p46_1(A,f(1)):-forall(once((findall(B,(integer(3),B is 3+1),C),member(B,C))),catch(ignore(true),error(D,E),\+between(1,2,A))).
p46_2(f(1),A):-ignore(catch(p46_1(A,A),ball(B),C=C))->forall((p46_1(2,D),member(B,[1,2])),(C=A->between(2,3,C);D\=A)).
p46_3(f(1),A):-((between(2,3,B)->B=C;p46_1(B,f(1)));call(p46_1(D,1))),catch(!,ball(3),(member(3,[1,2,3]),fail)).
p46_3(A,B):-ignore((p46_1(A,A),call(p46_1(B,C)))).
p46_3(1,1):-(A\==B->member(A,[1,2,3]);call(1=C))->(catch(!,error(D,E),p46_2(C,C));C\=f(1)->p46_2(C,B);member(C,[1,2]));member(2,[1,2]),!,C==B->F=p46_2(B,G),F;call(between(1,2,B)).
p46_4(A,f(1)):-catch(once((p46_1(B,3),integer(1),A is 1+1)),ball(C),(catch(p46_3(A,2),error(D,E),throw(ball(f(1)))),member(A,[1,2]),once(!))).
%% ?- outcome(p46_4(A,A), Outcome).
p47_1(f(1),A):-forall((f(1)\==B->member(C,[1,2,3]);2\=B),(throw(ball(A))->fail;!))->(var(A)->member(2,[1,2]);nonvar(A)),((integer(2),D is 2+1),!,C\==f(1)),between(1,2,A),D=C;integer(B),A is B+1.
p47_1(A,A):-catch(catch((!,true),error(B,C),fail),error(D,E),(ignore(true)->catch(nonvar(A),ball(F),!);true,member(2,[1,2,3]))).
p47_1(A,3):-forall((member(2,[1,2]);B==B),((C=C,!),(A==B->member(D,[1,2,3])),true)).
p47_2(A,A):-findall(B,catch((!,3=C,p47_1(3,C)),ball(1),(member(A,[1,2])*->member(D,[1,2]);succ(C,E))),F),member(1,F).
p47_3(3,A):-nonvar(B).
p47_3(A,1):-forall(((p47_1(B,3)*->between(2,3,C);fail);findall(A,fail,D),member(A,D)),(p47_1(1,C);ignore(true))).
p47_3(A,B):-findall(2,(p47_2(f(1),A)->catch(between(1,2,C),error(D,E),true);succ(C,F),2=f(1)),G),member(A,G).
p47_4(1,A):-p47_2(B,A).
p47_4(f(1),A):-call(p47_2(B,B));\+ (member(C,[1,2,3]);p47_3(B,D)).
%% ?- outcome(p47_4(f(1),A), Outcome).
p48_1(1,A):-B=(between(1,2,C);succ(2,D)),B;forall(true,true),catch(true,ball(2),nonvar(2)),(2=C->!;nonvar(2)).
p48_1(2,A):-ignore(B=f(1)).
p48_2(A,f(1)):-catch(((integer(B)->B<3;true)->forall(!,true);!;between(1,2,f(1))),error(C,D),((E=!,E),ignore(p48_1(A,B)))).
p48_2(A,B):-between(1,2,B).
p48_2(A,A):-forall(call(true),(!->true)),catch(succ(B,C),ball(A),(!*->nonvar(D);!)).
p48_3(A,3):-once(call((p48_2(f(1),B),nonvar(C)))).
p48_4(A,A):-call(throw(ball(B))),\+ (integer(B),C is B+1).
p48_4(A,f(1)):-forall(catch((B=p48_1(C,A),B),error(D,E),(F=(C=C),F)),(G=(integer(A),H is A+1),G)).
%% ?- outcome(p48_4(A,A), Outcome).
p49_1(A,B):- \+ (findall(C,B==A,D),member(E,D)).
p49_2(3,f(1)):-true;A=(B==C),A.
p49_3(A,1):-!.
p49_3(f(1),A):-!.
p49_3(A,1):-(B\==B->p49_2(A,3))->p49_2(A,1);ignore(catch(C=C,ball(C),nonvar(A))).
p49_4(A,A):-catch(((B=B*->(integer(B)->B<3;true);integer(C),C is C+1)->p49_2(B,B);true),error(D,E),((integer(B)->B<3;true),p49_2(A,A))).
%% ?- outcome(p49_4(A,B), Outcome).
p50_1(A,2):-((nonvar(3);var(B)),(nonvar(A)->between(2,3,C);fail)),catch(true,ball(f(1)),ignore(1\==C)).
p50_1(3,A):-ignore(catch((succ(1,B),true),error(C,D),(succ(E,F);true))).
p50_2(1,A):-B=A,(p50_1(B,A),p50_1(C,C),member(C,[1,2,3])),(p50_1(B,B),fail),call(!).
p50_2(A,A):-forall(\+p50_1(B,f(1)),catch((B=C->var(A)),error(D,E),catch((integer(C)->C<3;true),error(F,G),p50_1(2,3)))).
p50_2(A,1):-true.
p50_3(A,B):-call(catch((true,C\=D),ball(C),(p50_2(D,B),fail))).
p50_3(A,B):-forall(!,forall(catch(p50_2(C,A),ball(D),D=2),p50_2(C,A))).
p50_4(1,A):-catch((true->succ(B,C)),ball(D),(p50_1(E,3);member(2,[1,2])))->findall(A,p50_1(B,B),F),member(B,F);between(1,2,D).
p50_4(A,3):-catch((!,member(B,[1,2,3]),nonvar(B)),ball(3),((integer(B)->B<3;true),3\=C)),(D\==2,B\==D;true).
%% ?- outcome(p50_4(A,1), Outcome).
p51_1(A,B):- \+catch(!,ball(A),ignore(between(2,3,3))).
p51_1(A,A):-throw(ball(f(1))).
p51_2(A,f(1)):-call((!,B=succ(C,D),B)).
p51_2(3,A):-catch(catch(once(between(2,3,B)),ball(A),(p51_1(B,C),var(f(1)))),error(D,E),var(B)).
p51_3(A,B):-C=catch((D=(E\=B),D),error(F,G),(p51_1(H,2),succ(H,I))),C.
p51_4(A,A):-B=catch((C=p51_3(D,E),C),ball(F),p51_3(F,E)),B.
p51_4(2,A):- \+nonvar(f(1)),B=1*-> \+A=2,(member(2,[1,2,3])->p51_1(C,A));throw(ball(A));member(C,[1,2])->p51_1(B,D);fail.
%% ?- outcome(p51_4(A,B), Outcome).
p52_1(A,B):-(between(1,2,C),true*->true;(integer(A)->A<3;true);!),findall(D,(A\==1,f(1)\=2),E),member(2,E).
p52_1(A,B):-catch((call(C==A);!->C=A),ball(C),(findall(B,(between(2,3,B),between(1,2,B)),D),member(A,D))).
p52_2(A,B):-C=(integer(D),E is D+1;!),C;nonvar(D).
p52_2(A,B):-call(((p52_1(f(1),A),true),(C==D,C==D),E=p52_1(C,B),E)).
p52_3(3,A):-catch(catch((p52_2(B,C),fail),error(D,E),(A\=B->p52_1(F,B))),error(G,H),once((2==2,true))).
p52_3(3,A):-catch(\+member(B,[1,2,3]),ball(3),once((integer(C),1 is C+1->member(D,[1,2]);true))).
p52_4(A,B):- \+p52_2(f(1),B).
p52_4(A,3):- \+call(nonvar(3)),p52_1(A,A),p52_3(B,B).
%% ?- outcome(p52_4(A,B), Outcome).
p53_1(A,A):-true->B=C;D=succ(C,E),D.
p53_1(A,B):- \+between(1,2,B).
p53_1(A,2):-integer(1)->1<3;true.
p53_2(A,B):-ignore(((p53_1(1,C)*->fail;integer(2),C is 2+1),(p53_1(D,C);D==D))).
p53_2(A,B):- \+ (once(!);true*->p53_1(A,1);fail).
p53_3(A,A):-B==C.
p53_3(A,B):-true;p53_1(A,C).
p53_3(A,3):-(integer(B)->B<3;true)*->(member(A,[1,2]);p53_2(A,B))->findall(B,p53_1(B,C),D),member(E,D);F=between(1,2,f(1)),F->call(p53_2(A,A));catch(p53_2(B,E),error(G,H),A==1).
p53_4(A,B):-!.
p53_4(A,B):-findall(B,((findall(2,between(2,3,C),D),member(A,D)),(succ(E,F);true)),G),member(B,G).
p53_4(A,A):-B=var(C),B->(member(2,[1,2]);!;p53_3(D,2));between(2,3,E),p53_3(E,C),true.
%% ?- outcome(p53_4(A,2), Outcome).
p54_1(A,B):-(catch(nonvar(C),error(D,E),true)->succ(f(1),F);G=(2=1),G)->(member(2,[1,2,3]);var(2));\+throw(ball(B))->!;throw(ball(C))->throw(ball(A)).
p54_2(A,3):- \+ (p54_1(f(1),B),catch(A=C,error(D,E),fail),F=(integer(B)->B<3;true),F).
p54_3(A,1):-integer(B),B is B+1.
p54_4(A,A):-call(A\=3).
%% ?- outcome(p54_4(A,B), Outcome).
p55_1(A,A):-member(B,[1,2,3]).
p55_2(A,B):-ignore((call(p55_1(C,3))->between(1,2,B),B\==D)).
p55_2(A,B):-once((findall(B,p55_1(B,B),C),member(B,C))).
p55_2(A,B):-((A=C*->p55_1(C,3);nonvar(2));D=nonvar(E),D),(catch(p55_1(C,C),error(F,G),B\=B);true),H=(between(2,3,A);true),H.
p55_3(A,2):-between(1,2,1);p55_2(B,A).
p55_3(A,A):-B=var(f(1)),B->(p55_1(C,C),p55_1(D,C)*->catch(!,ball(1),member(D,[1,2]));A=C;E\==1).
p55_3(A,B):-(p55_1(C,1),(integer(B)->B<3;true)),true,p55_1(D,C)*->p55_2(C,A),ignore(p55_1(B,D)),nonvar(B);findall(C,p55_1(1,D),E),member(B,E).
p55_4(A,2):-(p55_3(B,f(1)),B=B,integer(C),D is C+1*->p55_2(B,D),A\=C;catch(p55_3(C,D),ball(B),throw(ball(A))))->(A\==D;p55_3(D,B)),!,2==B;forall(catch((integer(C)->C<3;true),error(E,F),C\=B),call(throw(ball(D)))).
p55_4(A,f(1)):-between(2,3,A),true.
p55_4(A,A):-p55_2(B,1).
%% ?- outcome(p55_4(A,A), Outcome).
p56_1(f(1),A):-integer(A)->A<3;true.
p56_2(A,1):-(findall(2,p56_1(B,B),C),member(A,C)->forall(p56_1(B,A),throw(ball(2)));throw(ball(2)))->fail,(p56_1(D,E),B=1,p56_1(D,D)),(p56_1(3,3)->integer(D),D is D+1);catch(ignore(A==A),error(F,G),(H=p56_1(D,D),H)).
p56_2(A,B):-catch((p56_1(f(1),A),p56_1(B,B)),error(C,D),catch(p56_1(E,F),error(G,H),p56_1(E,F)))->once((I=(E==B),I));J=(integer(3),A is 3+1),J;ignore(f(1)=A).
p56_3(A,A):-catch(((B=A,(integer(C)->C<3;true),true),catch(p56_1(3,1),error(D,E),true)),error(F,G),(call(p56_2(H,B))->p56_2(H,H);H=B;p56_1(B,C))).
p56_3(A,A):-catch(forall(p56_2(3,B),p56_1(A,3)),error(C,D),p56_2(B,A));fail.
p56_4(A,2):-(p56_2(A,2),!->catch(p56_2(B,C),ball(B),p56_1(A,2)))->D==D.
%% ?- outcome(p56_4(A,B), Outcome).
p57_1(A,B):-call((var(1);catch(member(A,[1,2,3]),error(C,D),true))).
p57_2(A,A):-succ(B,C).
p57_2(A,1):-call(true)*->between(2,3,A);call(forall(p57_1(f(1),1),p57_1(2,B))).
p57_2(A,B):-!;once(succ(f(1),C)),findall(D,p57_1(B,E),F),member(E,F).
p57_3(f(1),A):-catch(ignore(p57_2(3,B)),ball(C),(p57_1(A,A)->ignore(p57_2(A,C)))).
p57_4(A,f(1)):-true.
%% ?- outcome(p57_4(3,A), Outcome).
p58_1(A,B):- \+ \+ (between(2,3,B)->2=C).
p58_2(A,B):-((integer(C)->C<3;true),member(B,[1,2,3]),fail),catch(p58_1(C,A),error(D,E),\+ (integer(B),B is B+1)).
p58_2(2,A):-call((\+p58_1(B,C),ignore(true))).
p58_2(A,B):-once(member(C,[1,2])).
p58_3(A,B):-forall(2\=1,true).
p58_3(A,1):-forall(ignore(throw(ball(2))),A\=f(1)),p58_2(A,A).
p58_3(A,A):-B\=1.
p58_4(A,B):-var(A).
p58_4(A,B):- \+ (p58_1(3,C),p58_1(B,B)),catch((p58_1(A,D)->nonvar(C);C=B),ball(C),((integer(2),2 is 2+1),D\=D)).
p58_4(A,B):-ignore((once(p58_2(2,C));integer(C),1 is C+1->p58_2(A,B);p58_3(f(1),2))).
%% ?- outcome(p58_4(A,B), Outcome).
p59_1(A,2):-findall(3,\+member(B,[1,2]),C),member(A,C)->var(D);\+ (D=D*->D==3;true).
p59_1(A,A):-integer(B),C is B+1->((between(1,2,C)->D\=A;!);\+nonvar(A)).
p59_2(f(1),1):-catch(((fail,!),\+between(1,2,3),call(member(A,[1,2,3]))),ball(B),((B\=f(1)->member(C,[1,2]);nonvar(C))*->p59_1(D,A);fail)).
p59_2(A,B):- \+ignore((B=A,var(C),p59_1(D,A))).
p59_2(A,B):-ignore(once(ignore((integer(C)->C<3;true)))).
p59_3(A,B):-catch(\+ (p59_1(f(1),C),p59_2(3,B)),error(D,E),(once(A\=B),once(fail))).
p59_4(1,A):-fail.
p59_4(A,B):- \+ (1=A*->nonvar(f(1));p59_1(B,C))->catch(call(p59_3(3,C)),error(D,E),call(p59_1(C,B))).
p59_4(A,B):-(catch(C==B,ball(2),p59_2(3,D)),nonvar(C),C\=A,between(2,3,A)),succ(B,E),(B\==C->p59_3(B,A);p59_3(C,A)).
%% ?- outcome(p59_4(3,A), Outcome).
p60_1(A,B):-(f(1)\==B;ignore(member(C,[1,2])))*->catch((D=(integer(E)->E<3;true),D),ball(1),(member(E,[1,2,3])*->!;member(C,[1,2])));!.
p60_2(A,3):-catch(ignore((var(1),p60_1(B,A),p60_1(A,B))),ball(f(1)),A=C).
p60_3(A,3):-B\==A.
p60_3(A,A):-call(((f(1)=B->p60_1(C,B))*->fail,p60_1(3,B),C==A;findall(C,p60_2(D,A),E),member(1,E))).
p60_3(A,B):-forall(catch((C=(integer(D)->D<3;true),C),error(E,F),catch(p60_2(D,B),ball(A),p60_2(G,A))),catch((p60_1(G,B)->between(2,3,G)),ball(B),between(1,2,A))).
p60_4(A,B):-(\+!->once(3=f(1)))->ignore(p60_1(B,A));C==D;p60_3(A,D)*->fail;throw(ball(D)).
%% ?- outcome(p60_4(2,1), Outcome).
