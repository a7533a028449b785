"""Plain values, their notation, and users' files: what every other package builds on."""
