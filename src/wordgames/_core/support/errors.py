"""The core's refusals. They hold no wording: the layers above put them into words."""


class Damaged(Exception):
    """A buffer breaks the invariants of its layout."""

    def __init__(self, fault: str = "", node: int = 0) -> None:
        super().__init__(fault, node)
        self.fault = fault
        self.node = node


class Overflow(Exception):
    """The input is past the limit of this name, at this text if there is any."""

    def __init__(self, limit: str, text: str = "") -> None:
        super().__init__(limit, text)
        self.limit = limit
        self.text = text
