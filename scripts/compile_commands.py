"""Usage: compile_commands.py FILE... -- COMMAND...  Prints a compilation database that gives each file that command."""
import json
import os
import sys

divider = sys.argv.index("--")
files: list[str] = sys.argv[1:divider]
command: list[str] = sys.argv[divider + 1:]
print(json.dumps([{"directory": os.getcwd(), "file": file, "arguments": [*command, "-c", file]} for file in files],
                 indent=1))
