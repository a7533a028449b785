"""The folder that holds problems, references and answers, and the files that a command names."""
