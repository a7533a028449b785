"""Answers as they are posted: a heading such as `Python 2, 58 bytes`, and then the code."""

from golfcheck.reading.answers.boundary import where_answers_begin, where_the_question_ends

__all__ = ["where_answers_begin", "where_the_question_ends"]
