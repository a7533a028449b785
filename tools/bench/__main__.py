"""`python -m bench [NAME...]` runs the named benchmarks, or all of them."""

import os
import platform
import sys
from importlib import import_module

NAMES = (
    *("startup", "programs", "exhaustive", "contest", "growth", "threads", "hosting"),
    *("functions", "shorten", "lucky", "lookup"),
)

if not set(sys.argv[1:]) <= set(NAMES):
    sys.exit(f"usage: python -m bench [{'|'.join(NAMES)}]...")
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or NAMES:
    print(f"\n{name}", flush=True)
    import_module(f"bench.{name}").main()
