"""Runs a peer's model for each line of JSON that it reads, and writes back the CPU time and the measures."""

import gc
import importlib
import json
import platform
import sys
import time


def main() -> None:
    model = importlib.import_module(sys.argv[1])
    peer = "Mesa" if "mesa" in sys.modules else "SimPy"
    version = f"{peer} {sys.modules[peer.lower()].__version__} on Python {platform.python_version()}"
    print(json.dumps({"version": version}), flush=True)
    for line in sys.stdin:
        request = json.loads(line)
        gc.collect()  # the last run's garbage is not this one's work
        start = time.process_time()
        measures = model.run(request["seed"], **request["params"])
        seconds = time.process_time() - start
        present = {name: value for name, value in measures.items() if value is not None}
        print(json.dumps({"seconds": seconds, "measures": present}), flush=True)


if __name__ == "__main__":
    main()
