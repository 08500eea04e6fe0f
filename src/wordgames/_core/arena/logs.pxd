# A game's log is an array with a `LoggedTurn` for each turn, which Python holds as bytes. Seat 0
# takes the turns at even indexes.
from wordgames._core.movegen.subracks cimport Rack
from wordgames._core.play.match cimport Choice


cdef struct LoggedTurn:
    Choice choice  # This is the turn that was taken.
    Rack rack  # This is the mover's rack before the turn.
