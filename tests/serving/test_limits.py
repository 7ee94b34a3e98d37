import os
import sys
import tempfile

import pytest

from nbapp.serving import limits, server
from nbapp.serving.auth import Keys


def test_windows_takes_no_more_visitors_than_its_event_loop_has_sockets_for(monkeypatch, capsys):
    monkeypatch.setattr(sys, "platform", "win32")
    assert (limits.make_room_for(34), capsys.readouterr().err) == (34, "")
    assert limits.make_room_for(60) == 38
    assert "room for 38 visitors, not 60" in capsys.readouterr().err


@pytest.mark.skipif(os.name != "posix", reason="Windows has no Unix sockets")
def test_a_temporary_folder_too_long_for_a_socket_is_not_used_for_one(monkeypatch):
    long = "/" + "a" * 30
    monkeypatch.setattr(tempfile, "tempdir", long)
    assert limits.short_temp_folder() == "/tmp"

    def transport(folder):
        return server.configuration("127.0.0.1", Keys({}, ""), folder).KernelManager.get("transport", "tcp")

    assert (transport("/tmp/tmp12345678"), transport(f"{long}/tmp12345678")) == ("ipc", "tcp")
