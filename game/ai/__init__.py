"""Computer players. They see what a person sees, and all that they produce is moves."""
