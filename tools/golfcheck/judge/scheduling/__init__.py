"""A whole run: many problems, on all cores, with verdicts kept from one run to the next."""
