"""The studio's process: whom it answers, and how it starts and ends."""

import http.client
import socket
import subprocess
import sys

from boardwright.studio.limits import MAX_REQUEST

SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport=websocket"
POLLING = "/_nicegui_ws/socket.io/?EIO=4&transport=polling"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}
DOORS = [("/", {}, 200), (POLLING, {}, 200), (SOCKET, UPGRADE, 101)]


def ask(studio, path, headers, method="GET"):
    """Always to the studio's own port, whatever the headers claim."""
    connection = http.client.HTTPConnection("127.0.0.1", studio.port)
    try:
        connection.request(method, path, headers={key: text.format(port=studio.port) for key, text in headers.items()})
        return connection.getresponse()
    finally:
        connection.close()


# One test, so that a run spread over several processes starts one server for it.
def test_it_answers_its_own_page_alone(studio):
    friends = [
        {},
        {"Origin": "http://127.0.0.1:{port}"},
        {"Host": "localhost:{port}", "Origin": "http://localhost:{port}"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ]
    strangers = [
        {"Host": "other.example:{port}"},
        {"Host": "other.example:{port}", "Origin": "http://other.example:{port}"},
        {"Host": "127.0.0.1.other.example:{port}"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
    ]
    for path, headers, welcome in DOORS:
        assert [ask(studio, path, headers | each).status for each in friends] == [welcome] * len(friends)
        assert [ask(studio, path, headers | each).status for each in strangers] == [403] * len(strangers)
    assert "frame-ancestors 'none'" in ask(studio, "/", {}).headers["Content-Security-Policy"]


def test_a_body_too_large_or_of_no_stated_size_is_refused_unread(studio):
    assert ask(studio, "/", {"Content-Length": str(MAX_REQUEST + 1)}, "POST").status == 413
    assert ask(studio, "/", {"Transfer-Encoding": "chunked"}, "POST").status == 411


def test_a_port_in_use_gets_a_way_out():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "-m", "boardwright", "studio", "--port", str(port), "--no-browser"]
        done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"Port {port} is in use" in done.stderr
    assert "--port 0" in done.stderr
