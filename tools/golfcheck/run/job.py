"""See build.py."""

from golfcheck.run.build import Start as Start
