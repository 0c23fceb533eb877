"""Holds exports against real Beam."""
