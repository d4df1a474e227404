% Tracing.
