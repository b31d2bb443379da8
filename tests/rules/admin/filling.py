"""Filling in the admin's forms from their HTML, as a browser would."""

from html import unescape
from html.parser import HTMLParser


class Form(HTMLParser):
    def __init__(self, client, url, response):
        super().__init__()
        self.client, self.url, self.values, self._open = client, url, {}, None
        self.saved = response.status_code == 302
        assert self.saved or response.status_code == 200
        self.text = unescape(response.text)
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name")
        if tag == "option" and self._open and ("selected" in attrs or self._open not in self.values):
            self.values[self._open] = attrs["value"]
        elif not name or "disabled" in attrs or "__prefix__" in name or attrs.get("type") == "submit":
            return
        elif tag in ("select", "textarea"):
            self._open = name
        elif attrs.get("type") == "checkbox":
            self.values.setdefault(name, []).extend([attrs.get("value", "on")] * ("checked" in attrs))
        elif tag == "input":
            self.values[name] = attrs.get("value", "")

    def handle_data(self, data):
        if self._open and self.lasttag == "textarea":
            self.values[self._open] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None

    def save(self, typed=None, **more):
        typed = (typed or {}) | more
        assert typed.keys() <= self.values.keys()
        return Form(self.client, self.url, self.client.post(self.url, self.values | typed))


class Secretary:
    def __init__(self, client, site="/admin/"):
        self.client = client
        self.site = site

    def open(self, path):
        url = f"{self.site}rules/{path}"
        return Form(self.client, url, self.client.get(url))

    def edit(self, table, key):
        return self.open(f"{table}/{key}/change/")

    def add(self, table, book="sb"):
        return self.open(f"{table}/add/?book={book}")
