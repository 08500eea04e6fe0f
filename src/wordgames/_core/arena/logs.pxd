# A game's log is an array of these, one for each turn. The first seat takes the even ones.
from wordgames._core.movegen.subracks cimport Rack
from wordgames._core.play.match cimport Choice


cdef struct LoggedTurn:
    Choice choice
    Rack rack  # before the turn
