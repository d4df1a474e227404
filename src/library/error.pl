% Checking types, and raising the standard errors.

%! must_be(+Type, ?Term) is clauses
%  Raises an error unless Term has Type: a type test's name, `nonneg`, `positive_integer`, `boolean`,
%  `between(Low, High)`, `oneof(List)`, `list`, `list(Type)`, `list_or_partial_list`, `pair`, `text` and others.

%! is_of_type(+Type, ?Term) is clauses
%  Term has Type, as for `must_be/2`.

%! instantiation_error(?Term) is clauses
%! uninstantiation_error(+Term) is clauses
%! type_error(+Type, ?Term) is clauses
%! domain_error(+Domain, ?Term) is clauses
%! existence_error(+Kind, ?Term) is clauses
%! permission_error(+Action, +Kind, ?Term) is clauses
%! representation_error(+Limit) is clauses
%! resource_error(+Resource) is clauses
%! syntax_error(+Reason) is clauses
%  Throws `error(Formal, _)` with the formal term of the same name.
