from examples import custom_bot, gcg_report, ghost_tournament, learned_bot, referee_bug


def test_the_ghost_tournament(capsys):
    ghost_tournament.main(2)
    lines = capsys.readouterr().out.splitlines()
    assert (lines[0], len(lines)) == ("perfect  won 12 of 12", 4)


def test_the_custom_bot(capsys):
    custom_bot.main(6)
    assert [line.split()[:2] for line in capsys.readouterr().out.splitlines()] == [
        ["thrifty", "wins"],
        ["equity", "wins"],
    ]


def test_the_gcg_report(capsys, write):
    write(">a: AEINRST 8H RETAINS +66 66\n>b: Q L7 Q. +11 11\n>b: Q -- -11 0", "one.gcg")
    gcg_report.main(write("junk", "two.gcg").parent)
    out, err = capsys.readouterr()
    assert "two.gcg, line 1" in err
    assert [line.split() for line in out.splitlines()[1:]] == [
        ["'a'", "1", "66.0", "1", "RETAINS", "66"],
        ["'b'", "1", "0.0", "0", "0"],
    ]


def test_the_referee_bug(capsys):
    referee_bug.main()
    assert "breaks the rule 'not-connected'" in capsys.readouterr().out


def test_the_learned_bot_beats_the_one_that_it_learned_from(capsys):
    learned_bot.main(1500)
    ranking = [line.split()[0] for line in capsys.readouterr().out.splitlines()[2:]]
    assert ranking == ["equity", "learned", "greedy"]
