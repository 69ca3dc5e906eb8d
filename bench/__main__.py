import importlib
import os
import platform
import sys

# An installed program has its bytecode, so the processes that are timed must be allowed theirs.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or ("play", "odds", "web", "data"):
    importlib.import_module(f"bench.{name}").main()
