"""How collected static files are stored."""

from whitenoise.storage import CompressedManifestStaticFilesStorage


class HashedStaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashes the names that scripts import too, so that no browser mixes modules from two releases."""

    # Django's own switch for this would also rewrite libraries' scripts, which import files that they do not ship.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("js/*.js", ((r"""(?P<matched>from "(?P<url>\.[^"]+)")""", 'from "%(url)s"'),)),
    )
    max_post_process_passes = 12  # at least the longest chain of imports
