"""A plain file server for a built site, and a tab on it. The benchmark uses this too."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.browser.driving import Tab


class QuietHandler(SimpleHTTPRequestHandler):
    def log_request(self, code="-", size="-"):
        self.server.requests.append((self.path, int(code)))

    def log_message(self, *_):
        pass


class FileHost(ThreadingHTTPServer):
    """Python's own file server, with no special headers. `requests` has each (path, status)."""

    request_queue_size = 64

    def __init__(self, folder, port=0):
        super().__init__(("127.0.0.1", port), partial(QuietHandler, directory=folder))
        self.url, self.requests = f"http://127.0.0.1:{self.server_port}/", []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *_):
        """A tab that is closed leaves its downloads half done."""

    def server_close(self):
        self.shutdown()
        super().server_close()


class SiteTab(Tab):
    """`errors` also has whatever Python logs, and whatever stops the page from loading."""

    def __init__(self, browser, url, **options):
        super().__init__(browser, **options)
        self.page.on("console", self._logged)
        self.page.goto(url)
        self.ready()

    def _logged(self, message):
        if message.type in ("error", "warning") and "Failed to load resource" not in message.text:
            self.errors.append(message.text)

    def ready(self):
        self.page.wait_for_selector(
            "#loading:is([hidden], :has([role=alert]))", state="attached", timeout=120_000
        )
        assert not self.find("#loading").count(), (self.text("#loading"), self.errors)
        self.settle()

    def reload(self):
        self.page.reload()
        self.ready()

    def wait_until_kept(self):
        """Until the service worker holds the build that this page is from, and no other."""
        self.page.wait_for_function("performance.getEntriesByName('kept').length")
