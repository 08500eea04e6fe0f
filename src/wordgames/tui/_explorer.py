"""A Textual application for walking a word tree and asking for advice."""

from collections.abc import Sequence
from textwrap import indent
from typing import ClassVar

from rich.cells import cell_len
from rich.table import Column, Table
from rich.text import Text
from textual import on
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import (
    Button,
    DataTable,
    Footer,
    Input,
    OptionList,
    RichLog,
    Select,
    Static,
    Tree,
)
from textual.widgets.tree import TreeNode

from wordgames._support.checks import counted, printable
from wordgames.ghost import PLAYER_LIMIT, Analysis, WordTree
from wordgames.ghost._analysis import outlook
from wordgames.ghost._tree import options_in_lexicon, options_of
from wordgames.ghost._turns import describe_turn
from wordgames.lexicon._letters import capitals

# Each outlook has a colour, and a symbol that says the same where colours cannot be seen.
OUTLOOK_STYLES = {
    "safe": ("✓", "green"),
    "expert-safe": ("≈", "cyan"),
    "risky": ("~", "yellow"),
    "loses": ("✗", "red"),
    "word": ("■", "bold magenta"),
}
# These are headings for the first cells of `Analysis.table`, wrapped to fit a narrow terminal.
RISK_COLUMNS = ("Chance of\nlosing to\nexperts", "Chance of\nlosing to\ncasuals")
COLUMNS = ("", "Outlook", *RISK_COLUMNS, "Wins", "Losses")
HEADER_LINES = 3
# The history has one line for the headings of all the cells.
HISTORY_COLUMNS = ("", "Outlook", "Experts", "Casuals", "Wins", "Losses", "By seat")
# A child's label ends this many cells to the right of its parent's. That allows for the arrow
# that folds a node, the child's indent, and its extra letter.
CHILD_MARGIN_CELLS = 5
# The tree scrolls so that this many lines show above the selected node.
LINES_ABOVE_SELECTION = 3


def styled_label(name: str, text: str) -> Text:
    """Return *text* with the symbol and colour of the outlook that has this name."""
    symbol, colour = OUTLOOK_STYLES[name]
    return Text(f"{symbol} {text}", style=colour)


class Explorer(App[None]):
    """Shows the tree on the left, and the advice for the selected fragment on the right.

    The data of each node in the tree widget is its fragment.
    """

    TITLE = "Ghost explorer"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [("ctrl+q", "quit", "Quit"), ("escape", "quit", "Quit")]
    CSS = """
    #controls { height: 3; }
    #fragment { width: 1fr; }
    #players { width: 19; }
    #left { width: 2fr; }
    #right { width: 3fr; min-width: 56; }
    #tree, #options { height: 1fr; }
    /* Scroll bars always show, since one that appeared later could hide the selected node. */
    #tree { overflow: scroll scroll; }
    #advice { padding: 0 1; min-height: 4; }
    #legend { height: 1; padding: 0 1; }
    #fragments, #history { height: 6; border: round $primary; }
    """

    def __init__(
        self, words: WordTree, *, players: int, fragments: Sequence[str], history: bool
    ) -> None:
        super().__init__()
        self.word_tree = words
        self.players = players
        self.fragments = fragments
        self.keeps_history = history
        # The tree has a node for each of these, even if it leads to no known word.
        self.asked_fragments: set[str] = set()
        self.shown_fragment = ""
        self.tree_widget: Tree[str] = Tree("(start)", "", id="tree")
        self.tree_widget.guide_depth = 2
        self.tree_widget.auto_expand = False  # Selecting an open node must not fold it.

    def compose(self) -> ComposeResult:
        counts = [(counted(n, "player"), n) for n in range(1, PLAYER_LIMIT + 1)]
        with Horizontal(id="controls"):
            yield Input(placeholder="Type a fragment", id="fragment")
            yield Button("Recommend", variant="primary", id="recommend")
            yield Select(counts, value=self.players, allow_blank=False, id="players")
        with Horizontal():
            with Vertical(id="left"):
                yield self.tree_widget
                if self.fragments:
                    labels = (Text(printable(text) or "(start)") for text in self.fragments)
                    yield OptionList(*labels, id="fragments")
            with Vertical(id="right"):
                yield Static(id="advice")
                yield DataTable(
                    cursor_type="row", header_height=HEADER_LINES, cell_padding=0, id="options"
                )
                if self.keeps_history:
                    yield RichLog(id="history", min_width=40, auto_scroll=False)
        legend = Text("  ").join(styled_label(name, name) for name in OUTLOOK_STYLES)
        yield Static(Text.assemble("For whoever adds the letter:  ", legend), id="legend")
        yield Footer()

    def on_mount(self) -> None:
        for panel in self.query("#fragments, #history"):
            panel.border_title = str(panel.id).title()
        self.call_after_refresh(self.recommend, self.fragments[0] if self.fragments else "")

    def on_resize(self) -> None:
        if node := self.tree_widget.cursor_node:
            self.call_after_refresh(self.scroll_label_into_view, node)

    def recommend(self, fragment: str) -> None:
        """Open the tree down to a fragment, or as far as it goes, and show the advice."""
        analysis = self.show_advice(fragment)
        line = self.line_to(analysis.fragment)
        self.asked_fragments.update(line)
        node = self.tree_widget.root
        while True:
            self.update_children(node)
            node.expand()
            on_the_way = [child for child in node.children if child.data in line]
            if not on_the_way:
                break
            node = on_the_way[0]
        self.call_after_refresh(self.select, node)
        self.query_one(Input).value = fragment
        for log in self.query(RichLog):
            self.add_to_history(log, analysis)

    def line_to(self, fragment: str) -> set[str]:
        """Return the fragments of one line of play that ends with *fragment*.

        If several lines do, this prefers the one through the selected node, and then one that
        finishes no word on the way.
        """
        line = {fragment}
        node = self.tree_widget.cursor_node
        if node and fragment in [node.data, *(child.data for child in node.children)]:
            while node:
                line.add(str(node.data))
                node = node.parent
            return line
        grows_at_front = self.word_tree.variant != "ghost"
        while fragment:
            is_blocked = grows_at_front and self.is_word(fragment[:-1])
            fragment = fragment[1:] if is_blocked else fragment[:-1]
            line.add(fragment)
        return line

    def is_word(self, fragment: str) -> bool:
        return len(fragment) >= self.word_tree.min_length and fragment in self.word_tree.lexicon

    def add_to_history(self, log: RichLog, analysis: Analysis) -> None:
        """Log some advice, and scroll to its first line, which says what the figures are for."""
        first_line = len(log.lines)
        name = printable(analysis.fragment) or "(start)"
        heading = f"{name} -> {analysis.turn} ({counted(self.players, 'player')})"
        log.write(Text(heading, style="bold"))
        if analysis.options:
            columns = (Column(text, no_wrap=True) for text in HISTORY_COLUMNS)
            table = Table(*columns, box=None, padding=(0, 1, 0, 0), header_style="dim")
            for row in analysis.table()[1:]:
                table.add_row(*map(Text, row))
            log.write(table, shrink=False)
        self.call_after_refresh(log.scroll_to, y=first_line, animate=False)

    def select(self, node: TreeNode[str]) -> None:
        """Move the tree's cursor to a node, and scroll to it."""
        # The advice on show may be for a longer fragment that is not in the tree. The event is
        # suppressed so that this node's advice does not replace it.
        with self.tree_widget.prevent(Tree.NodeHighlighted):
            self.tree_widget.move_cursor(node)
        self.tree_widget.scroll_to(y=max(node.line - LINES_ABOVE_SELECTION, 0), animate=False)
        self.scroll_label_into_view(node)

    def scroll_label_into_view(self, node: TreeNode[str]) -> None:
        """Scroll sideways until a node's label shows, and if there is room its children's."""
        left_edge = len(str(node.data)) * self.tree_widget.guide_depth
        end = left_edge + cell_len(str(node.label)) + CHILD_MARGIN_CELLS
        x = min(end - self.tree_widget.scrollable_content_region.width, left_edge)
        self.tree_widget.scroll_to(x=max(x, 0), animate=False)

    def show_advice(self, fragment: str) -> Analysis:
        """Fill the right-hand pane with the advice for a fragment, and return that advice."""
        analysis = self.word_tree.analyze(fragment, players=self.players)
        self.shown_fragment = analysis.fragment
        name = printable(capitals(analysis.fragment)) or "Start"
        advice = "no letter (@)"
        if analysis.options:
            best = analysis.options[0].fragment
            advice = f"add {describe_turn(analysis.fragment, best, analysis.variant)}"
        text = Text.assemble((f"{name}: {advice}\n", "bold"), printable(analysis.reason))
        self.query_one("#advice", Static).update(text)
        self.show_options(analysis)
        return analysis

    def show_options(self, analysis: Analysis) -> None:
        """Fill the table. Its own padding would not fit 80 columns, so each cell has one space."""
        # A column never gets narrower, so the columns are made anew.
        table = self.query_one(DataTable).clear(columns=True)
        table.add_columns(*(indent(heading, " ") for heading in COLUMNS))
        for option, row in zip(analysis.options, analysis.table()[1:], strict=True):
            turn, summary, *figures = row[: len(COLUMNS)]
            table.add_row(
                Text(f" {turn}"),
                Text.assemble(" ", styled_label(summary, summary)),
                *(Text(f" {figure}", justify="right") for figure in figures),
                key=option.fragment,
            )

    def update_children(self, node: TreeNode[str]) -> None:
        """Give a node its labelled children, and keep those that it has and should have."""
        labels = self.child_labels(str(node.data))
        for branch in list(node.children):
            if branch.data in labels:
                branch.set_label(labels[branch.data])
            else:
                branch.remove()
        present = {branch.data for branch in node.children}
        for place, longer in enumerate(sorted(labels)):
            if longer not in present:
                goes_on = not self.is_word(longer) or bool(self.word_tree.node(longer).children)
                node.add(labels[longer], longer, before=place, allow_expand=goes_on)

    def child_labels(self, fragment: str) -> dict[str, Text]:
        """Return the label of each fragment that the tree shows below this one.

        These are the options, which with known words depend on the number of players. A turn that
        leads only to rarer words is shown too, if it was asked about or the reason may name it.
        """
        options = options_of(self.word_tree, fragment, self.players)
        labels = {x.fragment: styled_label(outlook(x), x.fragment) for x in options}
        if self.word_tree.known is None or not options:
            return labels
        in_lexicon = options_in_lexicon(self.word_tree, fragment, self.players)
        safe = {option.fragment for option in in_lexicon if option.safe}
        is_advice_safe = options[0].safe and options[0].fragment in safe
        for option in in_lexicon:
            longer = option.fragment
            is_wanted = longer in self.asked_fragments or (option.safe and not is_advice_safe)
            if is_wanted and longer not in labels:
                labels[longer] = styled_label(outlook(option), longer).append(" rare", "dim")
        return labels

    @on(Button.Pressed, "#recommend")
    @on(Input.Submitted)
    def ask(self) -> None:
        self.recommend(self.query_one(Input).value.strip())

    @on(OptionList.OptionSelected, "#fragments")
    def ask_listed(self, event: OptionList.OptionSelected) -> None:
        self.recommend(self.fragments[event.option_index])

    @on(DataTable.RowSelected)
    def follow_option(self, event: DataTable.RowSelected) -> None:
        self.recommend(str(event.row_key.value))

    @on(Tree.NodeExpanded)
    def load_children(self, event: Tree.NodeExpanded[str]) -> None:
        self.update_children(event.node)

    @on(Tree.NodeSelected)
    def open_node(self, event: Tree.NodeSelected[str]) -> None:
        event.node.expand()
        self.show_advice(str(event.node.data))

    @on(Tree.NodeHighlighted)
    def follow_cursor(self, event: Tree.NodeHighlighted[str]) -> None:
        """Show the advice for the node to which the user has moved the cursor."""
        self.call_after_refresh(self.scroll_label_into_view, event.node)
        if self.tree_widget.has_focus:
            self.show_advice(str(event.node.data))

    @on(Select.Changed)
    def change_players(self, event: Select.Changed) -> None:
        """Work out the tree's labels and the advice again for another number of players."""
        if isinstance(event.value, int) and event.value != self.players:
            self.players = event.value
            loaded = [self.tree_widget.root]
            # Children are added during the loop, so it visits every node that has been opened.
            for node in loaded:
                self.update_children(node)
                loaded += [child for child in node.children if child.children]
            self.show_advice(self.shown_fragment)
