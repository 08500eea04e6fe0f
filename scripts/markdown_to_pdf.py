"""Write a page of the manual as a PDF: python -m scripts.markdown_to_pdf PAGE.md OUT.pdf

It sets headings, paragraphs, tables, code blocks and lists of one level. Anything else is an
error, so that no part of a page is silently lost.
"""

import argparse
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable, Paragraph, Preformatted

from wordgames.bench import _pdf

CODE_FONT_SIZE = 8
# No column counts as longer than this many characters when the width of a table is shared out.
LONGEST_COLUMN = 70
CELL_PADDING_CHARACTERS = 4


def markdown_to_pdf(text: str) -> bytes:
    """Return a Markdown page as a PDF file, whose title is the page's first heading."""
    root = SyntaxTreeNode(MarkdownIt("commonmark", {"html": False}).enable("table").parse(text))
    title = next((node[0].content for node in root.children if node.type == "heading"), "")
    return _pdf.document(title, [block for node in root.children for block in blocks(node)])


def blocks(node: SyntaxTreeNode) -> list[Flowable]:
    match node.type:
        case "heading":
            return [Paragraph(markup(node[0]), _pdf.TITLE if node.tag == "h1" else _pdf.HEADING)]
        case "paragraph":
            return [Paragraph(markup(node), _pdf.BODY)]
        case "bullet_list":
            return [_pdf.list_item(markup(item)) for item in node.children]
        case "ordered_list":
            items = enumerate(node.children, int(node.attrs.get("start", 1)))
            return [_pdf.list_item(markup(item), f"{number}.") for number, item in items]
        case "fence" | "code_block":
            return [code_block(node.content)]
        case "table":
            return [table(node)]
    raise ValueError(f"cannot set Markdown's {node.type} in a PDF")


def markup(node: SyntaxTreeNode) -> str:
    """Return the running text of a node in ReportLab's markup."""
    inner = [markup(child) for child in node.children]
    match node.type:
        case "text":
            return _pdf.escaped(node.content)
        case "code_inline":
            return f'<font name="{_pdf.MONO}">{_pdf.escaped(node.content)}</font>'
        case "softbreak":
            return " "
        case "strong" | "th":
            return f"<b>{''.join(inner)}</b>"
        case "em":
            return f"<i>{''.join(inner)}</i>"
        case "list_item":
            return "<br/>".join(inner)
        case "paragraph" | "inline" | "td" | "link":
            return "".join(inner)
    raise ValueError(f"cannot set Markdown's {node.type} in a PDF")


def code_block(code: str) -> Flowable:
    """Code is never wrapped, so its font shrinks until the longest line fits."""
    widest = max(stringWidth(line, _pdf.MONO, CODE_FONT_SIZE) for line in code.split("\n"))
    size = CODE_FONT_SIZE * _pdf.TEXT_WIDTH / max(widest, _pdf.TEXT_WIDTH)
    style = ParagraphStyle(
        "code", fontName=_pdf.MONO, fontSize=size, leading=1.4 * size, spaceAfter=8
    )
    return Preformatted(code, style)


def table(node: SyntaxTreeNode) -> Flowable:
    """Each column's width is in proportion to its longest cell."""
    rows = [row.children for section in node.children for row in section.children]
    shares = []
    for column in zip(*rows, strict=True):
        longest = max(len(cell[0].content) for cell in column)
        shares.append(min(longest, LONGEST_COLUMN) + CELL_PADDING_CHARACTERS)
    cells = [[Paragraph(markup(cell), _pdf.CELL) for cell in row] for row in rows]
    return _pdf.table(cells, [_pdf.TEXT_WIDTH * share / sum(shares) for share in shares])


def main() -> None:
    parser = argparse.ArgumentParser(description="Write a page of the manual as a PDF.")
    parser.add_argument("page", type=Path)
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    arguments.out.write_bytes(markdown_to_pdf(arguments.page.read_text("utf-8")))


if __name__ == "__main__":
    main()
