#!/usr/bin/env python3
"""Compares `battle serve` with `battle simulate` in one run, and shows whether its memory grows. For Linux."""

import json
import subprocess
import sys
import threading
import time
from itertools import cycle, islice
from pathlib import Path
from typing import IO

ROOT = Path(__file__).parent.parent
COMMAND = [str(ROOT / "target/release/celfray"), "battle"]
REQUESTS = 100_000


def requests_to_verify() -> list[bytes]:
    """One for each of 1,000 battles."""
    runs = "".join(json.dumps({"id": seed, "run": True, "seed": seed}) + "\n" for seed in range(1, 1001))
    answers = map(json.loads, subprocess.check_output([*COMMAND, "serve"], input=runs, text=True).splitlines())
    return [
        f"{json.dumps({'id': ran['id'], 'verify': ran['replay'], 'seed': ran['seed']})}\n".encode() for ran in answers
    ]


def peak_kilobytes(process: int) -> int:
    return int(Path(f"/proc/{process}/status").read_text().split("VmHWM:")[1].split()[0])


def send(pipe: IO[bytes], requests: list[bytes]) -> None:
    pipe.writelines(islice(cycle(requests), REQUESTS))
    pipe.flush()


def serve(requests: list[bytes]) -> tuple[float, list[int]]:
    """The seconds that it takes, and its peak memory after each tenth."""
    peaks = []
    start = time.perf_counter()
    with subprocess.Popen([*COMMAND, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        threading.Thread(target=send, args=[server.stdin, requests]).start()
        for count, answer in enumerate(islice(server.stdout, REQUESTS), 1):
            if b'"ok":true' not in answer:
                sys.exit(f"a replay does not hold: {answer!r}")
            if count % (REQUESTS // 10) == 0:
                peaks.append(peak_kilobytes(server.pid))
        return time.perf_counter() - start, peaks


def simulate() -> float:
    start = time.perf_counter()
    subprocess.run([*COMMAND, "simulate", "--runs", str(REQUESTS)], check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    subprocess.run(["cargo", "build", "--release", "--locked", "--package", "celfray-cli"], cwd=ROOT, check=True)
    serving, peaks = serve(requests_to_verify())
    simulating = simulate()
    print(f"serve     {REQUESTS / serving:8.0f} replays a second")
    print(f"simulate  {REQUESTS / simulating:8.0f} battles a second")
    print(f"ratio     {simulating / serving:8.2f} (target 0.5)")
    print(f"peak memory after each {REQUESTS // 10} requests, in kB: {peaks}")


if __name__ == "__main__":
    main()
