% What a program may ask about its modules.

%! current_module(?Module) is assumed
%  Module is `user`, `system` or one of the program's. One of the library's counts if it is named.
current_module(Module) :- module_property(Module, class(_)).

%! module_property(?Module, ?Property) is assumed
%  Module has the `class(Class)`, `exports(Indicators)`, `exported_operators(List)` or `file(Name)`.
module_property(Module, Property) :- ( var(Module) -> true ; must_be(atom, Module) ), '$module_property'(Module, Property).

%! context_module(::Module) is clauses
%  Module is the module of the clause in which this goal is written.
context_module(Qualified) :- strip_module(Qualified, Module, Asked), Asked = Module.

%! import_module(+Module, ?Parent) is assumed
%! default_module(+Module, ?Ancestor) is assumed
%  A name that Module lacks is looked for in Parent. Ancestor is Module, or such a module at any remove.
import_module(Module, Parent) :-
    must_be(atom, Module),
    Module \== system,
    ( Module == user -> Parent = system ; Parent = user ).
default_module(Module, Module).
default_module(Module, Ancestor) :- import_module(Module, Parent), default_module(Parent, Ancestor).

% Answers current_predicate/1 for an unbound module.
'$predicate_of_module'(Module, Name/Arity) :-
    current_module(Module),
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity),
    '$predicate_property'(Module:Head, implementation_module(Module)).
