import importlib
import os
import platform
import sys

print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or ("play", "odds", "web", "data"):
    importlib.import_module(f"bench.{name}").main()
