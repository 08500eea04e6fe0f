"""The pre-endgame solver, for positions with a few tiles in the bag.

`solve` shares the work among the turns, and each turn is a `candidate`. A candidate is tried on
`draws`, which are the possible contents of the bag. `leaf_evaluation` judges it on one draw, and
`exact_search` proves its result on all the draws at once.
"""
