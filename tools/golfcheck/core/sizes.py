"""Limits on the size of files and outputs."""

MIB = 2**20
MAX_SOURCE = MIB
MAX_OUTPUT = 16 * MIB
