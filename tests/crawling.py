"""Finding the site's pages and forms by following its links, so that a new page is tested without being listed."""

import re
from collections import Counter, deque
from dataclasses import dataclass, field
from functools import cached_property
from html import unescape
from html.parser import HTMLParser
from urllib.parse import parse_qs, urljoin, urlsplit

from django.urls import resolve

TYPED = ("text", "search", "email")
_LINK = re.compile(r'<a\s[^>]*?\bhref="([^"]*)"')


@dataclass
class Button:
    action: str  # empty, unless it differs from its form's
    values: dict


@dataclass
class Form:
    method: str
    action: str
    multipart: bool
    values: dict = field(default_factory=dict)
    typed: list = field(default_factory=list)  # the names of the fields that take any text
    kinds: dict = field(default_factory=dict)  # each field's type, by its name
    required: list = field(default_factory=list)
    buttons: list = field(default_factory=list)


class Page:
    """A response. Parsing costs more than drawing it did, so each part is read only when it is asked for."""

    def __init__(self, url, response):
        self.url = url
        self.response = response
        self.route = route_of(url)
        self.html = response.text if response["Content-Type"].startswith("text/html") else ""

    @cached_property
    def links(self):
        hrefs = dict.fromkeys(unescape(href).partition("#")[0] for href in _LINK.findall(self.html))
        return [href if href.startswith("/") else urljoin(self.url, href) for href in hrefs]

    @cached_property
    def forms(self):
        return forms_in(self.url, self.html)

    def has_attribute(self, name):
        """Return whether any element has the attribute."""
        return name in self.html and name in _AttributeReader(self.html).names


class _AttributeReader(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.names = set()
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.names.update(name for name, _ in attrs)


class _FormReader(HTMLParser):
    def __init__(self, url, html):
        super().__init__()
        self.url = url
        self.forms = []
        self._form = self._select = None
        self._text_of = None  # the field whose value is the text that follows
        self._by_id = {}
        self._outside = []  # buttons that name their form, which may come later
        self.feed("".join(re.findall(r"<form\b.*?</form>|<button\b[^>]*\bform=[^>]*>", html, re.DOTALL)))
        for attrs in self._outside:
            self._add_button(self._by_id[attrs["form"]], attrs)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            action = urljoin(self.url, attrs.get("action", ""))
            self._form = Form(attrs.get("method", "get").lower(), action, multipart="enctype" in attrs)
            self._by_id[attrs.get("id")] = self._form
            self.forms.append(self._form)
        elif "disabled" in attrs:
            return
        elif tag == "button" and "form" in attrs:
            self._outside.append(attrs)
        elif tag == "button" or attrs.get("type") == "submit":
            self._add_button(self._form, attrs)
        elif tag == "option" and self._select and ("selected" in attrs or not self._form.values.get(self._select)):
            self._form.values[self._select] = attrs.get("value") or ""
            self._text_of = None if "value" in attrs else self._select
        elif tag == "select":
            self._select = attrs.get("name")
        elif tag in ("input", "textarea") and attrs.get("name"):
            self._add_field(self._form, attrs)
            self._text_of = attrs["name"] if tag == "textarea" else None

    def _add_button(self, form, attrs):
        action = urljoin(self.url, attrs["formaction"]) if "formaction" in attrs else ""
        values = {attrs["name"]: attrs.get("value") or ""} if attrs.get("name") else {}
        form.buttons.append(Button(action, values))

    def _add_field(self, form, attrs):
        name = attrs["name"]
        kind = form.kinds[name] = attrs.get("type", "text")
        value = attrs.get("value") or ""
        if "required" in attrs:
            form.required.append(name)
        if kind in TYPED:
            form.typed.append(name)
        if kind == "radio":
            if "checked" in attrs or name not in form.values:
                form.values[name] = value
        elif kind == "checkbox":
            if "checked" in attrs or "required" in attrs:
                form.values[name] = value or "on"
        elif kind == "number" and "required" in attrs:
            form.values[name] = value or "1"
        else:
            form.values[name] = value

    def handle_data(self, data):
        if self._text_of:
            text = data.strip() if self._select else data.removeprefix("\n")
            self._form.values[self._text_of] += text

    def handle_endtag(self, tag):
        self._text_of = None
        if tag == "select":
            self._select = None


def forms_in(url, html):
    return _FormReader(url, html).forms


def route_of(address):
    return resolve(urlsplit(address).path).view_name


# Apps whose pages are of one kind for each route, whatever their query.
_ALL_ALIKE = ("admin:", "draft:", "reference:")


def crawl(client, *starts, each=2):
    """Yield every kind of page that the client can reach, and up to `each` of a kind."""
    waiting = deque(starts)
    seen = set(starts)
    kinds = Counter()
    while waiting:
        address = waiting.popleft()
        query = parse_qs(urlsplit(address).query, keep_blank_values=True)
        route = route_of(address)
        kind = route if route.startswith(_ALL_ALIKE) else (route, *sorted(query), *query.get("tab", ()))
        kinds[kind] += 1
        if kinds[kind] > (1 if route.startswith((*_ALL_ALIKE, "prices:")) else each):
            continue
        yield (page := Page(address, client.get(address)))
        for link in [*page.links, *filter(None, [page.response.get("Location")])]:
            link = link.removeprefix("http://localhost")  # noqa: PLW2901
            if link.startswith("/") and link not in seen:
                seen.add(link)
                waiting.append(link)
