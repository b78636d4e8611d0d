"""A manifest's last key holds its own hashes, by which the next build tells what the user has changed in it."""

import hashlib
import json
import re
from collections.abc import Mapping
from typing import Any

_KEY = "seal"
_END = b"\n}\n"
_LAST_LINE = re.compile(rb',\n  "seal": \{[^{}]*\}(?=\n\}\n\Z)')


def sealed(text: bytes) -> bytes:
    seal = {"text": _hash(text), "files": _hash_of_list(json.loads(text))}
    return text.removesuffix(_END) + f',\n  "{_KEY}": {json.dumps(seal)}'.encode() + _END


def has_seal(manifest: Mapping[str, Any]) -> bool:
    """Whether the manifest is sealed. Those of 0.1.0 are not."""
    return _KEY in manifest


def is_intact(text: bytes) -> bool:
    plain, found = _LAST_LINE.subn(b"", text)
    return bool(found) and _hash(plain).encode() in text and sealed(plain) == text


def list_is_changed(manifest: Mapping[str, Any]) -> bool:
    """Whether `files` is no longer the build's: it may then give the hash of a file that the user made."""
    seal = manifest.get(_KEY)
    return has_seal(manifest) and not (isinstance(seal, dict) and seal.get("files") == _hash_of_list(manifest))


def _hash_of_list(manifest: Mapping[str, Any]) -> str:
    return _hash(json.dumps(manifest["files"], sort_keys=True).encode())


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
