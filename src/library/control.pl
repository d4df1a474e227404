% Control.
