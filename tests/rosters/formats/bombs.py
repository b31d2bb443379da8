"""Small uploads that would cost a great deal to read in full.

`python -m tests.rosters.formats.bombs` reads each with the process capped, and prints its refusal.
"""

import io
import json
import resource
import time
import zipfile
from pathlib import Path

SPARE_MEMORY = 100 * 1024 * 1024
SECONDS_OF_PROCESSOR = 6  # for each
FIVE_MB = 5_000_000


def zipped(*contents):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, content in enumerate(contents):
            archive.writestr(f"{number}.txt", content)
    return file.getvalue()


def repeated(start, part, end, size=FIVE_MB):
    return zipped(start + part * (size // len(part)) + end)


def numbered(start, part, end, count):
    return zipped(start + "".join(part.format(number) for number in range(count)) + end)


def unknown_names(number):
    return "Iron Warriors\n" + "".join(f"1x Zorb{number} Flang{line} with Quux{line}\n" for line in range(40))


def misnamed_model(number):
    return json.dumps({"list": "Iron Warriors", "members": [{"model": f"Zorb {number}"}]})


ROSTER = '{"list": "Iron Warriors", "members": ['
FAULTY_MEMBER = {"model": "Raptor", "items": [dict.fromkeys("abcdefghijklmnopqrst", 0)] * 100}
BOMBS = {
    "twenty megabytes of elements": lambda: repeated("<roster>", "<a/>", "</roster>", 4 * FIVE_MB),
    "elements": lambda: repeated("<roster>", "<a/>", "</roster>"),
    "nested elements": lambda: repeated("<roster>", "<a>", "</roster>"),
    "attributes": lambda: numbered("<roster ", 'a{}="" ', "/>", 400_000),
    "twenty megabytes of lists": lambda: repeated("[", "[],", "[]]", 4 * FIVE_MB),
    "lists": lambda: repeated("[", "[],", "[]]"),
    "members": lambda: repeated(ROSTER, "{},", "{}]}"),
    "members within the count": lambda: repeated(ROSTER, "{},", "{}]}", 350_000),
    "fields": lambda: numbered(ROSTER + "]", ',"f{}":0', "}", 240_000),
    "fields of a member": lambda: numbered(ROSTER + '{"model": "Raptor"', ',"f{}":0', "}]}", 240_000),
    "raises": lambda: numbered(ROSTER + '{"model": "Raptor", "raises": {"S": 1', ',"f{}":""', "}}]}", 240_000),
    "faulty items": lambda: zipped(json.dumps({"list": "Iron Warriors", "members": [FAULTY_MEMBER] * 100})),
    "comments": lambda: repeated("", "#\n", "{"),
    "open comments": lambda: repeated("", "/* ", ""),
    "lines": lambda: repeated("Iron Warriors\n", "x\n", ""),
    "one line": lambda: repeated("Iron Warriors\n", "x ", ""),
    "lists of unknown names": lambda: zipped(*map(unknown_names, range(1000))),
    "files that cannot be read": lambda: zipped(*map(misnamed_model, range(1000))),
}


def main():
    from rosters import formats
    from rules.engine.roster_file import UnreadableError
    from rules.store import current_catalogue

    catalogue = current_catalogue()
    uploads = {name: make() for name, make in BOMBS.items()}
    formats.read_contents(catalogue, unknown_names(0))  # The indexes that any import needs are no part of the cost.
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (in_use + SPARE_MEMORY, resource.RLIM_INFINITY))
    for name, upload in uploads.items():
        resource.setrlimit(
            resource.RLIMIT_CPU, (int(time.process_time()) + SECONDS_OF_PROCESSOR, resource.RLIM_INFINITY)
        )
        try:
            formats.read_contents(catalogue, upload)
        except UnreadableError as refusal:
            print(f"{name}: {refusal}", flush=True)


if __name__ == "__main__":
    from skirmish import installation

    installation.prepare()
    main()
