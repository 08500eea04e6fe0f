import io

import pytest
from pypdf import PdfReader

from scripts.markdown_to_pdf import markdown_to_pdf
from tests.bench.made_up import TRIE, caching, scaling
from wordgames.bench._pdf import study_pdf
from wordgames.bench._plots import draw

PAGE = """
# Title

Some **bold** text, `a <b>& c` and a [link](other.md).

| Head | Job |
|---|---|
| `cell/` | x < y |

3. Third
4. Fourth

- Point

```console
$ echo "<i>" &amp;
```
"""


def text_of(pdf):
    pages = PdfReader(io.BytesIO(pdf)).pages
    return " ".join(word for page in pages for word in page.extract_text().split())


def test_a_study_keeps_its_warnings_its_findings_and_the_users_text():
    report = scaling(seconds={10_000: [0.031] * 3})
    path = r"C:\<b>&amp; $1$\żółć/λέξεις/слова.txt"
    text = text_of(study_pdf(report, [path, "z\u0307 词"]))
    assert f"{path}. ż \\u8bcd" in text
    for sentence in report.warnings[0], *report.findings["How large a list can grow"]:
        assert sentence in text
    assert "10,000 ? 31 ms" in text


def test_the_caching_report_is_one_page_even_with_warnings_and_a_users_class():
    report = caching(TRIE, uncached_depth={2: [3e-6, 9e-6, 2e-6]}, their_players={9: [1, 2, 4]})
    pdf = study_pdf(report, ["List: words.txt"])
    assert len(PdfReader(io.BytesIO(pdf)).pages) == 1
    assert report.findings["Why the gain falls with depth"][0] in text_of(pdf)
    assert report.method in text_of(pdf)


@pytest.mark.parametrize("study", [caching, scaling])
def test_legends_are_on_the_picture_and_outside_every_plot(study):
    figure = draw(study(against=TRIE).plots)
    figure.draw_without_rendering()
    for axes in figure.axes:
        legend = axes.get_legend().get_window_extent()
        assert all(figure.bbox.contains(*corner) for corner in legend.corners())
        assert not any(legend.overlaps(other.bbox) for other in figure.axes)


def test_a_page_of_the_manual_keeps_all_of_its_text():
    assert text_of(markdown_to_pdf(PAGE)) == (
        "1 Title Some bold text, a <b>& c and a link. Head Job cell/ x < y 3. Third 4. Fourth"
        ' • Point $ echo "<i>" &amp;'
    )


def test_markdown_that_cannot_be_set_is_refused():
    with pytest.raises(ValueError, match="cannot set Markdown's image"):
        markdown_to_pdf("![A plot](plot.png)")
