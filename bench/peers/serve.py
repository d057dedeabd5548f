"""Runs a peer's model for each line of JSON that it reads, and writes back the measures."""

import importlib
import json
import sys


def main() -> None:
    model = importlib.import_module(sys.argv[1])
    for line in sys.stdin:
        request = json.loads(line)
        print(json.dumps(model.run(request["seed"], **request["params"])), flush=True)


if __name__ == "__main__":
    main()
