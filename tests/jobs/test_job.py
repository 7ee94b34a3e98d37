import os
import subprocess
import sys
import threading
import time
from itertools import count

import psutil
import pytest

from nbapp.errors import InputError
from nbapp.jobs.job import Job
from nbapp.jobs.parallel import run_in_batches
from nbapp.jobs.progress import how_far, with_bar


@pytest.fixture(params=["subprocess", "slices"])
def either_kind(request, monkeypatch):
    monkeypatch.setenv("BRANCHLINE_JOBS", request.param)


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


def test_a_job_reports_its_parts_and_result_whatever_it_prints(either_kind):
    def squares(most):
        for n in range(most):
            print("noise", flush=True)
            yield n + 1, most, n * n or None
        return "all"

    job = Job(squares, 4)
    until(lambda: job.poll().over)
    job.cancel()

    assert (job.parts, job.result, job.done, job.total) == ([1, 4, 9], "all", 4, 4)
    assert job.poll().wait().status == "done"


def test_a_job_shares_nothing_with_its_caller(either_kind):
    def grow(items):
        for item in "ab":
            items.append(item)
            yield 0, 0, items

    mine = []
    job = Job(grow, mine)
    mine.append("later")

    assert (job.wait().parts, mine) == ([["a"], ["a", "b"]], ["later"])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has priority classes instead")
def test_a_job_runs_at_the_lowest_priority():
    assert Job(os.nice, 0).wait().result == min(19, os.nice(0) + 19)


def test_failures_become_sentences(either_kind):
    def refuse():
        yield 1, 2, "kept"
        raise InputError("No such city.")

    refused, broken = Job(refuse), Job(lambda: 1 / 0)

    assert (refused.wait().status, refused.error, refused.parts) == ("failed", "No such city.", ["kept"])
    assert "ZeroDivisionError" in broken.wait().error
    assert Job(sys.exit).wait().status == "failed"


def test_a_subprocess_that_dies_is_a_failure():
    dead = Job(os._exit, 3)

    assert (dead.wait().status, dead.error) == ("failed", "The work stopped unexpectedly.")


def test_cancelling_keeps_what_is_done_and_ends_the_process(either_kind):
    job = Job(endless())
    assert not job.wait(0.05).over
    until(lambda: job.poll().done >= 3)
    job.cancel()

    assert (job.wait().status, job.error) == ("cancelled", "")
    assert len(job.parts) == job.done >= 3
    assert job.parts[0] == os.getpid() or gone(job.parts[0])


def test_a_job_in_slices_works_only_when_polled_and_its_pool_stays_in_this_thread():
    def work():
        for batch in run_in_batches(lambda _: (os.getpid(), threading.get_ident()), 10**9, jobs=2):
            yield 0, 0, set(batch)

    threads = set(threading.enumerate())
    job = Job(work, slices=True)
    assert job.parts == []

    assert not job.poll().over
    assert set().union(*job.parts) == {(os.getpid(), threading.get_ident())}
    assert set(threading.enumerate()) <= threads


@pytest.mark.slow
def test_a_random_py_in_the_current_folder_breaks_no_worker(tmp_path):
    (tmp_path / "random.py").write_text("open('imported', 'w'); raise SystemExit('the wrong random')")
    script = """
import os, sys
from nbapp.jobs.job import Job
from nbapp.jobs.parallel import run_in_batches
import random
sys.path.insert(0, "")
def work():
    return sum(map(sum, run_in_batches(abs, 5, jobs=2)))
print(work(), Job(work).wait().result, "PYTHONSAFEPATH" in os.environ)
"""
    done = subprocess.run([sys.executable, "-P", "-c", script], cwd=tmp_path, capture_output=True, text=True)

    assert (done.stdout, done.stderr) == ("10 10 False\n", "")
    assert not (tmp_path / "imported").exists()


def test_a_shared_server_runs_jobs_without_a_usable_data_folder(monkeypatch, tmp_path):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("BRANCHLINE_SHARED", "1")
    monkeypatch.setenv("BRANCHLINE_HOME", str(tmp_path / "a file"))

    assert Job(abs, -3).wait(60).result == 3


def test_progress_in_words_and_as_a_bar(capsys, monkeypatch):
    assert how_far(100, 400, 3) == "100 of 400 games, about 9 seconds left"
    assert how_far(1, 61, 3) == "1 of 61 games, about 3 minutes left"
    assert list(with_bar([(1, 2, "a"), (2, 2, "b")])) == ["a", "b"]
    assert capsys.readouterr().err == ""

    monkeypatch.setattr("nbapp.jobs.progress.QUIET_SECONDS", 1e-9)
    list(with_bar([(1, 2000, "a"), (2000, 2000, "b")]))
    assert "2,000 of 2,000 games" in capsys.readouterr().err


@pytest.mark.slow
def test_a_job_and_its_workers_die_with_the_kernel():
    script = """
import os, time, loky
from nbapp.jobs.job import Job
def work():
    pool = loky.ProcessPoolExecutor(1)
    yield 0, 1, (os.getpid(), pool.submit(os.getpid).result())
    time.sleep(600)
job = Job(work)
while not job.parts and not job.over:
    job.wait(0.05)
print(*job.parts[0], flush=True)
job.wait()
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as kernel:
        pids = [int(word) for word in kernel.stdout.readline().split()]
        kernel.kill()

    assert len(pids) == 2
    until(lambda: all(map(gone, pids)))


@pytest.mark.slow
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
        time.sleep(1)
        return start, time.time()

    long = Job(stamps)
    until(lambda: long.parts)
    short = Job(quick)
    until(lambda: long.status == "waiting")
    start, end = short.wait(60).result
    until(lambda: long.parts[-1][0] > end)
    long.cancel()

    assert all(after <= start or before >= end for before, after in long.wait().parts)
