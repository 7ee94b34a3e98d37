import os
import subprocess
import sys
import time
from itertools import count

import psutil
import pytest

from nbapp.errors import InputError
from nbapp.jobs.job import Job


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def endless():
    """A generator made here, so that it is pickled by value as a notebook's would be."""

    def work():
        for done in count(1):
            time.sleep(0.01)
            yield done, 0, os.getpid()

    return work


def test_a_job_reports_its_parts_and_result_whatever_it_prints():
    def squares(most):
        for n in range(most):
            print("noise", flush=True)
            yield n + 1, most, n * n or None
        return "all"

    seen = []
    job = Job(squares, 4, changed=lambda job: seen.append(job.status)).wait()

    assert (job.parts, job.result, job.done, job.total) == ([1, 4, 9], "all", 4, 4)
    assert seen[-1] == "done"
    assert seen.count("done") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has priority classes instead")
def test_a_job_runs_at_the_lowest_priority():
    assert Job(os.nice, 0).wait().result >= 19


def test_failures_become_sentences():
    def refuse():
        yield 1, 2, "kept"
        raise InputError("No such city.")

    refused, broken, dead = Job(refuse), Job(lambda: 1 / 0), Job(os._exit, 3)

    assert (refused.wait().status, refused.error, refused.parts) == ("failed", "No such city.", ["kept"])
    assert "ZeroDivisionError" in broken.wait().error
    assert (dead.wait().status, dead.error) == ("failed", "The work stopped unexpectedly.")


def test_cancelling_keeps_what_is_done_and_ends_the_process():
    job = Job(endless())
    until(lambda: job.done >= 3)
    job.cancel()

    assert (job.wait().status, job.error) == ("cancelled", "")
    assert len(job.parts) == job.done >= 3
    assert gone(job.parts[0])


def test_a_job_and_its_workers_die_with_the_kernel():
    script = """
import os, time, loky
from nbapp.jobs.job import Job
def work():
    pool = loky.ProcessPoolExecutor(1)
    yield 0, 1, (os.getpid(), pool.submit(os.getpid).result())
    time.sleep(600)
Job(work, changed=lambda job: job.parts and print(*job.parts[0], flush=True)).wait()
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as kernel:
        pids = [int(word) for word in kernel.stdout.readline().split()]
        kernel.kill()

    assert len(pids) == 2
    until(lambda: all(map(gone, pids)))


def test_on_a_shared_server_jobs_take_turns(monkeypatch, tmp_path):
    monkeypatch.setenv("BRANCHLINE_SHARED", "1")
    monkeypatch.setenv("BRANCHLINE_HOME", str(tmp_path))
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "2")

    def stamps():
        while True:
            start = time.time()
            time.sleep(0.05)
            yield 0, 0, (start, time.time())

    def quick():
        start = time.time()
        time.sleep(0.5)
        return start, time.time()

    statuses = []
    long = Job(stamps, changed=lambda job: statuses.append(job.status))
    until(lambda: long.parts)
    start, end = Job(quick).wait(60).result
    until(lambda: long.parts[-1][0] > end)
    long.cancel()

    assert all(after <= start or before >= end for before, after in long.wait().parts)
    assert "waiting" in statuses
