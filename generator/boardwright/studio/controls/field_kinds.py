"""The control for each kind of setting. A set of symbols has a panel of its own, and a list its game's editor."""

from boardwright.studio.controls.document_field import DocumentField
from boardwright.studio.controls.fields import Field
from boardwright.studio.controls.picture_field import PictureField

FIELDS: dict[str, type[Field]] = {
    **dict.fromkeys(("number", "count", "choice", "flag", "text", "colour"), Field),
    "picture": PictureField,
    "document": DocumentField,
}
