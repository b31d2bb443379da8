"""`skirmish serve`, run as a real process on loopback."""

import json
import re
import socket
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from skirmish.commands import serve
from tests.processes import address_of, python, serving, serving_from_cold, skirmish

fetch = build_opener(ProxyHandler({})).open


def complaint_of(process):
    stdout, stderr = process.communicate(timeout=60)
    assert (process.returncode, stdout) == (2, ""), stderr
    assert "Traceback" not in stderr
    return stderr.splitlines()


def test_two_servers_started_at_once_on_an_empty_folder_both_serve_pages_and_hashed_files(tmp_path):
    with serving_from_cold(tmp_path / "new") as first, serving_from_cold(tmp_path / "new") as second:
        for address in [address_of(first), address_of(second)]:
            with fetch(address) as response:
                stylesheet = re.search(r"/static/[\w/-]+\.[0-9a-f]{12}\.css", response.read().decode())[0]
            with fetch(Request(address + stylesheet, headers={"Accept-Encoding": "gzip"})) as response:
                assert response.headers["Content-Encoding"] == "gzip"
                assert "immutable" in response.headers["Cache-Control"]


def test_a_new_site_honours_its_own_admin_link_and_one_from_another_process(prepared):
    with serving(prepared) as server:
        address = address_of(server)
        links = [next(line for line in server.stdout if line.startswith("http"))]
        with python(prepared, "-m", "skirmish", "admin-link") as command:
            links.append(command.communicate(timeout=60)[0].split()[-1])
        for link in links:
            assert link.startswith(f"{address}/")
            with fetch(link.strip()) as response:
                assert "Create the admin" in response.read().decode()


def test_a_bad_site_address_gets_one_line(tmp_path, monkeypatch):
    monkeypatch.setenv("SKIRMISH_SITE_URL", "club.example")
    with serving(tmp_path) as server:
        [line] = complaint_of(server)
    assert "SKIRMISH_SITE_URL must look like" in line


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with serving(tmp_path, "--port", str(port)) as server:
            [line] = complaint_of(server)
    assert f"Port {port} is in use" in line


@pytest.mark.parametrize(
    ("option", "cause"),
    [("--port=http", "0 to 65535"), ("--port=65536", "0 to 65535"), ("--port=-1", "0 to 65535"), ("--host=", "empty")],
)
def test_a_bad_option_gets_one_line(tmp_path, option, cause):
    with serving(tmp_path, option) as server:
        [line] = complaint_of(server)
    assert cause in line


def test_a_data_folder_that_cannot_be_made_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    with serving(tmp_path / "file" / "data") as server:
        [line] = complaint_of(server)
    assert "SKIRMISH_DATA_DIR" in line


def test_a_damaged_database_gets_one_line(tmp_path):
    (tmp_path / "skirmish.sqlite3").write_text("Not a database. " * 100)
    with serving(tmp_path) as server:
        [line] = complaint_of(server)
    assert "skirmish.sqlite3: file is not a database" in line


def test_a_bad_book_is_named_without_a_traceback(tmp_path):
    code = f"""
import pathlib, shutil, sys
from skirmish import cli, settings
settings.FIXTURES_DIR = shutil.copytree(settings.FIXTURES_DIR, pathlib.Path({str(tmp_path / "fixtures")!r}))
min(settings.FIXTURES_DIR.glob("*/book.yaml")).write_text("name: [unclosed")
sys.exit(cli.main(["serve", "--port", "0"]))
"""
    with python(tmp_path, "-c", code) as server:
        assert "book.yaml" in "".join(complaint_of(server))


@pytest.mark.parametrize(
    ("host", "names"), [("127.0.0.2", ["127.0.0.2"]), ("::1", ["[::1]"]), ("0.0.0.0", ["*"]), ("::", ["*"])]
)
def test_the_site_answers_to_the_host_it_listens_on(host, names):
    assert serve.host_headers(host) == names


def test_configured_host_names_are_not_widened(monkeypatch):
    monkeypatch.setenv("SKIRMISH_ALLOWED_HOSTS", "club.example")
    assert serve.host_headers("0.0.0.0") == []


def test_static_files_are_collected_again_only_when_they_have_changed(prepared):
    manifest, mark = prepared / "static" / "staticfiles.json", prepared / "static" / ".collected"
    collected_at = manifest.stat().st_mtime_ns
    assert skirmish(prepared, "prepare")[0] == 0
    assert manifest.stat().st_mtime_ns == collected_at
    mark.write_text("the files of another release")
    assert skirmish(prepared, "prepare")[0] == 0
    assert manifest.stat().st_mtime_ns > collected_at


def test_collected_scripts_import_one_another_by_hashed_names(prepared):
    static = prepared / "static"
    hashed = json.loads((static / "staticfiles.json").read_text())["paths"].values()
    imported = []
    for name in hashed:
        if name.startswith("js/"):
            imported += re.findall(r'from "(\.[^"]+)"', (static / name).read_text())
    assert len(imported) > 20
    assert [name for name in imported if not re.search(r"\.[0-9a-f]{12}\.js$", name)] == []
