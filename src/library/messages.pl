% Messages on standard error, and assertions.

%! print_message(+Kind, ?Message) is trivial
%  Writes Message, which may be `format(Format, Arguments)`, on standard error unless Kind is `silent`.

%! ansi_format(+Attributes, +Format, +Arguments) is trivial
%  As `format/2`. Output has no colours.

%! assertion(0:Goal) is clauses
%  Raises an error unless Goal holds. Binds nothing.

%! debug(+Topic, +Format, +Arguments) is trivial
%  Writes a line on standard error if Topic is switched on.

%! debug(+Topic) is trivial
%! nodebug(+Topic) is trivial
%  Switches Topic on or off.
