"""Whether a later release still says all that an earlier one said."""

import base64
import io

from PIL import Image

# Sentences for people may improve, and pictures may be drawn better at the same format and size.
ALWAYS_VARIES = {"message", "detail", "description", "version"}
PICTURES = {"image", "rendered_image_base64"}


def describe_picture(value):
    picture = Image.open(io.BytesIO(base64.b64decode(value) if isinstance(value, str) else value))
    return picture.format, picture.size


def differences(old, new, varies=(), grows=()):
    """A line for each value of `old` that `new` has dropped or changed. Maps may gain keys.

    Below a key in `varies` only keys and types count. Below one in `grows`, lists may gain items
    and numbers may rise.
    """

    def compare(old, new, path):
        varying = any(key in ALWAYS_VARIES or key in varies for key in path)
        growing = any(key in grows for key in path)
        changed = [f"{'.'.join(map(str, path))}: was {old!r:.200}, is {new!r:.200}"]
        if varying and None in (old, new):
            return []
        # A schema names a single type without a list.
        if growing and isinstance(old, str) and isinstance(new, list):
            old = [old]
        if type(old) is not type(new):
            return changed
        if isinstance(old, dict):
            gone = [f"{'.'.join(map(str, (*path, key)))}: is gone" for key in old if key not in new]
            kept = (compare(old[key], new[key], (*path, key)) for key in old if key in new)
            return gone + [line for lines in kept for line in lines]
        if isinstance(old, list) and growing:
            found = (any(not compare(item, other, path) for other in new) for item in old)
            return [] if all(found) else changed
        if isinstance(old, list):
            if len(old) != len(new) and not varying:
                return changed
            pairs = enumerate(zip(old, new, strict=False))
            return [line for n, pair in pairs for line in compare(*pair, (*path, n))]
        if path and path[-1] in PICTURES and isinstance(old, str | bytes):
            return [] if describe_picture(old) == describe_picture(new) else changed
        rose = growing and type(old) in (int, float) and new > old
        return [] if varying or rose or old == new else changed

    return compare(old, new, ())
