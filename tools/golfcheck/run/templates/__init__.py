"""Functions in languages that have no worker of their own.

Such a language has a template: a small program in that language, which reads calls from a pipe and
writes what each returned. One process serves many inputs. The Python host that starts it does all
that is alike in every language: see worker/relay.py, and worker/tokens.py for what they say.

To add a language, write its template and a function that prepares it, and list that below. Then
give it a `TemplateDriver` in run/drivers.py, and name that as the language's `driver`.
"""

from collections.abc import Callable, Mapping

from golfcheck.run.templates import c, haskell, scripts
from golfcheck.run.templates.drafts import Callee as Callee
from golfcheck.run.templates.drafts import Draft as Draft
from golfcheck.run.templates.drafts import Prepared

PREPARERS: Mapping[str, Callable[[Draft], Prepared]] = {
    "c": c.prepare,
    "haskell": haskell.prepare,
    "perl": scripts.perl,
    "r": scripts.r,
    "ruby": scripts.ruby,
}
