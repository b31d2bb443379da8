"""Turning an uploaded picture into small, upright JPEGs that hold nothing but its pixels."""

from io import BytesIO

from PIL import Image, ImageOps

from rules.engine.errors import RefusedError

LARGEST_UPLOAD_MB = 7
MOST_JPEG_MEGAPIXELS = 52  # A JPEG can be decoded at a fraction of its size.
MOST_OTHER_MEGAPIXELS = 16
LONGEST_SIDE = 1200
THUMBNAIL_SIDE = 160
LARGEST_STORED = 200_000
_FORMATS = ("JPEG", "PNG", "WEBP")


def encode(upload: bytes) -> tuple[bytes, bytes]:
    """Return the picture at full size and as a square thumbnail, or refuse it."""
    if len(upload) > LARGEST_UPLOAD_MB * 1024 * 1024:
        raise RefusedError(f"A photo may be {LARGEST_UPLOAD_MB} MB at most. Choose a smaller one.")
    try:
        picture = _pixels_of(upload)
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except (OSError, ValueError, SyntaxError, TypeError):  # Pillow raises each of these for some damaged file.
        raise RefusedError("That is not a JPEG, PNG or WebP picture, or it is damaged. Choose another.") from None
    small = _as_jpeg(ImageOps.fit(picture, (THUMBNAIL_SIDE, THUMBNAIL_SIDE)))
    large = _as_jpeg(picture)
    while len(large) > LARGEST_STORED:
        picture = ImageOps.scale(picture, 0.8)
        large = _as_jpeg(picture)
    return large, small


def _pixels_of(upload: bytes) -> Image.Image:
    """Return the picture upright and scaled down, on a new white canvas that has none of its metadata."""
    with Image.open(BytesIO(upload), formats=_FORMATS) as opened:
        most = MOST_JPEG_MEGAPIXELS if opened.format in ("JPEG", "MPO") else MOST_OTHER_MEGAPIXELS
        if opened.width * opened.height > most * 1_000_000:
            raise _too_many_pixels()
        opened.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
        upright = ImageOps.exif_transpose(opened).convert("RGBA")
    upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    canvas = Image.new("RGB", upright.size, "white")
    canvas.paste(upright, mask=upright)
    return canvas


def _too_many_pixels() -> RefusedError:
    return RefusedError(
        f"A JPEG may have {MOST_JPEG_MEGAPIXELS} megapixels at most, and any other picture {MOST_OTHER_MEGAPIXELS}. "
        "Choose a smaller one."
    )


def _as_jpeg(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "JPEG", quality=80, optimize=True)
    return file.getvalue()
