"""Tables: who sits where, what they have played, and who plays next."""
