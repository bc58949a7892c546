import os
import pickle
import signal
import sys
import threading
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor

import celfray
import distributed
import pandas
import pytest


def simulate(executor):
    team = [{"unit": "rogue"}, {"unit": "archer"}]
    duel = {"heroes": team, "enemies": team}
    return celfray.simulate(celfray.Content.sample(), lineup=duel, runs=300, first_seed=2**64 - 7, executor=executor)


@pytest.fixture(scope="module")
def on_one_thread():
    with ThreadPoolExecutor(1) as thread:
        return simulate(thread)


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        yield client


def test_the_columns_add_up_to_the_tally(on_one_thread):
    battles, heroes = pandas.DataFrame(on_one_thread.battles), pandas.DataFrame(on_one_thread.heroes)
    tally = on_one_thread.tally
    assert list(battles.seed[6:9]) == [2**64 - 1, 0, 1]
    assert (len(battles), (battles.outcome == "win").sum(), battles.ticks.sum()) == (300, tally["wins"], tally["ticks"])
    assert 0 < tally["wins"] < 300
    assert heroes.groupby("name").damage.sum().to_dict() == {
        hero["name"]: hero["totals"]["damage"] for hero in tally["heroes"]
    }
    assert pickle.loads(pickle.dumps(on_one_thread)) == on_one_thread


def test_threads_and_processes_give_the_same(on_one_thread):
    assert simulate(None) == on_one_thread
    with ProcessPoolExecutor(2) as processes:
        assert simulate(processes) == on_one_thread


def test_other_threads_run_while_it_fights():
    # With so long an interval, a thread gives way only by releasing the lock.
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        ended = []
        content = celfray.Content.sample()
        thread = threading.Thread(target=lambda: ended.append(celfray._native.fight_many(content, None, None, 1, 200)))
        thread.start()
        assert not ended
        thread.join()
    finally:
        sys.setswitchinterval(usual)


def test_dask_gives_the_same(client, on_one_thread):
    assert simulate(client.get_executor()) == on_one_thread


class KillsOneWorker(Executor):
    """The first worker to start the part with seed 2 dies there, with whatever else it holds."""

    def __init__(self, inner, marker):
        self.inner, self.marker = inner, marker

    def submit(self, function, *arguments):
        marker = self.marker

        def part():
            if arguments[3] == 2 and not marker.exists():
                marker.touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return function(*arguments)

        return self.inner.submit(part)


def test_dask_gives_the_same_when_a_worker_is_killed(client, on_one_thread, tmp_path):
    assert simulate(KillsOneWorker(client.get_executor(), tmp_path / "killed")) == on_one_thread
    assert (tmp_path / "killed").exists()
