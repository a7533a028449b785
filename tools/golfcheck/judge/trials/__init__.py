"""The trials. Each takes a hearing, tries some inputs, and returns evidence on its solutions."""
