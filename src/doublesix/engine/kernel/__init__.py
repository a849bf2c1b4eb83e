"""The rules on integers, and the means of compiling them."""
