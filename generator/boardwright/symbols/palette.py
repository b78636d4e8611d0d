"""The colours of symbols that name none."""

PALETTE = (
    "#d55e00", "#0072b2", "#009e73", "#e69f00", "#1a1a1a", "#56b4e9", "#cc79a7",
)  # fmt: skip


def look_alike(first: str, second: str) -> bool:
    return first == second
