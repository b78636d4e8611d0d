"""Flat pictures that several panels show."""
