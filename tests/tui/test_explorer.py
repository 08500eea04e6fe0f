import asyncio

import pytest
from textual.widgets import DataTable, RichLog, Select

from wordgames import Lexicon, ghost
from wordgames.tui._explorer import Explorer

TREE = ghost.WordTree(Lexicon(["cat", "calf", "dog", "bear"]))


def explore(script, size=(80, 24), tree=TREE, **options):
    async def drive():
        app = Explorer(tree, **{"players": 2, "fragments": [], "history": False} | options)
        async with app.run_test(size=size) as pilot:
            await settle(pilot)
            await script(app, pilot)

    asyncio.run(drive())


async def settle(pilot):
    await pilot.pause()
    await pilot.pause(0.1)


def advice(app):
    return str(app.query_one("#advice").render())


def labels(node):
    return [str(child.label) for child in node.children]


@pytest.mark.parametrize(("size", "by_mouse"), [((80, 24), True), ((140, 50), False)])
def test_recommending_opens_the_tree(size, by_mouse):
    async def script(app, pilot):
        assert labels(app.tree_widget.root) == ["✓ b", "✓ c", "✗ d"]
        assert not any(child.children for child in app.tree_widget.root.children)
        await pilot.press(*"CA")
        await (pilot.click("#recommend") if by_mouse else pilot.press("enter"))
        await settle(pilot)
        assert app.tree_widget.cursor_node.data == "ca"
        assert labels(app.tree_widget.cursor_node) == ["✓ cal", "■ cat"]
        assert advice(app) == "CA: add L\nL is safe: the next player must finish CALF."
        assert app.query_one(DataTable).row_count == 2

    explore(script, size)


def test_players_change_in_place():
    async def script(app, pilot):
        app.query_one(Select).value = 3
        await settle(pilot)
        assert labels(app.tree_widget.root) == ["✗ b", "✗ c", "✓ d"]
        assert advice(app).startswith("Start: add D")

    explore(script)


def test_rarer_letters_come_and_go_with_the_number_of_players():
    async def script(app, pilot):
        node = app.tree_widget.cursor_node
        assert labels(node) == ["✓ stac", "✗ stag", "✗ stan"]
        app.query_one(Select).value = 3
        await settle(pilot)
        assert labels(node) == ["✓ stan"]
        app.query_one(Select).value = 2
        await settle(pilot)
        assert labels(node) == ["✓ stac", "✗ stag", "✗ stan"]
        assert "Chance of\n losing" in str(app.query_one(DataTable).ordered_columns[2].label)

    tree = ghost.WordTree(Lexicon(["stack", "stagey", "stanza"]), known=Lexicon(["stanza"]))
    explore(script, tree=tree, fragments=["sta"])


def test_the_keyboard_walks_the_tree():
    async def script(app, pilot):
        app.tree_widget.focus()
        await pilot.press("down", "enter", "down")
        await settle(pilot)
        assert advice(app).startswith("BE: add A")

    explore(script)


def test_a_deep_node_stays_in_sight():
    def shown(app):
        lines = range(app.tree_widget.scrollable_content_region.height)
        return "\n".join(app.tree_widget.render_line(y).text for y in lines)

    async def script(app, pilot):
        assert " internationaliz " in shown(app)
        app.tree_widget.focus()
        await pilot.press(*["up"] * 13)
        await settle(pilot)
        assert " in " in shown(app)

    tree = ghost.WordTree(Lexicon(["internationalization"]))
    explore(script, tree=tree, fragments=["internationaliz"])


def test_a_rarer_turn_that_the_reason_names_has_a_node():
    async def script(app, pilot):
        assert "If you know the rarer ZEBEC, E is safe." in advice(app)
        assert labels(app.tree_widget.cursor_node) == ["✓ zebe rare", "✓ zebr"]
        app.recommend("zebu")
        await settle(pilot)
        assert str(app.tree_widget.cursor_node.label) == "■ zebu rare"

    words = Lexicon(["zebec", "zebra", "zebrinny", "zebu"])
    explore(script, tree=ghost.WordTree(words, known=Lexicon(["zebra"])), fragments=["zeb"])


def test_a_variant_on_a_small_screen():
    async def script(app, pilot):
        assert advice(app).startswith("A: add T at the end (AT)")
        table, log = app.query_one(DataTable), app.query_one(RichLog)
        assert table.max_scroll_x == 0
        assert log.render_line(0).text.strip() == "a -> t (3 players)"
        assert log.render_line(1).text.split()[:2] == ["Outlook", "Experts"]
        table.focus()
        table.move_cursor(row=table.get_row_index("ca"))
        await pilot.press("enter")
        await settle(pilot)
        node = app.tree_widget.cursor_node
        assert (node.parent.data, node.data) == ("a", "ca")

    tree = ghost.WordTree(TREE.lexicon, variant="superghost")
    explore(script, tree=tree, players=3, fragments=["a"], history=True)


def test_listed_fragments_and_history():
    async def script(app, pilot):
        assert app.tree_widget.cursor_node.data == "do"
        app.query_one("#fragments").focus()
        await pilot.press("end", "enter")
        await settle(pilot)
        assert app.tree_widget.cursor_node.data == "c"
        assert advice(app).startswith("C[/B]: no letter")
        log = [line.text.strip() for line in app.query_one(RichLog).lines]
        assert (log[0], log[-1]) == ("do -> g (2 players)", "c[/b] -> @ (2 players)")

    explore(script, fragments=["do", "c[/b]"], history=True)
