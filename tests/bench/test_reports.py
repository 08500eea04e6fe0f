"""What the studies conclude, and when they warn instead. Nothing here is timed."""

import pytest

from tests.bench.made_up import TRIE, caching, scaling
from wordgames.bench._running import merge_passes
from wordgames.cli._bench import _print_report


def said(report):
    return " ".join(sentence for section in report.findings.values() for sentence in section)


def test_clean_figures_give_conclusions_and_no_warning():
    assert caching().warnings == scaling().warnings == []
    assert "The speed-up is 1,000x at 0 letters" in said(caching())
    assert "by 1.5x or more, have 1 letter." in said(caching())
    assert "has clearly paid for itself after 2 calls" in said(caching())
    assert "the cache holds 800 kB, which is 8.0 bytes for each word" in said(caching())
    assert "For 9 players it holds 3,600 kB" in said(caching())
    assert "build time is n^1.00: within these sizes, ten times the words cost 10.0" in said(
        scaling()
    )
    assert "first advice is n^0.50" in said(scaling())


def test_the_fall_with_depth_is_explained_by_the_runs_own_figures():
    search, lookup = caching().findings["Why the gain falls with depth"]
    assert "endings falls from 2,000 to 2, and the uncached time goes from 1 ms to 1 µs" in search
    assert "The cached time goes from 1 µs to 1 µs" in lookup


def test_a_users_class_is_set_beside_ours():
    report = caching(TRIE)
    assert [row[-1] for row in report.tables[1].rows] == ["-", "40 ms", "80 ms"]
    assert all("Your Trie" in plot.lines for plot in report.plots)
    assert "takes 40 ms, which is 40,000 times ours" in said(report)
    assert "times ours" not in said(caching(TRIE, their_players={2: [1, 2, 4]}))
    report = scaling(against=TRIE)
    assert report.tables[0] == scaling().tables[0]
    assert report.tables[1].rows[0][:5] == ["1,000", "12 ms", "0.1", "0.01", "600 ns"]
    assert "At 100,000 words, its build time is 12 times ours" in said(report)
    assert "growth of build time of Trie is n^1.00" in said(report)


@pytest.mark.parametrize("study", [caching, scaling])
def test_a_report_says_if_the_users_class_plays_by_another_minimum(study):
    assert "minimum word length of 4" in said(study(against=TRIE | {"min_length": 4}))
    assert "minimum word length" not in said(study(against=TRIE))


def test_memory_that_python_cannot_see_is_not_reported():
    report = scaling(against=TRIE | {"trie_mb": 0.002})
    assert {row[3] for row in report.tables[1].rows} == {"-"}
    assert "trie size of Trie" not in said(report)


def test_a_slow_pass_and_a_fast_one_change_nothing_if_most_agree():
    report = scaling(seconds={10_000: [0.09, 0.01, 0.012, 0.005, 0.009]})
    assert report.warnings == []
    assert report.findings == scaling().findings


def test_a_build_on_which_the_rounds_disagree(capsys):
    report = scaling(seconds={100_000: [0.3, 0.1, 0.07]})
    assert "The passes disagree on build time at 100,000 words" in report.warnings[0]
    assert "by over 25%" in report.warnings[0]
    assert [row[1] for row in report.tables[0].rows] == ["1 ms", "10 ms", "30 ms", "? 100 ms"]
    assert "It builds in" not in said(report)
    assert "No growth is given for build time" in said(report)
    assert list(report.plots[0].lines) == ["build time"]
    assert "first advice is n^0.50" in said(report)
    _print_report(report)
    assert f"Warning: {report.warnings[0]}" in capsys.readouterr().out


def test_a_depth_on_which_the_rounds_disagree():
    report = caching(uncached_depth={2: [3e-6, 9e-6, 2e-6]})
    assert "The passes disagree on the uncached time at 2 letters" in report.warnings[0]
    assert report.tables[0].rows[2][:5] == ["2", "2", "1 µs", "? 3 µs", "?"]
    assert "2 letters" not in said(report)
    assert "does not show how deep the cache pays" in said(report)


def test_more_words_that_build_faster():
    report = scaling(seconds={10_000: [0.031] * 3})
    assert "build time does not rise from 10,000 to 30,000 words" in report.warnings[0]
    assert [row[1] for row in report.tables[0].rows] == ["1 ms", "? 31 ms", "? 30 ms", "100 ms"]
    assert "growth of build time" not in said(report)


def test_sizes_that_are_close_need_not_rise_and_give_no_growth():
    report = scaling(sizes=(1000, 1100), seconds={1100: [0.00095] * 3})
    assert report.warnings == []
    assert "n^" not in said(report)


@pytest.mark.parametrize("way", ["cached", "uncached"])
def test_five_openings_that_take_less_time_than_one(way):
    report = caching(**{f"{way}_openings": {5: [5e-4] * 3}})
    assert f"the {way} time does not rise from 1 to 5 openings" in report.warnings[0]
    assert "paid for itself" not in said(report)


def test_further_cached_openings_need_not_take_longer():
    assert caching(cached_openings={5: [0.95e-3] * 3}).warnings == []


def test_a_line_that_does_not_fit():
    report = scaling(first_advice={100_000: [3e-4] * 3})
    assert len(report.warnings) == 1
    assert "A line does not fit first advice" in report.warnings[0]
    assert "growth of first advice" not in said(report)
    assert "first advice" in report.plots[3].lines
    assert "build time is n^1.00" in said(report)


def test_two_sizes_cannot_check_a_fit():
    assert "the fit cannot be checked" in said(scaling(sizes=(1000, 10_000)))
    assert "the fit cannot be checked" not in said(scaling())


@pytest.mark.parametrize(
    ("given", "first", "words"),
    [
        ({}, "the size of the input file", "54 million"),
        ({"memory": 1e9}, "memory during the build", "20 million"),
        ({"letters_per_word": 4}, "the capacity of a lexicon", "100 million"),
    ],
)
def test_what_gives_out_first(given, first, words):
    summary, nearest, *_ = scaling(**given).findings["How large a list can grow"]
    assert "extrapolated from a sample of 100,000 words, not measured" in summary
    assert summary.endswith(f"what gives out first is {first}.")
    assert nearest.startswith(f"At about {words} words: {first}.")


@pytest.mark.parametrize("given", [{"memory": None, "peak_bytes_a_word": None}, {"sizes": [500]}])
def test_memory_is_not_extrapolated_without_a_good_figure(given):
    assert "memory during the build" not in said(scaling(**given))
    assert "Memory may run out sooner" in said(scaling(**given))


def test_passes_merge_into_the_median():
    def entry(name, seconds, advice):
        return {"name": name, "stats": {"min": seconds}, "extra_info": {"first_advice": advice}}

    first, second = merge_passes(
        [entry("a", 3, 7), entry("b", 1, 1), entry("a", 2, 8), entry("a", 1, 6)]
    )
    assert first["stats"] == {"min": 2}
    assert first["extra_info"] == {
        "first_advice": 7,
        "passes": {"seconds": [3, 2, 1], "first_advice": [7, 8, 6]},
    }
    assert second["name"] == "b"
