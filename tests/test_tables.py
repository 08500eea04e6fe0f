"""Fragments, leave values and grids as spreadsheets and editors save them."""

import pytest

from wordgames import errors
from wordgames.ghost._fragments import read_fragments
from wordgames.scrabble import Leaves
from wordgames.scrabble._formats.grid import as_cgp

HEADER = "# wordgames leaves, version 1, additive, 2 values\n"


@pytest.mark.parametrize(
    "text",
    [
        "ca\ndo\n",
        "Fragment\nca\ndo",
        "- ca\n- do  # two\n",
        "sep=;\nMy list;\n;\nRound;Fragment;Note\n1;ca;easy\n2;do;\n",
        "ca,,\ndo,,\n,,\n",
        '"ca",3\n"do",4\nTotal,7\n',
        "fragment,n\n,(rounds)\nca,1\ndo,2",
        "1\tca\n2\tdo\n",
        "round,fragment\n#DIV/0!,ca\n2,do\n",
    ],
)
def test_fragments(text, write):
    assert read_fragments(write(text)) == ["ca", "do"]


def test_fragments_in_two_unnamed_columns_are_refused(write):
    with pytest.raises(errors.FormatError, match=r"line 1: 'ca do' .* heading Fragment"):
        read_fragments(write("ca,do\nem,fo"))


@pytest.mark.parametrize(
    "text",
    [
        "S,8.5\nQ,-6\nTotal,2.5",
        "S,8.5\nQ,-6\nTOTAL,-5",
        "My values\n\nLeave;Value\nS;8,5\nQ;−6\n;\n",
        'S,"8,5",,\nQ,-6,,',
        "S 8.5\nQ  -6",
        ",count,leave,value\n0,120,S,8.5\n1,7,Q,-6",
    ],
)
def test_leaves(text, write):
    leaves = Leaves.from_file(write(text))
    assert (leaves.value("S"), leaves.value("Q"), repr(leaves)[-9:]) == (8.5, -6, "2 values>")


@pytest.mark.parametrize("above", ["# mine\n", "sep=,\n", "leave,value\n", "\n\n"])
def test_the_header_of_a_leave_file_counts_wherever_it_is(above, write):
    assert Leaves.from_file(write(f"{above}{HEADER}S,8\nQ,-6\n")).value("SSQ") == 10


@pytest.mark.parametrize("row", ["S,8,120", '"S",8,120', "S,8x", "S,n/a", "S,"])
def test_a_leave_row_that_could_be_misread_is_refused(row, write):
    with pytest.raises(errors.FormatError, match=r"line 1: .* is not a leave and its value"):
        Leaves.from_file(write(f"{row}\nQ,-6\n"))


@pytest.mark.parametrize(
    "text",
    [
        "...\nCaT\n...",
        ",,\nC,a,T\n,,\n",
        "\t\t\nC\ta\tT\n\t\t\n",
        ".\t.\t.\nC\ta\tT\n.\t.\t.\n",
        "sep=;\nMy board;;;\n;A;B;C\n1;TW;;\n2;C;a;T\n3;;;2L\n;;;\n",
        '"","","",\n"C","a","T",\n"","","",\n',
    ],
)
def test_grids(text):
    assert as_cgp(text, None)[0] == "3/[C][a][T]/3 / 0/0 0"
