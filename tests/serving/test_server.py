"""The real server, over loopback, with clients that are not browsers."""

import os
import re
import signal
import subprocess
import sys
import time
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from nbapp.cli import main
from nbapp.features.classroom.room import Room
from nbapp.serving.forking import CAN_FORK
from nbapp.session.store import Store
from tests.browser.driving import Server
from tests.serving.client import Browser, Page

pytestmark = pytest.mark.slow


def until(condition):
    """It is how soon that the benchmark measures."""
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def root(link):
    return f"http://{urlsplit(link).netloc}"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home")) as running:
        yield running


def test_it_listens_on_loopback_only(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN] == ["127.0.0.1"]


@pytest.mark.parametrize("path", ["/", "/?token=", "/?token=wrong", "/?token=%C3%A9"])
def test_the_token_is_needed_before_a_kernel_starts(server, path):
    before = server.kernels()
    status, page = Browser().get(root(server.url) + path)
    assert (status, server.kernels()) == (403, before)
    assert b"needs its link" in page


def test_no_file_is_served_but_the_pages_scripts(server):
    browser, token = Browser(), urlsplit(server.url).query
    for path in (
        "/dashboard.ipynb",
        "/voila/files/dashboard.ipynb",
        "/voila/render/dashboard.ipynb",
        "/voila/static/../index.html.j2",
        "/voila/static/../../lab/static/../../../labextensions/x.js",
        f"/voila/static/{server.home}/stray.js",
        "/api/kernels",
        "/api/contents",
        "/api/themes/@jupyterlab/theme-light-extension/missing.css",
        "/voila/api/themes/@jupyterlab/theme-light-extension/missing.css",
        "/voila/static/missing.css",
        "/teacher",
    ):
        (server.home / "stray.js").write_text("private")
        assert browser.get(f"{root(server.url)}{path}?{token}")[0] == 404, path
    assert b"plotly.js v" in browser.get(f"{root(server.url)}/plotly.js")[1][:200]
    assert "Traceback" not in server.log.read_text("utf-8")


def test_scripts_are_compressed_and_kept_by_the_browser(server):
    page = Browser().get(server.url)[1].decode()
    paths = re.findall(r'(?:src|href|data-plotly)="(/[^"]+\?v=[^"]+)"', page)
    assert len(paths) == 4
    for path in paths:
        with urlopen(Request(root(server.url) + path, headers={"Accept-Encoding": "gzip"})) as reply:
            assert (reply.headers["Content-Encoding"], reply.headers["Cache-Control"]) == (
                "gzip",
                "max-age=31536000",
            )


def test_a_browser_that_lost_its_storage_is_given_its_visitor_id_again(server):
    def visitor(browser):
        return re.search(r'data-visitor="(\w+)"', browser.get(server.url)[1].decode())[1]

    browser = Browser()
    assert visitor(browser) == visitor(browser) != visitor(Browser())


def test_a_kernel_starts_ahead_and_ends_with_its_socket_though_the_page_said_nothing(tmp_path):
    with Server(tmp_path) as server:
        until(server.kernels)
        (kernel,) = server.kernels()
        page = Page(server.url)
        until(lambda: len(server.kernels()) == 2)
        (spare,) = set(server.kernels()) - {kernel}
        page.close()
        until(lambda: ended(kernel))
        assert server.kernels() == [spare]


def test_stray_modules_and_a_long_temporary_folder_stop_no_kernel(tmp_path, monkeypatch):
    for name in ("random", "ipywidgets"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('stray')")
    (long := tmp_path / ("long" * 20)).mkdir()
    monkeypatch.setenv("TMPDIR", str(long))
    with Server(tmp_path) as server:
        page = Page(server.url)
        assert "Start" in page.markup()
        page.close()


def test_a_kernel_that_dies_while_starting_is_reported_and_the_next_one_works(tmp_path, monkeypatch):
    fault = tmp_path / "modules" / "sitecustomize.py"
    fault.parent.mkdir()
    fault.write_text("import os, sys\nif 'nbapp.serving.kernel' in sys.orig_argv: os._exit(1)")
    monkeypatch.setenv("PYTHONPATH", str(fault.parent))
    with Server(tmp_path) as server:
        assert b"could not start this page" in Browser().get(server.url)[1]
        fault.unlink()
        Page(server.url).close()
    log = server.log.read_text("utf-8")
    assert "A page could not start: Its kernel stopped." in log
    assert "Traceback" not in log


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
@pytest.mark.parametrize("pause", [None, 0, 0.7])
def test_stopping_as_a_kernel_starts_or_just_after_a_tab_closes_is_quiet(tmp_path, pause):
    with Server(tmp_path) as server:
        if pause is not None:
            Page(server.url).close()
            time.sleep(pause)
        kernels = server.kernels()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
    assert server.log.read_text("utf-8").endswith("Press Ctrl+C to stop.\n")
    assert all(map(ended, kernels))


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="It takes Linux to stand in for a full disk")
def test_a_server_that_cannot_print_its_link_says_so_and_stops():
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "nbapp", "--port", "0", "--no-browser"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, timeout=120)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "No space left" in done.stderr


def class_server(home, *port):
    return Server(home, "serve", "--class", "--host", "127.0.0.1", "--visitors", "2", *port, links=2)


def moves_shown(page):
    return int(re.search(r"Move \d+ of (\d+)", page.markup())[1])


def test_a_class_from_joining_to_a_killed_server(tmp_path):
    with class_server(tmp_path, "--port", "0") as server:
        pupils, teachers = links = server.links
        until(lambda: "Ready for 2 pupils" in server.log.read_text("utf-8"))
        spares = server.kernels()
        ann, bob = Page(pupils), Page(pupils, address={"role": "teacher"}, memory={"teacher": True})
        assert server.kernels() == spares

        status, refusal = Browser().get(pupils)
        assert status == 503
        assert b"room for 2 visitors" in refusal
        teacher = Page(teachers)

        teacher.click("open_section", "Challenge")
        assert "Set a challenge" in teacher.markup()
        assert "Set a challenge" not in bob.markup()
        assert bob.browser.get(f"{root(pupils)}/teacher")[0] == 403
        assert bob.browser.get(pupils.replace("/?", "/teacher?"))[0] == 403
        for other in (ann, teacher):
            with pytest.raises(InvalidStatus, match="404"):
                bob.browser.socket(bob.address, other.kernel).__enter__()

        teacher.click("start")
        for page, name in ((ann, "Annabel"), (bob, "Roberto")):
            page.join(name)
            page.click("play_challenge", *page.actions("play_challenge")[0])
            page.click("confirm")
        ann.click("draw_card")
        for forged in ("undo", "download", "export"):
            ann.click(forged, on="New game</button>")
        assert moves_shown(ann) == 2
        assert b'"download":' not in b"".join(ann.heard)
        ann.heartbeat()
        room = Room(Store(tmp_path / "branchline.sqlite"))
        secrets = [
            str(room.deal(room.challenges()[0]).seed),
            "Roberto",
            teachers.split("=")[1],
            bob.browser.id,
        ]
        assert [secret for secret in secrets if secret.encode() in b"".join(ann.heard)] == []

        kernels = server.kernels()
        server.process.kill()
        until(lambda: all(map(ended, kernels)))

    with class_server(tmp_path) as server:
        assert server.links == links
        ann = Page(root(pupils) + "/", ann.browser, memory=ann.memory)
        teacher = Page(root(pupils) + "/teacher", teacher.browser)
        assert moves_shown(ann) == 2
        ann.click("draw_card")
        assert moves_shown(ann) == 3
        assert "2 playing" in teacher.markup()
        kernels = server.kernels()
    until(lambda: all(map(ended, kernels)))


@pytest.mark.skipif(not CAN_FORK, reason="Kernels are forked only on Linux")
def test_a_class_goes_on_when_the_process_that_forks_its_kernels_dies(tmp_path):
    with class_server(tmp_path, "--port", "0") as server:
        until(lambda: "Ready for 2 pupils" in server.log.read_text("utf-8"))
        kernels = server.kernels()
        kernels[0].parent().kill()
        until(lambda: all(map(ended, kernels)) and len(server.kernels()) == 2)
        assert "Choose a nickname" in Page(server.url).markup()
        everything = psutil.Process(server.process.pid).children(recursive=True)
    until(lambda: all(map(ended, everything)))
    assert "Traceback" not in server.log.read_text("utf-8")


def test_one_pupil_cannot_fill_the_class_and_impatient_reloads_lock_nobody_out(tmp_path):
    flags = "--class", "--host", "127.0.0.1", "--port", "0", "--visitors", "4"
    with Server(tmp_path, "serve", *flags, links=2) as server:
        browser = Browser()
        tabs = [Page(server.url, browser) for _ in range(2)]
        assert browser.get(server.url)[0] == 200
        tabs.append(Page(server.url, browser))

        status, refusal = browser.get(server.url)

        assert status == 503
        assert b"open in 3 tabs" in refusal
        assert Browser().get(server.url)[0] == 200


@pytest.mark.parametrize("flags", [["--visitors", "0"], ["--visitors", "101"], ["--port", "70000"]])
def test_a_flag_out_of_range_is_refused(flags, capsys):
    assert main(["serve", *flags]) == 2
    assert f"not {flags[1]}" in capsys.readouterr().err
