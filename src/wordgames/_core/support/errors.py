"""The core's errors. They hold only facts, from which the Python layers write the messages."""


class Damaged(Exception):
    """A buffer breaks the invariants of its layout.

    For a KWG graph, *fault* names the kind of damage and *node* says where it is.
    """

    def __init__(self, fault: str = "", node: int = 0) -> None:
        super().__init__(fault, node)
        self.fault = fault
        self.node = node


class Overflow(Exception):
    """The input exceeds a limit.

    *limit* names the limit, and *text* is the word or line that exceeded it, if there is one.
    """

    def __init__(self, limit: str, text: str = "") -> None:
        super().__init__(limit, text)
        self.limit = limit
        self.text = text
