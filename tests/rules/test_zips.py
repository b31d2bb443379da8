import io
import struct
import zipfile

import pytest

from rules import zips


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


TWO_FILES = zipped({"a": b"123", "b": b"45"})


def test_a_zip_at_both_limits_is_unpacked_in_order():
    assert zips.unzip(TWO_FILES, most_bytes=5, most_files=2) == [("a", b"123"), ("b", b"45")]


def test_the_size_limit_is_on_all_the_files_together():
    with pytest.raises(zips.TooLargeError):
        zips.unzip(TWO_FILES, most_bytes=4)


def test_too_many_files_are_refused_with_their_count():
    with pytest.raises(zips.FileCountError) as refusal:
        zips.unzip(TWO_FILES, most_bytes=5, most_files=1)
    assert refusal.value.count == 2


def test_a_skipped_file_counts_towards_no_limit():
    assert zips.unzip(TWO_FILES, most_bytes=2, most_files=1, skip=lambda name: name == "a") == [("b", b"45")]


def test_a_file_that_understates_its_size_is_refused():
    data = bytearray(zipped({"a": b" " * 100_000}))
    size_in_directory = data.rindex(b"PK\x01\x02") + 24
    struct.pack_into("<I", data, size_in_directory, 10)
    with pytest.raises(zips.ZipError):
        zips.unzip(bytes(data), most_bytes=100)


def test_an_unusual_compression_method_is_refused():
    with pytest.raises(zips.UnusualCompressionError):
        zips.unzip(zipped({"a": b"123"}, zipfile.ZIP_BZIP2), most_bytes=100)


def test_a_zip_that_is_cut_short_is_refused():
    with pytest.raises(zips.ZipError):
        zips.unzip(TWO_FILES[:-30], most_bytes=100)
