"""A computer general for any rules in which stacks of divisions march and attack on hexes.

A system describes itself in a `Doctrine`, and adds its own decisions to a `General`. Everything is
weighed in one currency: an ordinary division is worth 1.
"""
