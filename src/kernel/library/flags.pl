% Operators and flags, as a running program sees and changes them.

%! op(+Priority, +Type, +Names) is assumed iso
%  Makes each name an operator, or removes it for priority 0.

%! current_op(?Priority, ?Type, ?Name) is assumed iso
%  Name is an operator.

%! set_prolog_flag(+Flag, +Value) is assumed iso
%  Changes a flag, such as `double_quotes`, `unknown` or `occurs_check`.

%! create_prolog_flag(+Flag, +Value, +Options) is assumed
%  Makes a flag of the program's own, or sets it. With the option `keep(true)`, one that exists keeps its value.

%! current_prolog_flag(?Flag, ?Value) is assumed iso
%  Flag has this value.

%! char_conversion(+From, +To) is assumed iso
%  Makes `read` take From as To outside quotes, while the flag `char_conversion` is `on`.

%! current_char_conversion(?From, ?To) is assumed iso
%  From is converted to To.
