import os
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgames import Lexicon, errors

LEXICON = Lexicon(["cat", "cats", "café", "dog", "dogs"])
SAVED = LEXICON.to_bytes()


def with_checksum(data):
    return bytes(data[:12]) + zlib.crc32(data[16:]).to_bytes(4, "little") + bytes(data[16:])


def test_every_cut_is_refused(write):
    for size in range(len(SAVED)):
        with pytest.raises(errors.FormatError):
            Lexicon.from_file(write(SAVED[:size]))


def test_every_damaged_byte_is_refused(write):
    for place in range(len(SAVED)):
        for flip in 1, 0x80:
            data = bytearray(SAVED)
            data[place] ^= flip
            with pytest.raises(errors.FormatError):
                Lexicon.from_file(write(bytes(data)))


@given(st.lists(st.tuples(st.integers(16, len(SAVED) - 1), st.integers(0, 255)), max_size=3))
def test_a_forged_checksum_gives_an_error_or_a_sound_lexicon(changes):
    data = bytearray(SAVED)
    for place, value in changes:
        data[place] = value
    try:
        lexicon = Lexicon.from_bytes(with_checksum(data))
    except errors.FormatError:
        return
    assert len(lexicon) == len(list(lexicon))
    assert list(lexicon) == sorted(set(lexicon))


def test_a_later_version_is_named(write):
    with pytest.raises(errors.FormatError, match=r"version 9.*newer wordgames"):
        Lexicon.from_file(write(SAVED[:8] + b"\x09" + SAVED[9:]))


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_save_leaves_the_old_file(failure, write, monkeypatch):
    def fail(descriptor):
        raise failure

    path = write(SAVED)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(failure)):
        Lexicon(["emu"]).save(path)
    assert Lexicon.from_file(path) == LEXICON
    assert list(path.parent.iterdir()) == [path]


def test_saving_to_a_bad_place_names_the_cause(tmp_path):
    with pytest.raises(FileNotFoundError, match="no such file or folder"):
        LEXICON.save(tmp_path / "nowhere" / "saved")
    with pytest.raises(IsADirectoryError):
        LEXICON.save(tmp_path)
