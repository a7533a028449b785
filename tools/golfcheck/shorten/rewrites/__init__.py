"""Every rewrite of the syntax tree. Most are lines of tips.txt.

Those below must know more than a shape. Each has an example in tests/shorten/test_rewrites.py.
"""

from golfcheck.shorten.rewrites import cleanup, constants, functions, loops, repetition, variables
from golfcheck.shorten.rewrites.patterns import Rewrite, tips

REWRITES = [
    Rewrite("drop docstrings", cleanup.docstrings, exact=True),
    Rewrite("drop annotations", cleanup.annotations, exact=True),
    Rewrite("one-letter names", cleanup.short_variables, exact=True),
    Rewrite("drop dead code", cleanup.dead_code, exact=True),
    Rewrite("import*", cleanup.star_imports),
    Rewrite("import the module", cleanup.plain_imports, late=True),
    Rewrite("fold a body into a lambda", functions.body_to_lambda),
    Rewrite("drop f=", functions.unnamed, exact=True),
    Rewrite("inline a lambda", functions.inline_lambdas),
    Rewrite("inline a function", functions.inline_functions),
    Rewrite("promote a helper", functions.promote_helper),
    Rewrite("yield the items", functions.to_generator),
    Rewrite("lambda*a", functions.starred_parameters),
    Rewrite("inline a name", variables.inline),
    Rewrite("the walrus", variables.walrus, late=True),
    Rewrite("name a repeated value", variables.shared_values, late=True),
    Rewrite("start from a default", variables.defaults),
    Rewrite("loop to comprehension", loops.to_comprehension),
    Rewrite("loop over the items", loops.over_items),
    Rewrite("loop to recursion", loops.to_recursion),
    Rewrite("another way to repeat", repetition.other_forms, late=True),
    Rewrite("recurse into the rows", repetition.by_depth, late=True),
    Rewrite("a shorter number", constants.arithmetic, exact=True),
    Rewrite("a number of another type", constants.near_values),
    Rewrite("split a text", constants.split_words, exact=True),
    Rewrite("a text for a list", constants.sequences),
    Rewrite("a symbol for a word", constants.symbols),
    Rewrite("a shorter table", constants.tables),
    Rewrite("keywords for keys", constants.keyword_tables, late=True),
    *tips(),
]
