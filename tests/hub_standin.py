"""A loopback stand-in for the data set APIs of Hugging Face and ModelScope, which their own clients can use."""

import hashlib
import io
import json
import re
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

import pyarrow
import pyarrow.parquet

_MODELSCOPE = re.compile(r"/api/v1/datasets/(\d+|[^/]+/[^/]+)(?:/(.*))?")
_HUGGINGFACE = re.compile(r"(?:/api)?/datasets/([^/]+/[^/]+)(?:/([\w-]+)/([^/]+)/?(.*))?")
_PLAIN_REPOSITORY = 4  # ModelScope's type for a data set that is just files


class StandIn(ThreadingHTTPServer):
    """`repositories` maps a name to its only commit and its files; `requests` lists the paths asked for."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repositories, self.requests = {}, []
        self.broken = False

    def publish(self, place, rows):
        """Put the rows where a `Hub` says, as Parquet."""
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), content := io.BytesIO())
        files = {"README.md": b"A copy for tests.\n", f"data/{place.split}-00000-of-00001.parquet": content.getvalue()}
        self.repositories[place.dataset] = (place.revision or hashlib.sha1(content.getvalue()).hexdigest(), files)


@contextmanager
def serve_hubs():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def dead_hub(*, accepts):
    """The URL of a port of ours that refuses connections, or accepts them and never answers."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        if accepts:
            reserved.listen()
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"


def hub_variables(url, home):
    """The environment that sends both clients to `url` and keeps their caches under `home`."""
    # As the proxy, `url` also gets whatever a client meant for another host.
    proxies = {"http_proxy": url, "https_proxy": url, "all_proxy": "", "no_proxy": "127.0.0.1/32"}
    return {
        **proxies,
        **{name.upper(): value for name, value in proxies.items()},
        "HF_ENDPOINT": url,
        "HF_HOME": str(home / "huggingface"),
        "HF_HUB_CACHE": str(home / "huggingface/hub"),
        "HF_DATASETS_CACHE": str(home / "huggingface/datasets"),
        "HF_HUB_OFFLINE": "0",
        "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1",
        "HF_UPDATE_DOWNLOAD_COUNTS": "0",
        "MODELSCOPE_ENDPOINT": url,
        "MODELSCOPE_DOMAIN": urlsplit(url).netloc,
        "MODELSCOPE_CACHE": str(home / "modelscope"),
        "MODELSCOPE_HOME": str(home / "modelscope-settings"),
        "MODELSCOPE_DOWNLOAD_INTRA_CLOUD": "false",
        "EVALSCOPE_CACHE": str(home / "evalscope"),
    }


def _tree(files, under="", *, recursive=True):
    """The paths below a folder, each with its content, or None for a folder."""
    entries = {**files, **{path.rpartition("/")[0]: None for path in files if "/" in path}}
    prefix = f"{under.strip('/')}/".lstrip("/")
    below = {path: content for path, content in sorted(entries.items()) if path.startswith(prefix)}
    return {path: content for path, content in below.items() if recursive or "/" not in path[len(prefix) :]}


def _digest(content):
    return hashlib.sha256(content or b"").hexdigest()


def _huggingface_entries(tree):
    return [
        {"type": "file" if content else "directory", "path": path, "size": len(content or b""), "oid": _digest(content)}
        for path, content in tree.items()
    ]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        path, query = unquote(url.path), dict(parse_qsl(url.query))
        body = self.rfile.read(int(self.headers.get("Content-Length") or 0)).decode()
        self.server.requests.append(path)
        if self.server.broken:
            self._send({"error": "down"}, 503)
        elif found := _MODELSCOPE.fullmatch(path):
            self._modelscope(*found.groups(), query)
        elif (found := _HUGGINGFACE.fullmatch(path)) and found[1] in self.server.repositories:
            self._huggingface(*found.groups(), query, body)
        else:
            self._send({"error": "not found"}, 404, X_Error_Code="RepoNotFound")

    do_HEAD = do_POST = do_GET

    def _huggingface(self, name, verb, revision, path, query, body):
        commit, files = self.server.repositories[name]
        if revision not in (None, "main", commit):
            self._send({"error": "no such revision"}, 404, X_Error_Code="RevisionNotFound")
        elif verb in (None, "revision"):
            self._send({"id": name, "sha": commit, "siblings": [{"rfilename": file} for file in files]})
        elif verb == "paths-info":
            wanted = [value for key, value in parse_qsl(body) if key == "paths"]
            self._send([entry for entry in _huggingface_entries(_tree(files)) if entry["path"] in wanted])
        elif verb == "tree" and (tree := _tree(files, path, recursive=query.get("recursive", "").lower() == "true")):
            self._send(_huggingface_entries(tree))
        elif verb == "resolve" and path in files:
            self._send(files[path], X_Repo_Commit=commit)
        else:
            self._send({"error": "no such entry"}, 404, X_Error_Code="EntryNotFound", X_Repo_Commit=commit)

    def _modelscope(self, name, verb, query):
        names = list(self.server.repositories)
        name = names[int(name) - 1] if name.isdigit() else name
        commit, files = self.server.repositories.get(name, (None, {}))
        if not commit or (verb == "repo" and query.get("FilePath") not in files):
            return self._send({"Code": 404, "Success": False, "Message": "not found"}, 404)
        if verb == "repo":
            return self._send(files[query["FilePath"]])
        data = {"Id": names.index(name) + 1, "Type": _PLAIN_REPOSITORY}
        if verb == "repo/tree":
            tree = _tree(files, query.get("Root", ""), recursive=query.get("Recursive") == "True")
            data = {
                "Files": [
                    {"Type": "blob" if content else "tree", "Path": path, "Name": path.rpartition("/")[2]}
                    | {"Size": len(content or b""), "Sha256": _digest(content), "Revision": commit}
                    for path, content in tree.items()
                ]
            }
        return self._send({"Code": 200, "Success": True, "Message": "success", "Data": data})

    def _send(self, content, status=200, **headers):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        headers["ETag"] = f'"{hashlib.sha1(data).hexdigest()}"'
        if status == 200 and (span := re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", ""))):
            start, size = int(span[1]), len(data)
            status, data = 206, data[start : int(span[2] or size) + 1]
            headers["Content_Range"] = f"bytes {start}-{start + len(data) - 1}/{size}"
        self.send_response(status)
        for name, value in {**headers, "Content_Length": len(data)}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)

    def log_message(self, *_):
        pass
