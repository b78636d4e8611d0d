"""The ZIP archive of a 3MF file."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement, tostring

from boardwright.reading.saving import zipped

MODEL = "3D/3dmodel.model"
THUMBNAIL = "Metadata/thumbnail.png"

_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_CONTENT_TYPES = {
    "rels": "application/vnd.openxmlformats-package.relationships+xml",
    "model": "application/vnd.ms-package.3dmanufacturing-3dmodel+xml",
    "config": "application/xml",
    "xml": "application/xml",
    "png": "image/png",
}
_RELATIONSHIPS = {
    MODEL: "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel",
    THUMBNAIL: f"{_PACKAGE}/relationships/metadata/thumbnail",
}


def archive(documents: Mapping[str, str], thumbnail: bytes) -> bytes:
    """The archive of some XML documents, by name, and a PNG."""
    types = Element("Types", xmlns=f"{_PACKAGE}/content-types")
    for extension, kind in _CONTENT_TYPES.items():
        SubElement(types, "Default", Extension=extension, ContentType=kind)
    relationships = Element("Relationships", xmlns=f"{_PACKAGE}/relationships")
    for number, (target, kind) in enumerate(_RELATIONSHIPS.items()):
        SubElement(relationships, "Relationship", Target=f"/{target}", Id=f"rel{number}", Type=kind)
    index = {"[Content_Types].xml": tostring(types, "unicode"), "_rels/.rels": tostring(relationships, "unicode")}
    members = {
        name: f'<?xml version="1.0" encoding="UTF-8"?>\n{text}'.encode()
        for name, text in (index | dict(documents)).items()
    }
    return zipped(members | {THUMBNAIL: thumbnail})
