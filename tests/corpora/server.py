"""A web server on loopback, with a manifest that points at it and an empty data folder."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from textabs_ref.corpora import catalogue

FILES = {
    "smart/smart.txt": b"a\nabout\nabove\n" * 10_000,  # several blocks long
    "porter/1980/voc.txt": b"caresses\n",
    "porter/1980/output.txt": b"caress\n",
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.lstrip("/")
        self.server.requests.append(path)
        content, fault = FILES[path], self.server.faults.get(path)
        match fault:
            case None:
                self.reply(content)
            case "cut off":
                self.reply(content[:-3], length=len(content))
            case "wrong bytes":
                self.reply(content.upper())
            case "oversized":
                self.reply(content + b"more")
            case "not found":
                self.send_error(404)
            case int(status):
                self.send_error(status)
            case "not http":
                self.wfile.write(b"hello\r\n")
            case "silent":
                self.rfile.read()  # until the client gives up

    def reply(self, content, length=None):
        self.send_response(200)
        self.send_header("Content-Length", str(length or len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


def manifest(port):
    lines = ["source\tpath\tsize\tsha256\turl"]
    for path, content in FILES.items():
        source, digest = path.split("/")[0], hashlib.sha256(content).hexdigest()
        lines.append(f"{source}\t{path}\t{len(content)}\t{digest}\thttp://127.0.0.1:{port}/{path}")
    return "\n".join(lines)


@pytest.fixture(name="server")
def server_fixture(tmp_path, monkeypatch):
    """Serves FILES. Set `.faults[path]` to spoil one; `.requests` lists what was asked for."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.faults = [], {}
        (tmp_path / "manifest.tsv").write_text(manifest(server.server_port))
        monkeypatch.setattr(catalogue, "MANIFEST", tmp_path / "manifest.tsv")
        monkeypatch.setenv("TEXTABS_DATA", str(tmp_path / "data"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def contents(folder):
    """Every file under a folder, by its relative path."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
