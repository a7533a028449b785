"""Limits on the size of files and outputs."""

KIB = 2**10
MIB = 2**20
MAX_SOURCE = MIB
MAX_OUTPUT = 16 * MIB
