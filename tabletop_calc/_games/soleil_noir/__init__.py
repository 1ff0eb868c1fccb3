"""Soleil Noir, the role-playing game whose checks are card draws."""
