"""The file formats: CGP, grids, GCG, the JSON of games and views, and files of leave values.

A format lies below the class that reads or writes it, which gives it plain values and gets them
back. Only `gcg_reader` lies above its class, because it builds the `Record` itself.
"""
